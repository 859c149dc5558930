// A step of the heat equation in three dimensions, on doubles.
#include "bench.cuh"

__global__ void heat(const double *in, double *out, int n, double rate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1)
        return;
    size_t i = ((size_t)z * n + y) * n + x;
    double around = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n];
    out[i] = in[i] + rate * (around - 6.0 * in[i]);
}

int main()
{
    const int n = 150;
    double *in = random_reals<double>(n * n * n, 1), *out = zeroed_result<double>(n * n * n);
    dim3 block(8, 8, 4), grid(blocks_for(n, 8), blocks_for(n, 8), blocks_for(n, 4));
    MEASURE(heat, grid, block, in, out, n, 0.1);
}
