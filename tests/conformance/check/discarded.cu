// Branches on undefined values whose results are discarded, and a flag that is looked at once.
// flags: --check
// modes: tcc cc
#include <stdio.h>

struct Best {
    int value, index;
};

__device__ float rectify(float x)
{
    if (x < 0)
        return 0;
    return x;
}

__global__ void ragged_tile(int *out, int count)
{
    float tile[4];
    for (int i = 0; i < count; i++)
        tile[i] = i - 1;
    for (int i = 0; i < 4; i++)
        tile[i] = rectify(tile[i]);
    *out = tile[count - 1];
}

__global__ void half_a_warp(int *out)
{
    Best best = {int(threadIdx.x * 7 % 16), int(threadIdx.x)};
    for (int step = 8; step > 0; step /= 2) {
        Best other = {__shfl_down_sync(0xffff, best.value, step), __shfl_down_sync(0xffff, best.index, step)};
        if (other.value > best.value)
            best = other;
    }
    if (threadIdx.x == 0)
        *out = best.index;
}

__global__ void search(volatile int *found)
{
    if (*found)
        return;
    if (threadIdx.x == 40)
        *found = 1;
}

int main()
{
    int *out;
    cudaMallocManaged(&out, 3 * sizeof(int));
    out[2] = 0;
    ragged_tile<<<1, 1>>>(out, 3);
    half_a_warp<<<1, 16>>>(out + 1);
    search<<<2, 64>>>(out + 2);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", out[0], out[1], out[2]);
    cudaFree(out);
}
