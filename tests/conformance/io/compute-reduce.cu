// Reduce: within a thread, along x and along y, and the order in which it combines values.
#include "arrays.h"
#include <simt/compute.h>

// Neither commutative nor associative, so the result pins the whole tree.
struct Mix {
    __device__ int operator()(int a, int b) const { return (3 * a + 7 * b + 1) % 9973; }
};

template <typename F> __global__ void within_thread(const int *in, int *out, int start)
{
    int reg[6], rows[2] = {start, start + 1};
    kps::ReadData<int, 6, 1, 1>(reg, in, 0);
    kps::Reduce<int, 3, 2, 1, F, kps::details::ReduceMode::kLocalMode>(rows, reg, F(), false);
    kps::WriteData<int, 2, 1, 1>(out, rows, 0);
}

// Keeps what the last thread of each row, or of each column, is left with.
template <typename T, typename F> __global__ void across_block(const T *in, T *out, bool last)
{
    T value = in[threadIdx.y * blockDim.x + threadIdx.x], unused = 1000;
    kps::Reduce<T, 1, 1, 1, F, kps::details::kGlobalMode>(&value, &unused, F(), last);
    if (last && threadIdx.x == blockDim.x - 1)
        out[threadIdx.y] = value;
    if (!last && threadIdx.y == blockDim.y - 1)
        out[threadIdx.x] = value;
}

__global__ void every_slot(const int *in, int *out)
{
    int reg[4];
    kps::ReadData<int, 4, 1, 1>(reg, in, 0);
    kps::Reduce<int, 2, 2, 1, kps::AddFunctor<int>, kps::details::kGlobalMode>(reg, reg, kps::AddFunctor<int>(), true);
    if (threadIdx.x == 40)
        kps::details::WriteData<int>(out, reg, 4);
}

int main()
{
    int *in = device_array<int>(1024, 1, 1), *out = device_array<int>(32, 0, 0);
    within_thread<kps::AddFunctor<int>><<<1, 3>>>(in, out, 1000);
    show("local sum", out, 6, 2);
    within_thread<Mix><<<1, 3>>>(in, out, 0);
    show("local order", out, 6, 2);
    across_block<int, kps::AddFunctor<int>><<<1, dim3(8, 4)>>>(in, out, true);
    show("x sum 8x4", out, 4, 4);
    across_block<int, kps::AddFunctor<int>><<<1, 1024>>>(in, out, true);
    show("x sum 1024", out, 1, 1);
    across_block<int, kps::AddFunctor<int>><<<1, dim3(5, 8)>>>(in, out, false);
    show("y sum 5x8", out, 5, 5);
    across_block<int, kps::AddFunctor<int>><<<1, 6>>>(in, out, false);
    show("y sum of one row", out, 6, 6);
    across_block<int, Mix><<<1, dim3(32, 3)>>>(in, out, true);
    show("x order 32x3", out, 3, 3);
    across_block<int, Mix><<<1, 128>>>(in, out, true);
    show("x order 128", out, 1, 1);
    across_block<int, Mix><<<1, dim3(4, 16)>>>(in, out, false);
    show("y order 4x16", out, 4, 4);
    every_slot<<<1, 64>>>(in, out);
    show("each slot on its own", out, 4, 4);

    double *reals = device_array<double>(64, 90, -3), *least = device_array<double>(4, 0, 0);
    across_block<double, kps::MinFunctor<double>><<<1, dim3(16, 4)>>>(reals, least, true);
    show("x min 16x4", least, 4, 4);
    return 0;
}
