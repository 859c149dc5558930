#include "table.cuh"

__device__ int launch_count;
__constant__ float weights[4] = {1, 2, 3, 4};

__device__ float weigh(float value, int index)
{
    return value * weights[index % 4] + OFFSET;
}
