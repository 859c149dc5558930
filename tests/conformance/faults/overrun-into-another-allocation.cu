// A row number one too large jumps far past its matrix; on a GPU the write lands inside the next allocation.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

const int ROWS = 4, COLS = 1024;

__global__ void mark(int *matrix, int row, int first_column)
{
    matrix[row * COLS + first_column + threadIdx.x] = 7; // fault: out-of-bounds
}

int main()
{
    static int host[ROWS * COLS];
    int *matrix, *neighbour, damaged = 0;
    cudaMalloc(&matrix, sizeof host);
    cudaMalloc(&neighbour, sizeof host);
    cudaMemset(matrix, 0, sizeof host);
    cudaMemset(neighbour, 0, sizeof host);
    for (int row = 1; row <= ROWS; row++)
        mark<<<1, 32>>>(matrix, row, 900);
    cudaMemcpy(host, neighbour, sizeof host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < ROWS * COLS; i++)
        damaged += host[i] != 0;
    printf("%d elements of the neighbour changed\n", damaged);
    return 0;
}
