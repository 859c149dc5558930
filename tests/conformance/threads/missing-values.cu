// Reads of what was never written, where a GPU happens to have zeros.
#include "cells.h"

__global__ void tile_filled_in_part(int *p, int n)
{
    __shared__ int s[128];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i < n)
        s[t] = i;
    for (int half = 64; half; half /= 2) {
        __syncthreads();
        if (t < half)
            s[t] += s[t + half];
    }
    if (t == 0)
        atomicAdd(p, s[0]);
}

__global__ void sum_without_start(int *p, int n)
{
    float sum;
    for (int i = 0; i < n; i++)
        sum += threadIdx.x * i;
    p[threadIdx.x] = sum;
}

__global__ void count_without_start(int *p, int n)
{
    int count;
    for (int i = 0; i < n; i++)
        if (i % (threadIdx.x + 1) == 0)
            count++;
    p[threadIdx.x] = count;
}

__global__ void sum_across_barriers(int *p, int n)
{
    __shared__ float s[64];
    float sum;
    for (int i = 0; i < n; i++) {
        s[threadIdx.x] = i + threadIdx.x;
        __syncthreads();
        sum += s[63 - threadIdx.x];
        __syncthreads();
    }
    p[blockIdx.x * 64 + threadIdx.x] = sum;
}

__global__ void array_without_start(int *p, int n)
{
    float sums[4];
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 4; k++)
            sums[k] += threadIdx.x * i + k;
    for (int k = 0; k < 4; k++)
        p[threadIdx.x * 4 + k] = sums[k];
}

int main()
{
    RUN(tile_filled_in_part, 40, 128, 5000);
    RUN(sum_without_start, 1, 64, 10);
    RUN(count_without_start, 1, 64, 100);
    RUN(sum_across_barriers, 8, 64, 5);
    RUN(array_without_start, 1, 64, 10);
}
