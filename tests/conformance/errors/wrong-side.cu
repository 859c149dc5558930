// It works here, but would not with a GPU.
#include <cstdio>
__device__ int counts[2];
__managed__ int shared;
__constant__ int fixed;

__global__ void kernel() { fixed = 1; }

int main()
{
    kernel<<<1, 1>>>();
    counts[1] = shared = 3;
    printf("%zu\n", sizeof counts);
}
// gpu: it does what a GPU cannot
