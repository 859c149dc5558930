// Paddle's later spelling has no BlockSize: a bool in its place is IsBoundary, and read_lens is ignored.
#include "arrays.h"
#include <simt/io.h>
#include <stdio.h>

struct Twice {
    __device__ int operator()(int x) const { return 2 * x; }
};

template <bool IsBoundary> __global__ void move(const int *in, int *out, int num)
{
    int reg[4];
    kps::Init<int, 4>(reg, -1);
    kps::ReadData<int, 4, 1, IsBoundary>(reg, in, num);
    kps::WriteData<int, 4, 1>(out, reg, 0);

    kps::Init<int, 4>(reg, -2, 1);
    kps::ReadData<int, 4, 1, IsBoundary>(reg, in, num, 1);
    kps::WriteData<int, 4, 1, IsBoundary>(out + 12, reg, num + 2, 1);

    float tile[4];
    kps::Init<float, 4>(tile, -3.0f);
    kps::ReadData<int, float, 2, 2, IsBoundary>(tile, in, num, 6, 3, 6);
    kps::WriteData<float, int, 2, 2, IsBoundary>(out + 24, tile, 4, 12, 3, 6);

    kps::Init<int, 4>(reg, -4);
    kps::ReadDataReduce<int, int, 1, 4, 1, Twice, Twice, IsBoundary>(reg, in, 1, Twice(), 1, num, 1, 3, Twice(), true);
    kps::WriteData<int, 4, 1, false>(out + 36, reg, 0);
}

int main()
{
    const char *labels[] = {"1D", "1D with read_lens", "2D", "reduce"};
    int *in = device_array<int>(32, 100, 1);
    for (int boundary = 0; boundary < 2; boundary++) {
        int *out = device_array<int>(48, 0, 0);
        if (boundary)
            move<true><<<1, 3>>>(in, out, 5);
        else
            move<false><<<1, 3>>>(in, out, 5);
        for (int row = 0; row < 4; row++) {
            printf("IsBoundary=%d ", boundary);
            show(labels[row], out + row * 12, 12, row == 2 ? 6 : 4);
        }
        cudaFree(out);
    }
    return 0;
}
