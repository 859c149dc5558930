// Byte histogram: atomicAdd into shared bins, then into the global ones.
#include "bench.cuh"

__global__ void histogram(const unsigned char *data, unsigned *bins, int n)
{
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&counts[data[i]], 1u);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

int main()
{
    const int n = 8000003;
    unsigned char *data = random_integers<unsigned char>(n, 1, 256);
    unsigned *bins = zeroed_result<unsigned>(256);
    MEASURE(histogram, 251, 256, data, bins, n);
}
