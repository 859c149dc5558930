// It works here, but would not with a GPU.
#include <cstdio>
__device__ int counts[2];
__managed__ int shared;

int main()
{
    counts[1] = shared = 3;
    printf("%zu\n", sizeof counts);
}
