// An elementwise operator on the IO and compute libraries: max(a * b, c), four elements to a thread.
#include "bench.cuh"

#include <simt/compute.h>

constexpr int NX = 4, THREADS = 256, TILE = NX * THREADS;

template <bool IsBoundary> __device__ void apply(const float *a, const float *b, const float *c, float *out, int count)
{
    float x[NX], y[NX], z[NX];
    kps::Init<float, NX>(x, 0.0f);
    kps::Init<float, NX>(y, 0.0f);
    kps::Init<float, NX>(z, 0.0f);
    kps::ReadData<float, NX, 1, 1, IsBoundary>(x, a, count);
    kps::ReadData<float, NX, 1, 1, IsBoundary>(y, b, count);
    kps::ReadData<float, NX, 1, 1, IsBoundary>(z, c, count);
    kps::ElementwiseBinary<float, float, NX, 1, 1>(x, x, y, kps::MulFunctor<float>());
    kps::ElementwiseBinary<float, float, NX, 1, 1>(x, x, z, kps::MaxFunctor<float>());
    kps::WriteData<float, NX, 1, 1, IsBoundary>(out, x, count);
}

__global__ void operators(const float *a, const float *b, const float *c, float *out, int count)
{
    int offset = blockIdx.x * TILE, left = count - offset;
    if (left >= TILE)
        apply<false>(a + offset, b + offset, c + offset, out + offset, left);
    else
        apply<true>(a + offset, b + offset, c + offset, out + offset, left);
}

int main()
{
    const int count = 1000003;
    float *a = random_reals(count, 1), *b = random_reals(count, 2), *c = random_reals(count, 3);
    float *out = zeroed_result(count);
    MEASURE(operators, blocks_for(count, TILE), THREADS, a, b, c, out, count);
}
