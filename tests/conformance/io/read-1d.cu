// ReadData (1D) without IsBoundary: thread t gets NX consecutive elements; num, BlockSize and threadIdx.y play no part.
#include "arrays.h"
#include <simt/io.h>

template <typename T, int NX, int BlockSize> __global__ void load(const T *in, T *slots, int num)
{
    T reg[NX];
    kps::ReadData<T, NX, 1, BlockSize>(reg, in + blockIdx.x * blockDim.x * NX, num);
    int thread = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    for (int i = 0; i < NX; i++)
        slots[thread * NX + i] = reg[i];
}

int main()
{
    int *in = device_array<int>(64, 100, 1), *slots = device_array<int>(64, 0, 0);
    load<int, 1, 1><<<2, 3>>>(in, slots, 3);
    show("NX=1", slots, 6, 1);
    load<int, 2, 1><<<2, 3>>>(in, slots, 6);
    show("NX=2", slots, 12, 2);
    load<int, 3, 1><<<2, 3>>>(in + 1, slots, 9);
    show("NX=3 from element 1", slots, 18, 3);
    load<int, 4, 256><<<2, 3>>>(in, slots, 0);
    show("NX=4 num=0 BlockSize=256", slots, 24, 4);
    load<int, 6, 1><<<1, 3>>>(in + 2, slots, 18);
    show("NX=6 from element 2", slots, 18, 6);
    load<int, 8, 1><<<2, 2>>>(in, slots, 16);
    show("NX=8", slots, 32, 8);
    load<int, 2, 1><<<2, dim3(3, 2)>>>(in, slots, 6);
    show("3x2 block", slots, 24, 6);

    double *wide = device_array<double>(16, -5, 3), *wide_slots = device_array<double>(16, 0, 0);
    load<double, 4, 1><<<1, 4>>>(wide, wide_slots, 16);
    show("double", wide_slots, 16, 4);
    signed char *narrow = device_array<signed char>(16, -70, 9), *narrow_slots = device_array<signed char>(16, 0, 0);
    load<signed char, 4, 1><<<2, 2>>>(narrow, narrow_slots, 8);
    show("signed char", narrow_slots, 16, 4);
    return 0;
}
