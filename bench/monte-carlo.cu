// Points in a quarter circle, from a generator in each thread, counted by a global atomic.
#include "bench.cuh"

__device__ float next_uniform(unsigned *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (*state >> 8) * (1.0f / 16777216.0f);
}

__global__ void monte_carlo(unsigned *hits, int samples)
{
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = id * 2654435761u + 1, inside = 0;
    for (int i = 0; i < samples; i++) {
        float x = next_uniform(&state), y = next_uniform(&state);
        if (x * x + y * y <= 1.0f)
            inside++;
    }
    atomicAdd(hits, inside);
}

int main()
{
    unsigned *hits = zeroed_result<unsigned>(1);
    MEASURE(monte_carlo, 256, 256, hits, 200);
}
