// Reductions over a group. Every member gets the result. Within a warp the order of the operations is CUDA's, since it
// decides the bits of a floating sum.
#pragma once
#include <cooperative_groups/scan.h>

namespace cooperative_groups
{

template <unsigned Size, class Parent, class T, class Operator>
__device__ T reduce(const thread_block_tile<Size, Parent> &tile, T value, Operator combine)
{
    if constexpr (Size > 32) {
        T of_warp = reduce(tiled_partition<32>(tile), value, combine);
        return tile.__exchange(of_warp, 0, [&](const T *values) {
            return reduce(tiled_partition<Size / 32>(tile), values[__simt_lane() % (Size / 32)], combine);
        });
    } else {
#pragma unroll
        for (unsigned step = Size / 2; step > 0; step /= 2)
            value = combine(value, tile.shfl_xor(value, step));
        return value;
    }
}

template <class T, class Operator> __device__ T reduce(const coalesced_group &group, T value, Operator combine)
{
    if (group.size() == 32)
        return reduce(tiled_partition<32>(group), value, combine);
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

} // namespace cooperative_groups
