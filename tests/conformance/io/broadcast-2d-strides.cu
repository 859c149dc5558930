// ReadDataBc (2D): the strides step through the output, and total_num_output is the only boundary.
#include "arrays.h"
#include <simt/io.h>
#include <stdint.h>
#include <vector>

using kps::details::BroadcastConfig;

template <int NX, int NY, int Rank, bool IsBoundary>
__global__ void load(const float *in, float *slots, BroadcastConfig<Rank> config, uint32_t offset, int total,
                     int stride_nx, int stride_ny)
{
    float reg[NX * NY];
    kps::Init<float, NX * NY>(reg, -1.0f);
    kps::ReadDataBc<float, NX, NY, 1, Rank, IsBoundary>(reg, in, offset, config, total, stride_nx, stride_ny);
    int thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (int i = 0; i < NX * NY; i++)
        slots[thread * NX * NY + i] = reg[i];
}

int main()
{
    float *in = device_array<float>(64, 10, 1), *slots = device_array<float>(64, 0, 0);
    std::vector<int64_t> matrix = {6, 5}, row = {6, 1}, column = {1, 5};
    BroadcastConfig<2> from_row(matrix, row, 2), from_column(matrix, column, 2), whole;
    whole = BroadcastConfig<2>(matrix, matrix, 2);

    load<2, 2, 2, false><<<1, 3>>>(in, slots, whole, 6, 0, 3, 6);
    show("no broadcast, total ignored", slots, 12, 4);
    load<2, 2, 2, false><<<1, 3>>>(in, slots, from_row, 6, 30, 3, 6);
    show("row", slots, 12, 4);
    load<2, 2, 2, false><<<1, 3>>>(in, slots, from_column, 6, 30, 3, 12);
    show("column, every other row", slots, 12, 4);
    load<3, 1, 2, true><<<1, 4>>>(in, slots, from_column, 2, 30, 4, 0);
    show("NX=3 runs into the next row", slots, 12, 3);
    load<1, 3, 2, true><<<1, 4>>>(in, slots, whole, 16, 30, 0, 6);
    show("NY=3 tail", slots, 12, 3);
    load<2, 3, 2, true><<<1, 3>>>(in, slots, from_row, 20, 30, 3, 6);
    show("2x3 tail", slots, 18, 6);
    load<2, 2, 2, true><<<1, dim3(2, 2)>>>(in, slots, whole, 19, 30, 10, 2);
    show("2x2 block, stride_nx the larger", slots, 16, 4);

    std::vector<int64_t> cube = {3, 4, 5}, slab = {3, 1, 5};
    load<2, 4, 3, true><<<1, 3>>>(in, slots, BroadcastConfig<3>(cube, slab, 3), 21, 60, 3, 12);
    show("rank 3", slots, 24, 8);
    std::vector<int64_t> large = {1000, 7, 100003}, middle = {1, 7, 1};
    load<2, 2, 3, true><<<1, 3>>>(in, slots, BroadcastConfig<3>(large, middle, 3), 700018998, 700021000, 1000, 2000);
    show("large offsets", slots, 12, 4);
    return 0;
}
