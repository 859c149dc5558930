// Dot product by a grid-stride loop, one partial sum per thread.
#include "bench.cuh"

__global__ void grid_stride(const float *x, const float *y, float *partial, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.0f;
    for (int i = id; i < n; i += blockDim.x * gridDim.x)
        sum += x[i] * y[i];
    partial[id] = sum;
}

int main()
{
    const int n = 8000003, blocks = 1001;
    float *x = random_reals(n, 1), *y = random_reals(n, 2), *partial = zeroed_result(blocks * 256);
    MEASURE(grid_stride, blocks, 256, x, y, partial, n);
}
