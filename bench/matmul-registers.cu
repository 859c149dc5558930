// Matrix product in which each thread keeps 4 x 4 results in a local array.
#include "bench.cuh"

__global__ void matmul_registers(const float *a, const float *b, float *c, int n)
{
    __shared__ float tile_a[64][16];
    __shared__ float tile_b[16][64];
    int tx = threadIdx.x, ty = threadIdx.y, tid = ty * 16 + tx;
    int top = blockIdx.y * 64, left = blockIdx.x * 64;
    float sums[4][4] = {{0.0f}};
    for (int t = 0; t < n; t += 16) {
        for (int i = tid; i < 64 * 16; i += 256) {
            tile_a[i / 16][i % 16] = a[(top + i / 16) * n + t + i % 16];
            tile_b[i / 64][i % 64] = b[(t + i / 64) * n + left + i % 64];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            float column[4], row[4];
            for (int i = 0; i < 4; i++)
                column[i] = tile_a[ty * 4 + i][k];
            for (int j = 0; j < 4; j++)
                row[j] = tile_b[k][tx * 4 + j];
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += column[i] * row[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(top + ty * 4 + i) * n + left + tx * 4 + j] = sums[i][j];
}

int main()
{
    const int n = 576;
    float *a = random_reals(n * n, 1), *b = random_reals(n * n, 2), *c = zeroed_result(n * n);
    dim3 block(16, 16), grid(n / 64, n / 64);
    MEASURE(matmul_registers, grid, block, a, b, c, n);
}
