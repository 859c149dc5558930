// What is worth a warning leaves the exit status alone.
// flags: --check
#include <stdio.h>

__global__ void last_warp(int *out)
{
    __shared__ volatile int sums[64];
    sums[threadIdx.x] = 1;
    sums[threadIdx.x + 32] = 0;
    __syncwarp();
    for (int step = 16; step > 0; step /= 2)
        sums[threadIdx.x] += sums[threadIdx.x + step];
    if (threadIdx.x == 0)
        *out = sums[0];
}

__global__ void short_warp(int *out)
{
    int sum = 1;
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x == 0)
        *out = sum;
}

int main()
{
    int *out, *leaked;
    cudaMallocManaged(&out, 2 * sizeof(int));
    for (int i = 0; i < 3; i++)
        cudaMalloc(&leaked, 100);
    last_warp<<<1, 32>>>(out);
    short_warp<<<1, 20>>>(out + 1);
    last_warp<<<1, 2000>>>(out);
    puts(cudaGetLastError() ? "handled" : "accepted");
    last_warp<<<0, 32>>>(out);
    cudaMemset(leaked, 0, 101);
    cudaDeviceSynchronize();
    printf("%d %d\n", out[0], out[1]);
}
