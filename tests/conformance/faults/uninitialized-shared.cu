// Only the last block leaves part of its shared array unwritten, and sums it anyway.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void block_sums(int *out, int n)
{
    __shared__ int s[64];
    int i = blockIdx.x * 64 + threadIdx.x;
    if (i < n)
        s[threadIdx.x] = i;
    __syncthreads();
    if (threadIdx.x == 0) {
        out[blockIdx.x] = 0;
        for (int k = 0; k < 64; k++)
            out[blockIdx.x] += s[k]; // fault: uninitialized
    }
}

int main()
{
    int host[4] = {}, *out;
    cudaMalloc(&out, sizeof host);
    block_sums<<<4, 64>>>(out, 250);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[0], host[3]);
    return 0;
}
