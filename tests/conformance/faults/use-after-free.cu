// A kernel reads a buffer that was freed, after a new one of the same size has been allocated.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void copy(int *out, const int *in)
{
    int v = in[threadIdx.x]; // fault: use-after-free
    out[threadIdx.x] = v + 1;
}

int main()
{
    int host[64] = {}, *in, *out, *fresh;
    cudaMalloc(&out, sizeof host);
    cudaMalloc(&in, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    copy<<<1, 64>>>(out, in);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaMalloc(&fresh, sizeof host);
    cudaMemset(fresh, 1, sizeof host);
    copy<<<1, 64>>>(out, in);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d\n", host[0]);
    return 0;
}
