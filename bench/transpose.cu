// A transpose through a padded tile in shared memory.
#include "bench.cuh"

__global__ void transpose(const float *in, float *out, int width, int height)
{
    __shared__ float tile[32][33];
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        if (x < width && y + j < height)
            tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
    __syncthreads();
    x = blockIdx.y * 32 + threadIdx.x;
    y = blockIdx.x * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        if (x < height && y + j < width)
            out[(y + j) * height + x] = tile[threadIdx.x][threadIdx.y + j];
}

int main()
{
    const int width = 2000, height = 1500;
    float *in = random_reals(width * height, 1), *out = zeroed_result(width * height);
    dim3 block(32, 8), grid(blocks_for(width, 32), blocks_for(height, 32));
    MEASURE(transpose, grid, block, in, out, width, height);
}
