// ReadData (1D) with IsBoundary: slots at or past num keep their old value, even in the middle of a thread.
#include "arrays.h"
#include <simt/io.h>
#include <stdio.h>

template <typename T, int NX> __global__ void load(const T *in, T *slots, int total)
{
    T reg[NX];
    for (int i = 0; i < NX; i++)
        reg[i] = (T)(-1 - i);
    int offset = blockIdx.x * blockDim.x * NX;
    kps::ReadData<T, NX, 1, 1, true>(reg, in + offset, total - offset);
    for (int i = 0; i < NX; i++)
        slots[offset + threadIdx.x * NX + i] = reg[i];
}

int main()
{
    int *in = device_array<int>(40, 100, 1), *slots = device_array<int>(40, 0, 0);
    const int totals[] = {0, 1, 4, 7, 11, 12, 30};
    for (int i = 0; i < 7; i++) {
        printf("num=%d ", totals[i]);
        load<int, 4><<<1, 3>>>(in, slots, totals[i]);
        show("NX=4", slots, 12, 4);
    }
    load<int, 1><<<2, 4>>>(in, slots, 5);
    show("NX=1", slots, 8, 4);
    load<int, 3><<<3, 2>>>(in, slots, 8);
    show("negative num in the last block", slots, 18, 3);
    load<int, 4><<<1, 3>>>(in + 33, slots, 7);
    show("odd address, up to the end of the allocation", slots, 12, 4);

    short *narrow = device_array<short>(13, -600, 100), *narrow_slots = device_array<short>(20, 0, 0);
    load<short, 5><<<2, 2>>>(narrow, narrow_slots, 13);
    show("short NX=5", narrow_slots, 20, 5);
    return 0;
}
