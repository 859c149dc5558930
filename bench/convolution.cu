// A square filter whose radius is an argument, with the edge of the image repeated.
#include "bench.cuh"

__global__ void convolution(const float *in, const float *weights, float *out, int width, int height, int radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float sum = 0.0f;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            int row = min(max(y + dy, 0), height - 1), column = min(max(x + dx, 0), width - 1);
            sum += in[row * width + column] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
        }
    out[y * width + x] = sum;
}

int main()
{
    const int width = 1500, height = 1000, radius = 3;
    float *in = random_reals(width * height, 1), *weights = random_reals(49, 2), *out = zeroed_result(width * height);
    dim3 block(16, 16), grid(blocks_for(width, 16), blocks_for(height, 16));
    MEASURE(convolution, grid, block, in, weights, out, width, height, radius);
}
