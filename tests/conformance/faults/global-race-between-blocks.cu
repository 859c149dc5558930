// An in-place shift relies on __syncthreads, which does not order one block against the next.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void shift_left(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int next = i + 1 < n ? data[i + 1] : 0; // fault: race
    __syncthreads();
    data[i] = next; // fault: race
}

int main()
{
    const int n = 256;
    int host[n], *data;
    for (int i = 0; i < n; i++)
        host[i] = i;
    cudaMalloc(&data, sizeof host);
    cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
    shift_left<<<4, 64>>>(data, n);
    cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[63], host[64]);
    return 0;
}
