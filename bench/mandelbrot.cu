// Escape counts of the Mandelbrot set: a loop whose length differs between threads.
#include "bench.cuh"

__global__ void mandelbrot(unsigned *counts, int width, int height, int limit)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float cr = -2.0f + 3.0f * x / width, ci = -1.2f + 2.4f * y / height;
    float zr = 0.0f, zi = 0.0f;
    int steps = 0;
    while (steps < limit && zr * zr + zi * zi <= 4.0f) {
        float next = zr * zr - zi * zi + cr;
        zi = 2.0f * zr * zi + ci;
        zr = next;
        steps++;
    }
    counts[y * width + x] = steps;
}

int main()
{
    const int width = 900, height = 700;
    unsigned *counts = zeroed_result<unsigned>(width * height);
    dim3 block(16, 16), grid(blocks_for(width, 16), blocks_for(height, 16));
    MEASURE(mandelbrot, grid, block, counts, width, height, 200);
}
