// One sum per block by warp shuffles.
#include "bench.cuh"

__device__ float warp_sum(float v)
{
    for (int offset = 16; offset > 0; offset /= 2)
        v += __shfl_down_sync(0xffffffffu, v, offset);
    return v;
}

__global__ void reduce_warp(const float *in, float *out, int n)
{
    __shared__ float sums[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float v = warp_sum(i < n ? in[i] : 0.0f);
    if (lane == 0)
        sums[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warp_sum(lane < blockDim.x / 32 ? sums[lane] : 0.0f);
        if (lane == 0)
            out[blockIdx.x] = v;
    }
}

int main()
{
    const int n = 12000003, blocks = blocks_for(n, 256);
    float *in = random_reals(n, 1), *out = zeroed_result(blocks);
    MEASURE(reduce_warp, blocks, 256, in, out, n);
}
