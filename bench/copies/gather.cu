// Times a plain gather kernel and simt::gather against a memcpy for each row on the same threads.
#include "../bench.cuh"

#include <simt/gather.h>
#include <string.h>

constexpr uint32_t HEIGHT = 100000, WIDTH = 128, ROWS = 12288, THREADS = 256;

__global__ void by_elements(const float *input, const uint32_t *index, float *output, uint32_t width)
{
    int32_t out_row = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t in_row = index[out_row];
    for (int32_t col = 0; col < width; col++)
        output[out_row * width + col] = input[in_row * width + col];
}

__global__ void by_memcpy(const float *input, const uint32_t *index, float *output, size_t width)
{
    size_t row = blockIdx.x * blockDim.x + threadIdx.x;
    memcpy(output + row * width, input + index[row] * width, width * sizeof(float));
}

template <class Work> void keep_best(double &best, Work work)
{
    double start = now_ms();
    work();
    if (cudaDeviceSynchronize() != cudaSuccess)
        exit(1);
    best = min(best, now_ms() - start);
}

int main()
{
    float *input = random_reals(HEIGHT * WIDTH, 1), *output = zeroed_result(ROWS * WIDTH);
    uint32_t *index = random_integers<uint32_t>(ROWS, 2, HEIGHT);
    double copies = INFINITY, kernel = INFINITY, library = INFINITY;
    for (int round = 0; round < 1000; round++) {
        keep_best(copies, [&] { by_memcpy<<<ROWS / THREADS, THREADS>>>(input, index, output, WIDTH); });
        keep_best(kernel, [&] { by_elements<<<ROWS / THREADS, THREADS>>>(input, index, output, WIDTH); });
        keep_best(library, [&] { simt::gather(output, input, index, HEIGHT, WIDTH, ROWS); });
    }
    printf("memcpy for each row  %.3f ms\n", copies);
    printf("plain kernel         %.3f ms, %.2f times as long\n", kernel, kernel / copies);
    printf("simt::gather         %.3f ms, %.2f times as long\n", library, library / copies);
}
