// Prefix sums within each block, by doubling the distance.
#include "bench.cuh"

__global__ void scan(const unsigned *in, unsigned *out, int n)
{
    __shared__ unsigned sums[256];
    int tid = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int distance = 1; distance < blockDim.x; distance *= 2) {
        unsigned earlier = 0;
        if (tid >= distance)
            earlier = sums[tid - distance];
        __syncthreads();
        sums[tid] += earlier;
        __syncthreads();
    }
    if (i < n)
        out[i] = sums[tid];
}

int main()
{
    const int n = 4000003;
    unsigned *in = random_integers<unsigned>(n, 1, 100), *out = zeroed_result<unsigned>(n);
    MEASURE(scan, blocks_for(n, 256), 256, in, out, n);
}
