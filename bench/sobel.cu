// Edges in an image of bytes, from three channels.
#include "bench.cuh"

__device__ int grey(const unsigned char *image, int i)
{
    return (77 * image[3 * i] + 150 * image[3 * i + 1] + 29 * image[3 * i + 2]) >> 8;
}

__global__ void sobel(const unsigned char *image, unsigned char *edges, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    int i = y * width + x, across = 0, down = 0;
    for (int k = -1; k <= 1; k++) {
        int weight = k == 0 ? 2 : 1;
        across += weight * (grey(image, i + k * width + 1) - grey(image, i + k * width - 1));
        down += weight * (grey(image, i + width + k) - grey(image, i - width + k));
    }
    int strength = abs(across) + abs(down);
    edges[i] = strength > 255 ? 255 : strength;
}

int main()
{
    const int width = 1920, height = 1080;
    unsigned char *image = random_integers<unsigned char>(3 * width * height, 1, 256);
    unsigned char *edges = zeroed_result<unsigned char>(width * height);
    dim3 block(20, 10), grid(blocks_for(width, 20), blocks_for(height, 10));
    MEASURE(sobel, grid, block, image, edges, width, height);
}
