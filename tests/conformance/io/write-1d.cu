// WriteData (1D): thread t stores NX consecutive elements; with IsBoundary, memory at or past num is untouched.
#include "arrays.h"
#include <simt/io.h>

// The digits of a value are block, thread and slot, each counted from 1.
template <typename T, int NX, bool IsBoundary> __global__ void store(T *out, int total)
{
    T reg[NX];
    for (int i = 0; i < NX; i++)
        reg[i] = (T)(111 + 100 * blockIdx.x + 10 * threadIdx.x + i);
    int offset = blockIdx.x * blockDim.x * NX;
    kps::WriteData<T, NX, 1, 1, IsBoundary>(out + offset, reg, total - offset);
}

template <typename T, int NX, bool IsBoundary>
static void run(const char *label, int blocks, int threads, int start, int total)
{
    int n = start + blocks * threads * NX + 2;
    T *out = device_array<T>(n, -1, 0);
    store<T, NX, IsBoundary><<<blocks, threads>>>(out + start, total);
    show(label, out, n, n);
    cudaFree(out);
}

int main()
{
    run<int, 1, false>("NX=1", 2, 3, 0, 6);
    run<int, 2, false>("NX=2, num ignored", 2, 3, 2, 0);
    run<float, 3, false>("NX=3", 2, 2, 1, 12);
    run<float, 4, false>("NX=4", 2, 2, 4, 16);
    run<short, 8, false>("NX=8", 1, 3, 0, 24);
    run<int, 1, true>("NX=1 num=4", 2, 3, 0, 4);
    run<int, 4, true>("NX=4 num=0", 1, 2, 0, 0);
    run<int, 4, true>("NX=4 num=13, odd address", 2, 2, 1, 13);
    run<double, 3, true>("NX=3 num=5, idle last block", 2, 2, 0, 5);
    run<long long, 2, true>("NX=2 num past the tile", 1, 3, 0, 50);
    return 0;
}
