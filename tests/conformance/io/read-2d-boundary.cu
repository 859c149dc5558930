// ReadData (2D) with IsBoundary: both sizes are element offsets, and size_ny is ignored when NY is 1.
#include "arrays.h"
#include <simt/io.h>

template <int NX, int NY>
__global__ void load(const int *in, float *slots, int size_nx, int size_ny, int stride_nx, int stride_ny)
{
    float reg[NY * NX];
    kps::Init<float, NX * NY>(reg, -1.0f);
    kps::ReadData<int, float, NX, NY, 1, true>(reg, in, size_nx, size_ny, stride_nx, stride_ny);
    for (int i = 0; i < NX * NY; i++)
        slots[threadIdx.x * NX * NY + i] = reg[i];
}

int main()
{
    int *in = device_array<int>(400, 0, 1);
    float *slots = device_array<float>(64, 0, 0);
    load<1, 1><<<1, 5>>>(in + 7, slots, 3, 0, 1, 1);
    show("1x1 size_nx=3 size_ny=0", slots, 5, 1);
    load<3, 1><<<1, 4>>>(in, slots, 9, 0, 4, 1);
    show("NX=3 size_nx=9 size_ny=0", slots, 12, 3);
    load<3, 1><<<1, 4>>>(in, slots, 2, 1, 4, 1);
    show("NX=3 size_nx=2", slots, 12, 3);
    load<1, 4><<<1, 3>>>(in, slots, 3, 200, 1, 100);
    show("NY=4 size_ny=200", slots, 12, 4);
    load<1, 4><<<1, 3>>>(in, slots, 3, 201, 1, 100);
    show("NY=4 size_ny=201", slots, 12, 4);
    load<2, 3><<<1, 3>>>(in, slots, 5, 200, 3, 100);
    show("2x3 size_nx=5 size_ny=200", slots, 18, 6);
    load<2, 3><<<1, 3>>>(in, slots, 6, 3, 3, 100);
    show("2x3 size_ny=3 is one row", slots, 18, 6);
    load<2, 3><<<1, 3>>>(in, slots, 6, 0, 3, 100);
    show("2x3 size_ny=0", slots, 18, 6);
    load<2, 2><<<1, 3>>>(in, slots, -4, 200, 3, 100);
    show("2x2 negative size_nx", slots, 12, 4);
    load<2, 3><<<1, 3>>>(in + 296, slots, 4, 200, 3, 100);
    show("2x3 at the last corner", slots, 18, 6);
    return 0;
}
