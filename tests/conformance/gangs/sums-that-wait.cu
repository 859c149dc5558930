// Floating-point atomics may wait in queues, but none is lost, and those of one thread round as if they had not waited.
#include <stdio.h>

__global__ void add(float *sums, double *totals, const int *keys, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    atomicAdd(&sums[keys[i]], 0.5f);
    atomicAdd(&sums[1], 1.0f);
    atomicAdd(&totals[keys[i] % 3], 0.25);
    for (int k = 0; i == 0 && k < 1000; k++)
        atomicAdd(&sums[2 + keys[i]], k ? 1.0f : 0x1p24f);
}

int main()
{
    const int n = 100000, bins = 20 * 1024;
    float *sums;
    double *totals;
    int *keys;
    cudaMallocManaged(&sums, bins * sizeof(float));
    cudaMallocManaged(&totals, 3 * sizeof(double));
    cudaMallocManaged(&keys, n * sizeof(int));
    cudaMemset(sums, 0, bins * sizeof(float));
    cudaMemset(totals, 0, 3 * sizeof(double));
    for (int i = 0; i < n; i++)
        keys[i] = i % 20 * 1024;
    add<<<n / 100 + 1, 100>>>(sums, totals, keys, n);
    cudaDeviceSynchronize();
    printf("%.1f %.1f %.1f %.1f\n", sums[0], sums[19 * 1024], sums[1], sums[2]);
    printf("%.2f %.2f %.2f\n", totals[0], totals[1], totals[2]);
}
