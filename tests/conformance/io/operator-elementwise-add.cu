// A whole elementwise add: a grid-stride loop over full tiles, then one boundary tile.
#include "arrays.h"
#include <simt/io.h>
#include <stdint.h>
#include <stdio.h>
#include <vector>

template <typename In, typename Out, int Width, bool IsBoundary>
__device__ void add_tile(const In *a, const In *b, Out *sum, int left)
{
    In x[Width], y[Width];
    Out z[Width];
    kps::Init<In, Width>(x, static_cast<In>(0));
    kps::Init<In, Width>(y, static_cast<In>(0));
    kps::ReadData<In, Width, 1, 1, IsBoundary>(x, a, left);
    kps::ReadData<In, Width, 1, 1, IsBoundary>(y, b, left);
#pragma unroll
    for (int i = 0; i < Width; i++)
        z[i] = static_cast<Out>(x[i]) + static_cast<Out>(y[i]);
    kps::WriteData<Out, Width, 1, 1, IsBoundary>(sum, z, left);
}

template <typename In, typename Out, int Width> __global__ void add(const In *a, const In *b, Out *sum, int n)
{
    const int tile = blockDim.x * Width;
    int at = blockIdx.x * tile;
    for (; at + tile <= n; at += gridDim.x * tile)
        add_tile<In, Out, Width, false>(a + at, b + at, sum + at, tile);
    if (at < n)
        add_tile<In, Out, Width, true>(a + at, b + at, sum + at, n - at);
}

template <typename In, typename Out, int Width> static void run(const char *label, int n, int blocks, int threads)
{
    std::vector<In> a(n), b(n);
    std::vector<Out> sum(n + 1, static_cast<Out>(-7));
    for (int i = 0; i < n; i++) {
        a[i] = static_cast<In>((i * 37 + 5) % 251);
        b[i] = static_cast<In>((i * 11 + 200) % 241);
    }
    In *d_a = upload(a), *d_b = upload(b);
    Out *d_sum = upload(sum);
    add<In, Out, Width><<<blocks, threads>>>(d_a, d_b, d_sum, n);
    sum = download(d_sum, n + 1);
    uint32_t hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + (uint32_t)sum[i];
    printf("%s n=%d: first %g last %g guard %g hash %u\n", label, n, (double)sum[0], (double)sum[n - 1], (double)sum[n],
           hash);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_sum);
}

int main()
{
    run<float, float, 4>("float x4", 1, 2, 64);
    run<float, float, 4>("float x4", 1024, 2, 64);
    run<float, float, 4>("float x4", 10007, 3, 128);
    run<double, double, 2>("double x2", 4099, 5, 96);
    run<int, int64_t, 1>("int to int64 x1", 777, 4, 50);
    run<uint8_t, int16_t, 8>("uint8 to int16 x8", 5003, 2, 32);
    run<int, float, 3>("int to float x3", 1000, 7, 33);
    return 0;
}
