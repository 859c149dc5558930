// Half of a block waits at a barrier inside a branch while the other half waits at the barrier after it.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void halves(int *out)
{
    __shared__ int s[128];
    int t = threadIdx.x, v = t;
    if (t < 64) {
        s[t] = t * 2;
        __syncthreads(); // fault: divergent-barrier
        v = s[63 - t];
    }
    __syncthreads();
    out[t] = v;
}

int main()
{
    int host[128] = {}, *out;
    cudaMalloc(&out, sizeof host);
    halves<<<1, 128>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[0], host[127]);
    return 0;
}
