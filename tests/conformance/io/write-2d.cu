// WriteData (2D) into a 4x8 matrix: strides, every tile shape, 2D blocks, and what IsBoundary leaves untouched.
#include "arrays.h"
#include <simt/io.h>

// The digits of a value are threadIdx.y, threadIdx.x + 1 and the slot.
template <int NX, int NY, bool IsBoundary>
__global__ void store(int *out, int size_nx, int size_ny, int stride_nx, int stride_ny)
{
    short reg[NX * NY];
    for (int i = 0; i < NX * NY; i++)
        reg[i] = 100 * threadIdx.y + 10 * (threadIdx.x + 1) + i;
    kps::WriteData<short, int, NX, NY, 1, IsBoundary>(out + threadIdx.y * 8, reg, size_nx, size_ny, stride_nx,
                                                      stride_ny);
}

template <int NX, int NY, bool IsBoundary>
static void run(const char *label, dim3 block, int start, int size_nx, int size_ny, int stride_nx, int stride_ny)
{
    int *out = device_array<int>(32, 0, 0);
    store<NX, NY, IsBoundary><<<1, block>>>(out + start, size_nx, size_ny, stride_nx, stride_ny);
    show(label, out, 32, 8);
    cudaFree(out);
}

int main()
{
    run<1, 1, false>("1x1", 3, 9, 0, 0, 5, 5);
    run<2, 1, false>("NX=2", 3, 0, 0, 0, 4, 8);
    run<1, 3, false>("NY=3", 3, 2, 0, 0, 1, 8);
    run<3, 2, false>("NX=3 NY=2", 2, 0, 0, 0, 3, 16);
    run<2, 2, false>("4x2 block", dim3(4, 2), 0, 0, 0, 4, 16);
    run<1, 1, true>("1x1 size_nx=2 size_ny=0", 4, 9, 2, 0, 1, 1);
    run<3, 1, true>("NX=3 size_nx=7 size_ny=0", 3, 8, 7, 0, 3, 8);
    run<1, 4, true>("NY=4 size_ny=17", 3, 0, 3, 17, 1, 8);
    run<2, 3, true>("2x3 size_nx=5 size_ny=16", 3, 19, 5, 16, 3, 8);
    run<2, 3, true>("2x3 size_ny=3 is one row", 3, 0, 6, 3, 3, 8);
    run<2, 2, true>("2x2 size_ny=0", 3, 0, 6, 0, 3, 8);
    return 0;
}
