// The host reads a result straight from device memory instead of copying it back.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x + 1; }

int main()
{
    int *out, sum = 0;
    cudaMalloc(&out, 32 * sizeof(int));
    fill<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < 32; i++)
        sum += out[i]; // fault: device-pointer
    printf("%d\n", sum);
    return 0;
}
