// The gather kernel has no bounds test, and is launched with one block more than it has rows.
// flags: --check
// status: 86
#include <stdint.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

template <typename Data, typename Index>
__global__ void gather(Data *input, Index *index, Data *output, uint32_t width, uint32_t rows)
{
    int32_t out_row = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t in_row = index[out_row]; // fault: out-of-bounds
    for (int32_t col = 0; col < width; col++)
        output[out_row * width + col] = input[in_row * width + col];
}

int main()
{
    const uint32_t height = 1000, width = 8, rows = 12288;
    static float table[height * width];
    static uint32_t picks[rows];
    for (uint32_t i = 0; i < height * width; i++)
        table[i] = i;
    for (uint32_t i = 0; i < rows; i++)
        picks[i] = i * 37 % height;
    float *input, *output, last = 0;
    uint32_t *index;
    cudaMalloc(&input, sizeof table);
    cudaMalloc(&index, sizeof picks);
    cudaMalloc(&output, rows * width * sizeof(float));
    cudaMemcpy(input, table, sizeof table, cudaMemcpyHostToDevice);
    cudaMemcpy(index, picks, sizeof picks, cudaMemcpyHostToDevice);
    gather<<<49, 256>>>(input, index, output, width, rows);
    cudaMemcpy(&last, output + rows * width - 1, sizeof last, cudaMemcpyDeviceToHost);
    printf("%g\n", last);
    return 0;
}
