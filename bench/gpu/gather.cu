// Prints the microseconds that one gather takes, in a run of them: `gather sample|library ROWS WIDTH COUNT`.
// nvcc builds it too, without the library.
#define main run_sample
#include "../../samples/gather.simt"
#undef main

#ifdef __SIMT_TARGET_CUDA__
#include <simt/gather.h>
#endif

__global__ void fill(float *table, size_t size, uint32_t *index, uint32_t count, uint32_t rows)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
        table[i] = i % 16777213;
        uint64_t mixed = (i + 1) * 0x9e3779b97f4a7c15;
        if (i < count)
            index[i] = ((mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9 >> 32) % rows;
    }
}

__global__ void verify(const float *output, const float *table, const uint32_t *index, size_t width, size_t count)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count * width; i += gridDim.x * blockDim.x)
        if (output[i] != table[index[i / width] * width + i % width])
            __trap();
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return 2;
    const bool is_sample = !strcmp(argv[1], "sample");
    const size_t rows = atol(argv[2]), width = atol(argv[3]), count = atol(argv[4]);
    float *table, *output, best = INFINITY;
    uint32_t *index;
    cudaEvent_t start, end;
    check(cudaMalloc(&table, rows * width * sizeof(float)));
    check(cudaMalloc(&output, count * width * sizeof(float)));
    check(cudaMalloc(&index, count * sizeof(uint32_t)));
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    fill<<<1024, 256>>>(table, rows * width, index, count, rows);

    const int launches = count * width > 20000000 ? 5 : 100;
    for (int round = 0; round < 5; round++) {
        check(cudaEventRecord(start));
        for (int i = 0; i < launches; i++)
            if (is_sample)
                gather_custom<<<(count + 255) / 256, 256>>>(table, index, output, width, count);
#ifdef __SIMT_TARGET_CUDA__
            else
                check(simt::gather(output, table, index, rows, width, count));
#endif
        float milliseconds;
        check(cudaEventRecord(end));
        check(cudaEventSynchronize(end));
        check(cudaEventElapsedTime(&milliseconds, start, end));
        best = min(best, milliseconds);
    }
    verify<<<1024, 256>>>(output, table, index, width, count);
    check(cudaDeviceSynchronize());
    printf("%.2f\n", 1000 * best / launches);
}
