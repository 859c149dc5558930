// An index that wraps between the lanes of a gang, and grid-stride loops at the ends of their counter's range.
#include <stdio.h>

__global__ void shifted(int *out, unsigned back)
{
    unsigned i = threadIdx.x - back;
    if (i < 40)
        out[i] = threadIdx.x;
}

__global__ void turns(unsigned *counts, unsigned end)
{
    unsigned count = 0;
    for (unsigned i = (blockIdx.x * blockDim.x + threadIdx.x) << 20; i < end; i += blockDim.x * gridDim.x << 20)
        count += counts[64];
    counts[threadIdx.x] = count;
}

__global__ void signed_turns(unsigned *counts, int end)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < end; i += blockDim.x * gridDim.x)
        counts[threadIdx.x]++;
}

int main()
{
    unsigned *data;
    cudaMallocManaged(&data, 65 * sizeof *data);
    shifted<<<1, 64>>>((int *)data, 5);
    cudaDeviceSynchronize();
    printf("%u %u\n", data[0], data[39]);

    data[64] = 1;
    turns<<<1, 64>>>(data, 3000u << 20);
    cudaDeviceSynchronize();
    printf("%u %u\n", data[0], data[63]);

    for (int end : {-5, 0, 1, 130}) {
        cudaMemset(data, 0, 64 * sizeof *data);
        signed_turns<<<1, 64>>>(data, end);
        cudaDeviceSynchronize();
        printf("%u %u %u\n", data[0], data[1], data[63]);
    }
}
