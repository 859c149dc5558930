// Five-point stencil over the interior of a 2D grid.
#include "bench.cuh"

__global__ void stencil(const float *in, float *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && x < width - 1 && y > 0 && y < height - 1) {
        int i = y * width + x;
        out[i] = 0.5f * in[i] + 0.125f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
    }
}

int main()
{
    const int width = 3000, height = 3000;
    float *in = random_reals(width * height, 1), *out = zeroed_result(width * height);
    dim3 block(16, 16), grid(blocks_for(width, 16), blocks_for(height, 16));
    MEASURE(stencil, grid, block, in, out, width, height);
}
