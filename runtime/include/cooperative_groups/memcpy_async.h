// Copies that a group shares out. Each thread's part is done at once, so waiting is only a barrier.
#pragma once
#include <cooperative_groups.h>

namespace cooperative_groups
{

template <class Group, class T> __device__ void memcpy_async(const Group &group, T *to, const T *from, size_t bytes)
{
    size_t part = (bytes + group.size() - 1) / group.size(), first = part * group.thread_rank();
    if (first < bytes)
        memcpy((char *)to + first, (const char *)from + first, min(part, bytes - first));
}

// This form counts elements.
template <class Group, class T>
__device__ void memcpy_async(const Group &group, T *to, size_t to_count, const T *from, size_t from_count)
{
    memcpy_async(group, to, from, min(to_count, from_count) * sizeof(T));
}

template <class Group> __device__ void wait(const Group &group) { group.sync(); }
template <unsigned Pending, class Group> __device__ void wait_prior(const Group &group) { group.sync(); }

} // namespace cooperative_groups
