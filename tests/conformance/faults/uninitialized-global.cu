// The copy's size is in elements instead of bytes, so most of the input is never written.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void count_positive(const float *in, int *count)
{
    if (in[threadIdx.x] > 0) // fault: uninitialized
        atomicAdd(count, 1);
}

int main()
{
    const int n = 128;
    float host[n], *in;
    int *count, result = 0;
    for (int i = 0; i < n; i++)
        host[i] = i + 1;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&count, sizeof(int));
    cudaMemset(count, 0, sizeof(int));
    cudaMemcpy(in, host, n, cudaMemcpyHostToDevice);
    count_positive<<<1, n>>>(in, count);
    cudaMemcpy(&result, count, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result);
    return 0;
}
