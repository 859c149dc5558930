// Tiles: runs of consecutive threads whose size is a power of two, known at compile time.
#pragma once
#include <simt/groups/coalesced.h>

namespace cooperative_groups
{

template <unsigned Size> class __simt_tile
{
    static_assert(Size && !(Size & (Size - 1)) && Size <= 1024, "a tile's size is a power of two up to 1024");

  public:
    __device__ explicit __simt_tile(unsigned parent_rank, unsigned parent_size)
        : meta_rank_(parent_rank / Size), meta_size_((parent_size + Size - 1) / Size)
    {
    }
    __device__ static unsigned thread_rank() { return __simt_thread_rank() % Size; }
    __device__ static constexpr unsigned num_threads() { return Size; }
    __device__ static constexpr unsigned size() { return Size; }
    __device__ unsigned meta_group_rank() const { return meta_rank_; }
    __device__ unsigned meta_group_size() const { return meta_size_; }

  private:
    unsigned meta_rank_, meta_size_;
};

template <unsigned Size, bool = Size <= 32> struct __simt_sized_tile : __simt_tile<Size> {
    using __simt_tile<Size>::__simt_tile;
    __device__ static void __prepare() {}
    __device__ static unsigned __first_lane() { return Size == 32 ? 0 : __simt_lane() & -Size; }
    __device__ static unsigned __lanes() { return ~0u >> (32 - Size) << __first_lane(); }
    __device__ operator thread_group() const { return thread_group(__lanes()); }

    __device__ static void sync() { __syncwarp(__lanes()); }
    template <class T> __device__ static T shfl(T value, int rank) { return move<__simt_from_index>(value, rank); }
    template <class T> __device__ static T shfl_up(T value, int delta) { return move<__simt_from_below>(value, delta); }
    template <class T> __device__ static T shfl_down(T value, int delta)
    {
        return move<__simt_from_above>(value, delta);
    }
    template <class T> __device__ static T shfl_xor(T value, int bits) { return move<__simt_from_xor>(value, bits); }
    __device__ static int any(int predicate) { return __any_sync(__lanes(), predicate); }
    __device__ static int all(int predicate) { return __all_sync(__lanes(), predicate); }
    __device__ static unsigned ballot(int predicate) { return __ballot_sync(__lanes(), predicate) >> __first_lane(); }
    template <class T> __device__ static unsigned match_any(T value)
    {
        return __match_any_sync(__lanes(), value) >> __first_lane();
    }
    template <class T> __device__ static unsigned match_all(T value, int &all_equal)
    {
        return __match_all_sync(__lanes(), value, &all_equal) >> __first_lane();
    }

  private:
    template <__simt_source Source, class T> __device__ static T move(T value, int operand)
    {
        return __simt_move_object<Source>(__lanes(), value, operand, Size);
    }
};

// A tile of several warps meets through shared memory. The count of arrivals only grows, so it needs no reset.
template <unsigned Size> struct __simt_sized_tile<Size, false> : __simt_tile<Size> {
    using __simt_tile<Size>::__simt_tile;
    __device__ static void __prepare()
    {
        __syncthreads();
        if (__simt_thread_rank() % Size == 0)
            *arrivals() = 0;
        __syncthreads();
    }

    __device__ static void sync()
    {
        __threadfence_block();
        unsigned round = atomicAdd(arrivals(), 1) / Size;
        while (atomicOr(arrivals(), 0) / Size == round)
            continue;
        __threadfence_block();
    }
    // Calls `read` on one value from each warp of the tile: that of its lane `lane`.
    template <class T, class Read> __device__ static T __exchange(T value, unsigned lane, Read read)
    {
        __shared__ T values[2048 / 32];
        unsigned warp = __simt_thread_rank() / 32;
        if (__simt_lane() == lane)
            values[warp] = value;
        sync();
        T result = read(values + (warp & -(Size / 32)));
        sync();
        return result;
    }
    template <class T> __device__ static T shfl(T value, unsigned rank)
    {
        return __exchange(value, rank % 32, [rank](const T *values) { return values[rank % Size / 32]; });
    }
    __device__ static int any(int predicate)
    {
        return __exchange(__any_sync(~0u, predicate), 0,
                          [](const int *values) { return __any_sync(~0u, values[__simt_lane() % (Size / 32)]); });
    }
    __device__ static int all(int predicate) { return !any(!predicate); }

  private:
    __device__ static unsigned *arrivals()
    {
        __shared__ unsigned counts[2048 / Size];
        return counts + __simt_thread_rank() / Size;
    }
};

template <unsigned Size, class Parent = void> struct thread_block_tile : __simt_sized_tile<Size> {
    using __simt_sized_tile<Size>::__simt_sized_tile;
    template <class Other>
    __device__ thread_block_tile(const thread_block_tile<Size, Other> &other) : __simt_sized_tile<Size>(other)
    {
    }
};

template <unsigned Size, class Parent> __device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    static_assert(Size <= 32 || __is_same(Parent, thread_block), "a tile of several warps is cut from a thread_block");
    __simt_sized_tile<Size>::__prepare();
    return thread_block_tile<Size, Parent>(parent.thread_rank(), parent.size());
}

__device__ inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }

} // namespace cooperative_groups
