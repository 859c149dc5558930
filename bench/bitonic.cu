// A bitonic sort of each block in shared memory.
#include "bench.cuh"

__global__ void bitonic(const unsigned *in, unsigned *out)
{
    __shared__ unsigned keys[512];
    unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    keys[tid] = in[i];
    __syncthreads();
    for (unsigned run = 2; run <= blockDim.x; run *= 2)
        for (unsigned distance = run / 2; distance > 0; distance /= 2) {
            unsigned partner = tid ^ distance;
            if (partner > tid) {
                unsigned mine = keys[tid], theirs = keys[partner];
                if ((mine > theirs) == ((tid & run) == 0)) {
                    keys[tid] = theirs;
                    keys[partner] = mine;
                }
            }
            __syncthreads();
        }
    out[i] = keys[tid];
}

int main()
{
    const int blocks = 1000;
    unsigned *in = random_integers<unsigned>(blocks * 512, 1, 1 << 24), *out = zeroed_result<unsigned>(blocks * 512);
    MEASURE(bitonic, blocks, 512, in, out);
}
