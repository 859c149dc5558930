// ReadDataBc (1D) at ranks 1 to 4. BroadcastConfig takes dimensions innermost first; labels give them outermost first.
#include "arrays.h"
#include <simt/io.h>
#include <stdint.h>
#include <vector>

template <int NX, int Rank, bool IsBoundary>
__global__ void load(const int *in, int *slots, kps::details::BroadcastConfig<Rank> config, int total)
{
    int reg[NX];
    kps::Init<int, NX>(reg, -1);
    uint32_t offset = blockIdx.x * blockDim.x * NX;
    kps::ReadDataBc<int, NX, 1, 1, Rank, IsBoundary>(reg, in, offset, config, total);
    for (int i = 0; i < NX; i++)
        slots[offset + threadIdx.x * NX + i] = reg[i];
}

template <int NX, int Rank, bool IsBoundary>
static void run(const char *label, const std::vector<int64_t> &out_dims, const std::vector<int64_t> &in_dims)
{
    int total = 1, in_total = 1;
    for (int i = 0; i < Rank; i++) {
        total *= out_dims[i];
        in_total *= in_dims[i];
    }
    int tile = 2 * NX, blocks = (total + tile - 1) / tile;
    int *in = device_array<int>(in_total, 10, 1), *slots = device_array<int>(blocks * tile, 0, 0);
    kps::details::BroadcastConfig<Rank> config(out_dims, in_dims, Rank);
    load<NX, Rank, IsBoundary><<<blocks, 2>>>(in, slots, config, total);
    show(label, slots, blocks * tile, out_dims[0]);
    cudaFree(in);
    cudaFree(slots);
}

int main()
{
    run<2, 1, false>("[1] to [8]", {8}, {1});
    run<4, 1, true>("[5] to [5]", {5}, {5});
    run<2, 2, false>("[1,3] to [4,3]", {3, 4}, {3, 1});
    run<3, 2, false>("[4,1] to [4,3]", {3, 4}, {1, 4});
    run<4, 2, true>("[3,1] to [3,7]", {7, 3}, {1, 3});
    run<4, 2, false>("[3,1] to [3,7], the tail wraps", {7, 3}, {1, 3});
    run<1, 3, false>("[2,1,4] to [2,3,4]", {4, 3, 2}, {4, 1, 2});
    run<4, 3, true>("[1,3,1] to [3,3,3]", {3, 3, 3}, {1, 3, 1});
    run<3, 3, true>("[2,1,5] to [2,1,5]", {5, 1, 2}, {5, 1, 2});
    run<2, 4, false>("[2,1,3,1] to [2,2,3,2]", {2, 3, 2, 2}, {1, 3, 1, 2});
    run<4, 4, true>("[1,2,1,3] to [3,2,2,3]", {3, 2, 2, 3}, {3, 1, 2, 1});
    return 0;
}
