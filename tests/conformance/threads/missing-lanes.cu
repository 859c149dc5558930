// Warp operations whose mask or source is wrong, in ways that a GPU forgives.
#include "cells.h"

template <unsigned mask> __global__ void sum(int *p, int lanes)
{
    int v = threadIdx.x + 1;
    if (threadIdx.x >= lanes)
        return;
    for (int d = 16; d; d /= 2)
        v += __shfl_down_sync(mask, v, d);
    p[threadIdx.x] = v;
}

__global__ void vote(int *p)
{
    p[threadIdx.x] = __ballot_sync(0xff, threadIdx.x & 1);
}

int main()
{
    RUN(sum<FULL>, 1, 32, 8);
    RUN(sum<FULL>, 1, 10, 32);
    RUN(sum<0xfffffff>, 1, 32, 32);
    RUN(sum<0>, 1, 32, 32);
    RUN(vote, 1, 32);
}
