// Init: fill registers with a value, or copy registers; the copy's num counts one thread's slots.
#include "arrays.h"
#include <simt/io.h>

struct Best {
    float value;
    int index;
};

__global__ void fill(float *slots)
{
    float reg[6], grid[2][3];
    kps::Init<float, 6>(reg, -1.5f);
    kps::Init<float, 2>(reg + 1, threadIdx.x);
    kps::Init<float, 1>(&reg[4], 7);
    kps::Init<float, 3>(grid[0], 0.25f);
    kps::Init<float, 3>(grid[1], reg[1] * 10);
    Best best[2], start = {0.5f, (int)threadIdx.x + 20};
    kps::Init<Best, 2>(best, start);
    float *mine = slots + threadIdx.x * 9;
    for (int i = 0; i < 6; i++)
        mine[i] = reg[i];
    mine[6] = grid[0][2];
    mine[7] = grid[1][2];
    mine[8] = best[0].value + best[1].index;
}

template <bool IsBoundary> __global__ void copy(int *slots, int num, int num_step)
{
    int from[5], to[5];
    for (int i = 0; i < 5; i++)
        from[i] = 10 * (threadIdx.x + 1) + i;
    kps::Init<int, 5>(to, -1);
    if (IsBoundary)
        kps::Init<int, 4, true>(to, from, num + num_step * (int)threadIdx.x);
    else
        kps::Init<int, 4>(to, from, num);
    for (int i = 0; i < 5; i++)
        slots[threadIdx.x * 5 + i] = to[i];
}

int main()
{
    float *filled = device_array<float>(27, 0, 0);
    fill<<<1, 3>>>(filled);
    show("fill", filled, 27, 9);
    int *slots = device_array<int>(35, 0, 0);
    copy<false><<<1, 3>>>(slots, 1, 0);
    show("copy, num ignored", slots, 15, 5);
    copy<true><<<1, 3>>>(slots, 2, 0);
    show("copy 2 in every thread", slots, 15, 5);
    copy<true><<<1, 7>>>(slots, -1, 1);
    show("copy -1 to 5", slots, 35, 5);
    return 0;
}
