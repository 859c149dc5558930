// The launch passes the malloc'ed array instead of its device copy.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void scale(float *out, const float *in)
{
    float v = in[threadIdx.x]; // fault: host-pointer
    out[threadIdx.x] = 2 * v;
}

int main()
{
    const int n = 64;
    float *host = (float *)malloc(n * sizeof(float)), *in, *out;
    for (int i = 0; i < n; i++)
        host[i] = i;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemcpy(in, host, n * sizeof(float), cudaMemcpyHostToDevice);
    scale<<<1, n>>>(out, host);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g\n", host[n - 1]);
    free(host);
    return 0;
}
