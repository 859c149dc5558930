// The elementwise primitives, CycleBinary and InitWithDataIndex on 3x2 registers, with the index macros.
#include "arrays.h"
#include <simt/compute.h>

struct Scale {
    float factor;
    HOSTDEVICE float operator()(int x) const { return x * factor; }
};
struct Digits {
    HOSTDEVICE int operator()(int a, int b) const { return 100 * a + b; }
};
struct Choose {
    HOSTDEVICE int operator()(const int &c, const int &a, const int &b) const { return c % 2 ? a : -b; }
};
template <typename T> struct Polynomial {
    HOSTDEVICE T operator()(const T *v) const { return (v[0] - v[1]) * v[2] + v[3]; }
};
struct Counter {
    int next;
    __device__ float operator()() { return next++ + 0.75f; }
};

__device__ void keep(int _ptr_ *out, int row, int *reg)
{
    kps::WriteData<int, 6, 1, 1, true>(out + row * 24 + BLOCK_ID_X * BLOCK_NUM_X * 6, reg, 12);
}

__global__ void primitives(int *out)
{
    int in[4][6], result[6];
    for (int k = 0; k < 4; k++)
        kps::InitWithDataIndex<int, 6, 1, 1>(in[k], BLOCK_ID_X * BLOCK_NUM_X * 6 + k * k * 10);
    keep(out, 0, in[1]);
    Scale scale = {-1.5f};
    kps::ElementwiseUnary<int, int, 3, 2, 1, Scale>(result, in[0], scale);
    keep(out, 1, result);
    kps::ElementwiseBinary<int, int, 3, 2, 1, Digits>(result, in[0], in[1], Digits());
    keep(out, 2, result);
    kps::ElementwiseTernary<int, int, 3, 2, 1, Choose>(result, in[0], in[1], in[2], Choose());
    keep(out, 3, result);
    kps::ElementwiseAny<int, int, 3, 2, 1, 4, Polynomial<int>>(result, in, Polynomial<int>());
    keep(out, 4, result);
    kps::CycleBinary<int, int, 3, 2, 1, Digits>(result, in[0], in[1], Digits());
    keep(out, 5, result);
    Counter counter = {(int)(GRID_NUM_X * 100 + THREAD_ID_X * 10 + THREAD_ID_Y + BLOCK_NUM_Z)};
    kps::ElementwiseConstant<int, int, 3, 2, 1, Counter>(result, counter);
    keep(out, 6, result);
    const int bias = counter.next;
    kps::ElementwiseUnary<int, int, 2, 2, 1>(result, result, [bias](int x) { return x - bias; });
    keep(out, 7, result);
}

int main()
{
    const char *labels[] = {"index", "unary", "binary", "ternary", "any", "cycle", "constant", "lambda in place"};
    int *out = device_array<int>(8 * 24, 0, 0);
    primitives<<<2, 2>>>(out);
    for (int row = 0; row < 8; row++)
        show(labels[row], out + row * 24, 24, 6);
    return 0;
}
