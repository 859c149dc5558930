// A local array that is indexed, and whose address also leaves the kernel.
#include <stdio.h>

__device__ __noinline__ int sum(const int *values, int count)
{
    return count ? values[0] + sum(values + 1, count - 1) : 0;
}

__global__ void add_up(int *out)
{
    int values[3];
    values[0] = 100;
    values[1] = threadIdx.x;
    values[2] = 2 * threadIdx.x;
    out[threadIdx.x] = sum(values, 3);
}

int main()
{
    int *out;
    cudaMallocManaged(&out, 32 * sizeof(int));
    add_up<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d\n", out[0], out[31]);
}
