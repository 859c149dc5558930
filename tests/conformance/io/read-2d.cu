// ReadData (2D) without IsBoundary: slot y*NX+x gets element threadIdx.x + x*stride_nx + y*stride_ny.
#include "arrays.h"
#include <simt/io.h>

// Each row of the block reads its own tile, row_step elements after the one before.
template <int NX, int NY> __global__ void load(const int *in, int *slots, int stride_nx, int stride_ny, int row_step)
{
    int reg[NY * NX];
    kps::ReadData<int, int, NX, NY, 1>(reg, in + threadIdx.y * row_step, 0, 0, stride_nx, stride_ny);
    int thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (int i = 0; i < NX * NY; i++)
        slots[thread * NX * NY + i] = reg[i];
}

int main()
{
    int *in = device_array<int>(1000, 0, 1), *slots = device_array<int>(64, 0, 0);
    load<1, 1><<<1, 4>>>(in + 5, slots, 77, 99, 0);
    show("1x1", slots, 4, 1);
    load<3, 1><<<1, 4>>>(in, slots, 4, 99, 0);
    show("NX=3, interleaved", slots, 12, 3);
    load<3, 1><<<1, 4>>>(in, slots, 1, 99, 0);
    show("NX=3, sliding window", slots, 12, 3);
    load<1, 3><<<1, 4>>>(in, slots, 77, 100, 0);
    show("NY=3", slots, 12, 3);
    load<2, 3><<<1, 3>>>(in, slots, 10, 100, 0);
    show("NX=2 NY=3", slots, 18, 6);
    load<3, 2><<<1, 3>>>(in, slots, 100, 10, 0);
    show("NX=3 NY=2, strides swapped", slots, 18, 6);
    load<2, 2><<<1, 2>>>(in + 900, slots, 0, -100, 0);
    show("zero and negative stride", slots, 8, 4);
    load<2, 2><<<1, dim3(2, 2)>>>(in, slots, 2, 100, 0);
    show("2x2 block, one tile", slots, 16, 4);
    load<2, 2><<<1, dim3(2, 3)>>>(in, slots, 2, 100, 200);
    show("2x3 block, a tile per row", slots, 24, 4);
    return 0;
}
