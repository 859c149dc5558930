// Lanes of one warp exchange values through volatile shared memory with no __syncwarp between write and read.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void swap_pairs(int *out)
{
    __shared__ volatile int s[32];
    int t = threadIdx.x;
    s[t] = 0;
    __syncwarp();
    s[t] = t + 1; // fault: race
    out[t] = s[t ^ 1]; // fault: race
}

int main()
{
    int host[32] = {}, *out;
    cudaMalloc(&out, sizeof host);
    swap_pairs<<<1, 32>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[0], host[1]);
    return 0;
}
