// Lane 16 takes part in a warp operation whose mask does not name it.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void broadcast(int *out, int count)
{
    int lane = threadIdx.x, v = lane + 100;
    unsigned mask = __ballot_sync(0xffffffff, lane < count);
    if (lane <= count)
        v = __shfl_sync(mask, v, 0); // fault: warp-mask
    out[lane] = v;
}

int main()
{
    int host[32] = {}, *out;
    cudaMalloc(&out, sizeof host);
    broadcast<<<1, 32>>>(out, 16);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[15], host[16]);
    return 0;
}
