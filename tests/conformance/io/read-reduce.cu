// ReadDataReduce: which thread axis walks the reduced index, the index map, the functor, and the boundary.
#include "arrays.h"
#include <simt/io.h>

struct Step {
    int step;
    __device__ inline int operator()(int index) const { return index * step; }
};

struct Halve {
    __device__ float operator()(int x) const { return x * 0.5f; }
};

// The input is 2 * position, so a slot shows the position that it was read from.
template <int NX, int NY, bool IsBoundary>
__global__ void load(const int *in, double *slots, int offset, Step map, int size_nx, int size_ny, int stride_nx,
                     int stride_ny, bool last)
{
    double reg[NX * NY];
    kps::Init<double, NX * NY>(reg, -1.0);
    kps::ReadDataReduce<int, double, NX, NY, 1, 1, Step, Halve, IsBoundary>(reg, in, offset, map, size_nx, size_ny,
                                                                            stride_nx, stride_ny, Halve(), last);
    int thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (int i = 0; i < NX * NY; i++)
        slots[thread * NX * NY + i] = reg[i];
}

int main()
{
    int *in = device_array<int>(400, 0, 2);
    double *slots = device_array<double>(64, 0, 0);
    const dim3 block(3, 2);
    const Step one = {1}, ten = {10};
    load<1, 3, false><<<1, block>>>(in, slots, 0, one, 0, 0, 1, 3, true);
    show("last dim, sizes ignored", slots, 18, 3);
    load<1, 3, false><<<1, block>>>(in, slots, 0, ten, 0, 0, 1, 2, false);
    show("other dim", slots, 18, 3);
    load<1, 2, false><<<1, block>>>(in + 3, slots, 5, ten, 1, 99, 77, 4, true);
    show("block_offset goes through the map", slots, 12, 2);
    load<1, 3, true><<<1, block>>>(in, slots, 100, one, 0, 7, 1, 3, true);
    show("last dim, 7 left after offset 100", slots, 18, 3);
    load<1, 3, true><<<1, block>>>(in, slots, 20, ten, 1, 3, 1, 2, false);
    show("other dim, 3 left after offset 20", slots, 18, 3);
    load<1, 1, true><<<1, block>>>(in, slots, 0, one, 1, -2, 1, 1, true);
    show("none left", slots, 6, 1);
    load<2, 2, false><<<1, block>>>(in, slots, 0, one, 0, 0, 50, 10, true);
    show("NX=2 keeps walking the reduced index", slots, 24, 4);
    load<2, 2, true><<<1, block>>>(in, slots, 0, one, 4, 31, 2, 10, false);
    show("NX=2 with both sizes", slots, 24, 4);

    int *odd = device_array<int>(8, 1, 2);
    load<1, 2, false><<<1, 4>>>(odd, slots, 0, one, 1, 8, 1, 4, true);
    show("the functor's fraction survives", slots, 8, 2);
    return 0;
}
