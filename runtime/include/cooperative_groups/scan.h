// Prefix sums over a group within one warp.
#pragma once
#include <cooperative_groups.h>
#include <simt/groups/operators.h>

namespace cooperative_groups
{

// Every lane takes five steps, so that groups of different sizes keep a warp together.
template <class Group, class T, class Operator = plus<T>>
__device__ T inclusive_scan(const Group &group, T value, Operator combine = {})
{
#pragma unroll
    for (unsigned step = 1; step < 32; step *= 2) {
        T earlier = group.shfl_up(value, step);
        if (step <= group.thread_rank())
            value = combine(value, earlier);
    }
    return value;
}

template <class Group, class T, class Operator = plus<T>>
__device__ T exclusive_scan(const Group &group, T value, Operator combine = {})
{
    T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? earlier : T{};
}

} // namespace cooperative_groups
