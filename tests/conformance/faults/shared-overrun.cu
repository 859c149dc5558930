// The last thread reads one element past a shared array that has other shared arrays on both sides.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void differences(int *out)
{
    __shared__ int before[64], values[64], after[64];
    int t = threadIdx.x;
    before[t] = 1;
    values[t] = t * t;
    after[t] = 2;
    __syncthreads();
    int next = values[t + 1]; // fault: out-of-bounds
    out[t] = (next - values[t]) * before[63 - t] + after[63 - t];
}

int main()
{
    int host[64] = {}, *out;
    cudaMalloc(&out, sizeof host);
    differences<<<1, 64>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[0], host[63]);
    return 0;
}
