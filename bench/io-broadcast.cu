// Adds a vector to each row of a matrix, through the IO library's broadcast.
#include "bench.cuh"

#include <simt/compute.h>

constexpr int NX = 4, THREADS = 256, TILE = NX * THREADS;
using Config = kps::details::BroadcastConfig<2>;

// The twin finds a column by `columns`, and ignores `config`.
__global__ void add_bias(const float *matrix, const float *bias, float *out, int count, int columns,
                         const Config *config)
{
    int offset = blockIdx.x * TILE;
    float x[NX], y[NX];
    kps::Init<float, NX>(x, 0.0f);
    kps::Init<float, NX>(y, 0.0f);
    kps::ReadData<float, NX, 1, 1, true>(x, matrix + offset, count - offset);
    kps::ReadDataBc<float, NX, 1, 1, 2, true>(y, bias, offset, *config, count);
    kps::ElementwiseBinary<float, float, NX, 1, 1>(x, x, y, kps::AddFunctor<float>());
    kps::WriteData<float, NX, 1, 1, true>(out + offset, x, count - offset);
}

int main()
{
    const int rows = 2000, columns = 1000, count = rows * columns;
    float *matrix = random_reals(count, 1), *bias = random_reals(columns, 2), *out = zeroed_result(count);
    Config *config = filled<Config>(1, [&](size_t) { return Config({columns, rows}, {columns, 1}, 2); });
    MEASURE(add_bias, blocks_for(count, TILE), THREADS, matrix, bias, out, count, columns, config);
}
