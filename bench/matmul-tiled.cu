// Matrix product through 16 x 16 tiles in shared memory.
#include "bench.cuh"

#define TILE 16

__global__ void matmul_tiled(const float *a, const float *b, float *c, int n)
{
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * TILE + tx;
    int row = blockIdx.y * TILE + ty;
    float sum = 0.0f;
    for (int t = 0; t < n / TILE; t++) {
        tile_a[ty][tx] = a[row * n + t * TILE + tx];
        tile_b[ty][tx] = b[(t * TILE + ty) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

int main()
{
    const int n = 496;
    float *a = random_reals(n * n, 1), *b = random_reals(n * n, 2), *c = zeroed_result(n * n);
    dim3 block(TILE, TILE), grid(n / TILE, n / TILE);
    MEASURE(matmul_tiled, grid, block, a, b, c, n);
}
