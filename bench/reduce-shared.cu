// One sum per block by a tree in shared memory.
#include "bench.cuh"

__global__ void reduce_shared(const float *in, float *out, int n)
{
    __shared__ float sums[256];
    unsigned tid = threadIdx.x;
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[tid] = i < n ? in[i] : 0.0f;
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
        if (tid < s)
            sums[tid] += sums[tid + s];
        __syncthreads();
    }
    if (tid == 0)
        out[blockIdx.x] = sums[0];
}

int main()
{
    const int n = 12000003, blocks = blocks_for(n, 256);
    float *in = random_reals(n, 1), *out = zeroed_result(blocks);
    MEASURE(reduce_shared, blocks, 256, in, out, n);
}
