// A called function writes a fifth digit into a thread's four-element array.
// flags: --check
// status: 86
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__device__ int split(int value, int *digits)
{
    int count = 0;
    for (; value > 0; value /= 10)
        digits[count++] = value % 10; // fault: out-of-bounds
    return count;
}

__global__ void leading_digits(int *out, int step)
{
    int digits[4] = {};
    int count = split(1 + threadIdx.x * step, digits);
    out[threadIdx.x] = digits[min(count, 4) - 1];
}

int main()
{
    int host[32] = {}, *out;
    cudaMalloc(&out, sizeof host);
    leading_digits<<<1, 32>>>(out, 330);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[5], host[31]);
    return 0;
}
