// Prefix sums within each block, up a tree and down again.
#include "bench.cuh"

__global__ void scan_tree(const unsigned *in, unsigned *out)
{
    __shared__ unsigned sums[512];
    int tid = threadIdx.x, start = blockIdx.x * 512, distance = 1;
    sums[2 * tid] = in[start + 2 * tid];
    sums[2 * tid + 1] = in[start + 2 * tid + 1];
    for (int pairs = 256; pairs > 0; pairs /= 2, distance *= 2) {
        __syncthreads();
        if (tid < pairs)
            sums[distance * (2 * tid + 2) - 1] += sums[distance * (2 * tid + 1) - 1];
    }
    if (tid == 0)
        sums[511] = 0;
    for (int pairs = 1; pairs < 512; pairs *= 2) {
        distance /= 2;
        __syncthreads();
        if (tid < pairs) {
            int left = distance * (2 * tid + 1) - 1, right = distance * (2 * tid + 2) - 1;
            unsigned carried = sums[left];
            sums[left] = sums[right];
            sums[right] += carried;
        }
    }
    __syncthreads();
    out[start + 2 * tid] = sums[2 * tid];
    out[start + 2 * tid + 1] = sums[2 * tid + 1];
}

int main()
{
    const int blocks = 8000;
    unsigned *in = random_integers<unsigned>(blocks * 512, 1, 100), *out = zeroed_result<unsigned>(blocks * 512);
    MEASURE(scan_tree, blocks, 256, in, out);
}
