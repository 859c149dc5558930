// A histogram whose only bins are in global memory.
#include "bench.cuh"

__global__ void histogram(const float *values, unsigned *bins, int n, int bin_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[(int)(values[i] * bin_count)], 1u);
}

int main()
{
    const int n = 2000003, bin_count = 512;
    float *values = random_reals(n, 1, 0, 1);
    unsigned *bins = zeroed_result<unsigned>(bin_count);
    MEASURE(histogram, blocks_for(n, 256), 256, values, bins, n, bin_count);
}
