// A barrier is missing between a write to shared memory and another warp's read; index order hides it.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void from_below(int *out)
{
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = 0;
    __syncthreads();
    s[t] = t * 3; // fault: race
    if (t >= 32)
        out[t] = s[t - 32]; // fault: race
}

int main()
{
    int host[128] = {}, *out;
    cudaMalloc(&out, sizeof host);
    cudaMemset(out, 0, sizeof host);
    from_below<<<1, 128>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d\n", host[127]);
    return 0;
}
