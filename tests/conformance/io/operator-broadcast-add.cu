// A whole broadcast add: shapes aligned as NumPy does, then reversed for BroadcastConfig.
#include "arrays.h"
#include <simt/io.h>
#include <stdint.h>
#include <stdio.h>
#include <vector>

typedef std::vector<int64_t> Shape;
const int WIDTH = 4, THREADS = 32;

template <int Rank> struct Operands {
    const int *data[2];
    kps::details::BroadcastConfig<Rank> config[2];
};

template <int Rank, bool IsBoundary> __device__ void add_tile(const Operands<Rank> &in, int *out, int offset, int total)
{
    int reg[2][WIDTH];
    for (int k = 0; k < 2; k++) {
        kps::Init<int, WIDTH>(reg[k], 0);
        kps::ReadDataBc<int, WIDTH, 1, 1, Rank, IsBoundary>(reg[k], in.data[k], offset, in.config[k], total);
    }
    for (int i = 0; i < WIDTH; i++)
        reg[0][i] += reg[1][i];
    kps::WriteData<int, WIDTH, 1, 1, IsBoundary>(out + offset, reg[0], total - offset);
}

template <int Rank> __global__ void add(Operands<Rank> in, int *out, int total)
{
    int offset = blockIdx.x * THREADS * WIDTH;
    if (total - offset >= THREADS * WIDTH)
        add_tile<Rank, false>(in, out, offset, total);
    else
        add_tile<Rank, true>(in, out, offset, total);
}

static int *ramp(int n, int step)
{
    return device_array<int>(n, step, step);
}

template <int Rank> static void run(const Shape &a, const Shape &b)
{
    Shape dims[2] = {Shape(Rank, 1), Shape(Rank, 1)}, out_dims(Rank, 1);
    for (size_t i = 0; i < a.size(); i++)
        dims[0][i] = a[a.size() - 1 - i];
    for (size_t i = 0; i < b.size(); i++)
        dims[1][i] = b[b.size() - 1 - i];
    int total = 1, count[2] = {1, 1};
    for (int i = 0; i < Rank; i++) {
        out_dims[i] = dims[0][i] == 1 ? dims[1][i] : dims[0][i];
        total *= out_dims[i];
        count[0] *= dims[0][i];
        count[1] *= dims[1][i];
    }
    Operands<Rank> in;
    for (int k = 0; k < 2; k++) {
        in.data[k] = ramp(count[k], k ? 1000 : 1);
        in.config[k] = kps::details::BroadcastConfig<Rank>(out_dims, dims[k], Rank);
    }
    int *d_out = ramp(total + 1, -1);
    add<Rank><<<(total + THREADS * WIDTH - 1) / (THREADS * WIDTH), THREADS>>>(in, d_out, total);
    std::vector<int> out = download(d_out, total + 1);
    uint32_t hash = 0;
    for (int i = 0; i < total; i++)
        hash = hash * 31 + out[i];
    printf("rank %d, %d elements: %d %d .. %d .. %d guard %d hash %u\n", Rank, total, out[0], out[1], out[total / 2],
           out[total - 1], out[total], hash);
}

int main()
{
    run<1>({301}, {1});
    run<2>({32, 36}, {36});
    run<2>({17, 1}, {1, 23});
    run<3>({5, 1, 13}, {7, 1});
    run<4>({2, 3, 9, 11}, {3, 1, 1});
    run<4>({4, 1, 6, 1}, {1, 5, 1, 7});
    return 0;
}
