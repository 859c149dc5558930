// Cumsum and Sort over a block: thread t holds positions t and t + blockDim.x.
#include "arrays.h"
#include <limits.h>
#include <simt/compute.h>

template <typename Out, typename F> __global__ void scan(const int *in, Out *out, int n)
{
    int reg[2] = {0, 0};
    Out result[2];
    kps::ReadData<int, int, 2, 1, 1, true>(reg, in, n, 1, blockDim.x, 1);
    kps::Cumsum<int, Out, 1, F>(result, reg, F());
    kps::WriteData<Out, Out, 2, 1, 1, true>(out, result, n, 1, blockDim.x, 1);
}

// Positions from n on hold padding that sorts last.
template <bool WithIndex> __global__ void sort_block(const int *in, float *out, int *order, int n, int ascending)
{
    int reg[2], index[2] = {(int)threadIdx.x, (int)(threadIdx.x + blockDim.x)}, moved[2];
    float sorted[2];
    kps::Init<int, 2>(reg, ascending ? INT_MAX : INT_MIN);
    kps::ReadData<int, int, 2, 1, 1, true>(reg, in, n, 1, blockDim.x, 1);
    if (WithIndex) {
        kps::Sort<int, float, int, 1>(sorted, moved, reg, index, n, ascending);
        kps::WriteData<int, int, 2, 1, 1, true>(order, moved, n, 1, blockDim.x, 1);
    } else {
        kps::Sort<int, float, 1>(sorted, reg, n, ascending);
    }
    kps::WriteData<float, float, 2, 1, 1, true>(out, sorted, n, 1, blockDim.x, 1);
}

__global__ void scramble(int *values)
{
    values[threadIdx.x] = (values[threadIdx.x] * 37 + 11) % 257 - 100;
}

int main()
{
    int *ramp = device_array<int>(256, 1, 1), *mixed = device_array<int>(256, 0, 1);
    int *ints = device_array<int>(256, 0, 0);
    float *reals = device_array<float>(256, 0, 0);
    scramble<<<1, 256>>>(mixed);

    scan<int, kps::AddFunctor<int>><<<1, 4>>>(ramp, ints, 8);
    show("sum of 8", ints, 8, 4);
    scan<float, kps::AddFunctor<int>><<<1, 128>>>(mixed, reals, 201);
    show("sum of 201, middle", reals + 124, 8, 4);
    show("sum of 201, end", reals + 197, 6, 4);
    scan<int, kps::MaxFunctor<int>><<<1, 16>>>(mixed, ints, 32);
    show("running max", ints, 32, 16);

    sort_block<false><<<1, 16>>>(mixed, reals, ints, 16, 1);
    show("ascending", reals, 16, 16);
    sort_block<false><<<1, 32>>>(mixed + 50, reals, ints, 8, 0);
    show("descending", reals, 8, 8);
    sort_block<true><<<1, 64>>>(mixed, reals, ints, 64, 0);
    show("descending with index", reals, 64, 16);
    show("index", ints, 64, 16);
    return 0;
}
