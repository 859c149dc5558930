// Matrix product, one output per thread, straight from global memory.
#include "bench.cuh"

__global__ void matmul_naive(const float *a, const float *b, float *c, int n)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && col < n) {
        float sum = 0.0f;
        for (int k = 0; k < n; k++)
            sum += a[row * n + k] * b[k * n + col];
        c[row * n + col] = sum;
    }
}

int main()
{
    const int n = 500;
    float *a = random_reals(n * n, 1), *b = random_reals(n * n, 2), *c = zeroed_result(n * n);
    dim3 block(16, 16), grid(blocks_for(n, 16), blocks_for(n, 16));
    MEASURE(matmul_naive, grid, block, a, b, c, n);
}
