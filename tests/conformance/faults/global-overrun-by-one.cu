// A bounds test with <= lets one thread write one element past a global array.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void squares(int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        out[i] = i * i; // fault: out-of-bounds
}

int main()
{
    const int n = 101;
    int host[n] = {}, *out;
    cudaMalloc(&out, sizeof host);
    squares<<<2, 64>>>(out, n);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d\n", host[n - 1]);
    return 0;
}
