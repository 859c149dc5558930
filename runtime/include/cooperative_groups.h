// CUDA's cooperative groups: the grid, the block, tiles of a block, and sets of lanes.
#pragma once
#define _COOPERATIVE_GROUPS_H_
#include <simt/groups/block.h>
#include <simt/groups/coalesced.h>
#include <simt/groups/tile.h>

namespace cooperative_groups
{

template <class Group> __device__ void sync(const Group &group) { group.sync(); }
template <class Group> __device__ void synchronize(const Group &group) { group.sync(); }
template <class Group> __device__ auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __device__ auto group_size(const Group &group) { return group.size(); }

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function function, Arguments... arguments)
{
    if (group.thread_rank() == 0)
        function(arguments...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &group, Function function, Arguments... arguments)
{
    decltype(function(arguments...)) result{};
    if (group.thread_rank() == 0)
        result = function(arguments...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups
