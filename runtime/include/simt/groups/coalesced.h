// Groups of any lanes of one warp, which are ranked in the order of their lanes.
#pragma once
#include <simt/groups/block.h>

namespace cooperative_groups
{

// A group shuffles any trivially copyable type, a word at a time.
template <__simt_source Source, class T>
__device__ T __simt_move_object(unsigned lanes, T value, unsigned operand, unsigned width)
{
    if constexpr (!__is_class(T)) {
        return __simt_move<__simt_masked, Source>(lanes, value, operand, width);
    } else {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        __simt_memcpy(words, &value, sizeof value);
#pragma unroll
        for (unsigned i = 0; i < (sizeof(T) + 3) / 4; i++)
            words[i] = __simt_move_word<__simt_masked, Source>(lanes, words[i], operand, width);
        __simt_memcpy(&value, words, sizeof value);
        return value;
    }
}

class coalesced_group : public thread_group
{
  public:
    __device__ explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1)
        : thread_group(lanes), meta_rank_(rank), meta_size_(count)
    {
    }

    __device__ void sync() const { __syncwarp(__lanes()); }
    __device__ unsigned thread_rank() const { return rank_of(__simt_lane()); }
    __device__ unsigned num_threads() const { return __popc(__lanes()); }
    __device__ unsigned size() const { return num_threads(); }
    __device__ unsigned meta_group_rank() const { return meta_rank_; }
    __device__ unsigned meta_group_size() const { return meta_size_; }

    template <class T> __device__ T shfl(T value, unsigned rank) const
    {
        unsigned lane = rank < size() ? __fns(__lanes(), 0, rank + 1) : __simt_lane();
        return __simt_move_object<__simt_from_index>(__lanes(), value, lane, 32);
    }
    template <class T> __device__ T shfl_up(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() - delta);
    }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() + delta);
    }

    __device__ int any(int predicate) const { return __any_sync(__lanes(), predicate); }
    __device__ int all(int predicate) const { return __all_sync(__lanes(), predicate); }
    __device__ unsigned ballot(int predicate) const { return by_rank(__ballot_sync(__lanes(), predicate)); }
    template <class T> __device__ unsigned match_any(T value) const
    {
        return by_rank(__match_any_sync(__lanes(), value));
    }
    template <class T> __device__ unsigned match_all(T value, int &all_equal) const
    {
        return by_rank(__match_all_sync(__lanes(), value, &all_equal));
    }

  private:
    __device__ unsigned rank_of(unsigned lane) const { return __popc(__lanes() & ((1u << lane) - 1)); }
    __device__ unsigned by_rank(unsigned by_lane) const
    {
        unsigned bits = 0;
        for (unsigned lane = 0; lane < 32; lane++)
            bits |= (by_lane >> lane & 1) << rank_of(lane);
        return bits;
    }

    unsigned meta_rank_, meta_size_;
};

__device__ inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

// `size` is a power of two up to 32.
__device__ inline coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    unsigned rank = parent.thread_rank(), count = parent.size(), first = rank - rank % size;
    unsigned members = parent.__lanes() ? parent.__lanes() : ~0u;
    unsigned lowest = __fns(members, 0, first % 32 + 1),
             highest = __fns(members, 0, (min(first + size, count) - 1) % 32 + 1);
    return coalesced_group(members & ~0u << lowest & ~0u >> (31 - highest), rank / size, (count + size - 1) / size);
}

template <class Group, class Label> __device__ coalesced_group labeled_partition(const Group &parent, Label label)
{
    unsigned lanes = __match_any_sync(parent.__lanes(), (__simt_u64)label), leader = __ffs(lanes) - 1;
    unsigned leaders = __ballot_sync(parent.__lanes(), leader == __simt_lane());
    return coalesced_group(lanes, __popc(leaders & ((1u << leader) - 1)), __popc(leaders));
}

template <class Group> __device__ coalesced_group binary_partition(const Group &parent, bool predicate)
{
    unsigned all = __ballot_sync(parent.__lanes(), true), holding = __ballot_sync(parent.__lanes(), predicate);
    if (holding == 0 || holding == all)
        return coalesced_group(all);
    return coalesced_group(predicate ? holding : all & ~holding, predicate, 2);
}

} // namespace cooperative_groups
