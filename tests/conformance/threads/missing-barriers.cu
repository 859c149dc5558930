// Races that a GPU forgives, since threads that run the same statements keep step.
#include "cells.h"

__global__ void reversed_in_shared(int *p, int n)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = t * 3 + 1;
    p[t] = s[n - t - 1];
}

__global__ void scan_in_place(int *p)
{
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = t % 5 + 1;
    for (int d = 1; d < blockDim.x; d *= 2) {
        __syncthreads();
        if (t >= d)
            s[t] += s[t - d];
    }
    p[t] = s[t];
}

__global__ void scan_in_global(int *p, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    p[i] = i + 1;
    __syncthreads();
    for (int d = 1; d <= i; d *= 2)
        p[i] += p[i - d];
}

__global__ void tree_without_barriers(int *p)
{
    int t = threadIdx.x;
    p[2 * t] = t, p[2 * t + 1] = 100;
    __syncthreads();
    for (int step = 1, threads = blockDim.x; threads > 0; step *= 2, threads /= 2)
        if (t < threads)
            p[t * step * 2] += p[t * step * 2 + step];
}

__global__ void first_thread_sums(int *p)
{
    __shared__ int products[32];
    products[threadIdx.x] = threadIdx.x * 3;
    if (threadIdx.x == 0) {
        int sum = 0;
        for (int i = 0; i < blockDim.x; i++)
            sum += products[i];
        p[0] = sum;
    }
}

__device__ void number(int *p)
{
    int t = threadIdx.y * blockDim.x + threadIdx.x;
    p[t] = t + 1;
    __syncthreads();
}

__global__ void reversed_in_place(int *p, int n)
{
    number(p);
    p[threadIdx.x] = p[n - 1 - threadIdx.x];
}

__global__ void shifted_in_place(int *p, int n)
{
    number(p);
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 1 < n)
        p[i + 1] = p[i];
}

__global__ void transposed_in_place(int *p, int n)
{
    number(p);
    p[threadIdx.y * n + threadIdx.x] = p[threadIdx.x * n + threadIdx.y];
}

__global__ void smoothed_in_place(int *p, int n)
{
    number(p);
    int i = threadIdx.x;
    if (i > 0 && i < n - 1)
        p[i] = p[i - 1] * 2 + p[i + 1];
}

__global__ void second_barrier_missing(int *p, int tiles)
{
    __shared__ int tile[4][4];
    int x = threadIdx.x, y = threadIdx.y, sum = 0;
    for (int i = 0; i < tiles; i++) {
        tile[y][x] = i * 16 + y * 4 + x;
        __syncthreads();
        for (int k = 0; k < 4; k++)
            sum += tile[y][k] * tile[k][x];
    }
    p[y * 4 + x] = sum;
}

__global__ void lost_updates(int *p)
{
    *p += 1;
}

__global__ void lost_counts(int *p)
{
    p[threadIdx.x % 3]++;
}

__global__ void start_set_by_all(int *p)
{
    p[0] = 5;
    atomicAdd(p, 1);
}

__global__ void total_read_at_once(int *p)
{
    atomicAdd(p, 1);
    if (threadIdx.x == 0)
        p[1] = p[0];
}

__global__ void odd_even_sort(int *p, int n)
{
    int t = threadIdx.x;
    p[2 * t] = t * 7 % 11, p[2 * t + 1] = t * 5 % 13;
    __syncthreads();
    for (int phase = 0; phase < n; phase++) {
        int i = 2 * t + phase % 2;
        if (i + 1 < n && p[i] > p[i + 1]) {
            int larger = p[i];
            p[i] = p[i + 1];
            p[i + 1] = larger;
        }
    }
}

int main()
{
    RUN(reversed_in_shared, 1, 32, 32);
    RUN(scan_in_place, 1, 16);
    RUN(scan_in_place, 1, 128);
    RUN(scan_in_global, 1, 32, 20);
    RUN(tree_without_barriers, 1, 16);
    RUN(first_thread_sums, 1, 32);
    RUN(reversed_in_place, 1, 10, 10);
    RUN(reversed_in_place, 1, 100, 100);
    RUN(shifted_in_place, 1, 64, 50);
    RUN(transposed_in_place, 1, dim3(4, 4), 4);
    RUN(smoothed_in_place, 1, 32, 32);
    RUN(second_barrier_missing, 1, dim3(4, 4), 3);
    RUN(lost_updates, 1, 32);
    RUN(lost_counts, 1, 30);
    RUN(odd_even_sort, 1, 8, 16);
    RUN(start_set_by_all, 1, 32);
    RUN(total_read_at_once, 1, 32);
}
