// A float4 is loaded from an address that is only a multiple of four.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void sum_fours(float *out, const float *in)
{
    float4 v = reinterpret_cast<const float4 *>(in)[threadIdx.x]; // fault: misaligned
    out[threadIdx.x] = v.x + v.y + v.z + v.w;
}

int main()
{
    float host[132], *in, *out;
    for (int i = 0; i < 132; i++)
        host[i] = i;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, 32 * sizeof(float));
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    sum_fours<<<1, 32>>>(out, in + 1);
    cudaMemcpy(host, out, 32 * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g\n", host[0]);
    return 0;
}
