// The IO half of PaddlePaddle's Kernel Primitive API: each thread of a block moves its part of a tile between memory
// and its registers. Slot (x, y) of the registers is reg[y * NX + x]. With IsBoundary, a slot outside the given sizes
// is neither read nor written. No function here has a barrier.
#pragma once
#include <stdint.h>
#include <vector>

#define THREAD_ID_X threadIdx.x
#define THREAD_ID_Y threadIdx.y
#define THREAD_ID_Z threadIdx.z
#define BLOCK_ID_X blockIdx.x
#define BLOCK_ID_Y blockIdx.y
#define BLOCK_ID_Z blockIdx.z
#define BLOCK_NUM_X blockDim.x
#define BLOCK_NUM_Y blockDim.y
#define BLOCK_NUM_Z blockDim.z
#define GRID_NUM_X gridDim.x
#define GRID_NUM_Y gridDim.y
#define GRID_NUM_Z gridDim.z
#define VecSizeL 4
#define VecSizeM 2
#define VecSizeS 1
#define _ptr_
#define __simd__
#ifndef HOSTDEVICE
#define HOSTDEVICE __host__ __device__
#endif

namespace phi::kps
{
namespace details
{

constexpr int kWarpSize = 32;
constexpr int kReduceMaxThread = 128;
constexpr int kMaxRank = 9;

// Paddle's later spelling has no BlockSize, so a bool in its place is IsBoundary.
template <class BlockSize> constexpr bool is_guarded(BlockSize block_size, bool is_boundary)
{
    return is_boundary || (__is_same(BlockSize, bool) && block_size);
}

// A size is an int in the first spelling and an int64_t in the later. One that has wrapped below zero in unsigned
// arithmetic has to come out negative in both.
template <class Size> constexpr auto signed_size(Size size)
{
    if constexpr (sizeof(Size) > sizeof(int))
        return static_cast<int64_t>(size);
    else
        return static_cast<int>(size);
}

// Whether slot (x, y) of a 2D tile lies inside the sizes.
template <int NY, class Size>
__device__ bool is_inside(int x, int y, Size size_nx, int size_ny, int stride_nx, int stride_ny)
{
    return int(threadIdx.x) + x * stride_nx < signed_size(size_nx) && (NY == 1 || y * stride_ny < size_ny);
}

// Divides any 32-bit number by a multiplication and a shift, after Granlund and Montgomery.
struct Divisor {
    uint32_t value, multiplier, shift;

    Divisor() = default;
    explicit Divisor(uint32_t divisor) : value(divisor ? divisor : 1), shift(0)
    {
        while (uint64_t(1) << shift < value)
            shift++;
        multiplier = (((uint64_t(1) << shift) - value) << 32) / value + 1;
    }
    // The sum of `high` and n may not fit, so it is halved first.
    __device__ uint32_t divide(uint32_t n) const
    {
        uint32_t high = __umulhi(n, multiplier), halving = shift > 0;
        return (high + ((n - high) >> halving)) >> (shift - halving);
    }
};

// Maps a position in a broadcast's output to one in its input. Dimensions are listed innermost first, and missing ones
// are 1.
template <int Rank = kMaxRank> struct BroadcastConfig {
    Divisor extents[Rank];
    uint32_t pitches[Rank];

    BroadcastConfig() = default;
    __host__ BroadcastConfig(const std::vector<int64_t> &out_dims, const std::vector<int64_t> &in_dims, int dim_size)
    {
        uint32_t pitch = 1;
        for (int i = 0; i < Rank; i++) {
            int64_t in_extent = i < dim_size && size_t(i) < in_dims.size() ? in_dims[i] : 1;
            extents[i] = Divisor(i < dim_size && size_t(i) < out_dims.size() ? out_dims[i] : 1);
            pitches[i] = in_extent == 1 ? 0 : pitch;
            pitch *= in_extent;
        }
    }

    __device__ uint32_t input_index(uint32_t output_index) const
    {
        uint32_t index = 0;
#pragma unroll
        for (int i = 0; i < Rank; i++) {
            uint32_t outer = extents[i].divide(output_index);
            index += (output_index - outer * extents[i].value) * pitches[i];
            output_index = outer;
        }
        return index;
    }
};

// These two copy `num` elements with no offset for the thread.
template <typename T> __device__ void ReadData(T *dst, const T *src, int num)
{
    for (int i = 0; i < num; i++)
        dst[i] = src[i];
}

template <typename T> __device__ void WriteData(T *dst, const T *src, int num) { details::ReadData(dst, src, num); }

} // namespace details

// dst[x] = init_data. Here and below, `read_lens` serves another kind of device, and is ignored.
template <typename T, int NX> __device__ void Init(T *dst, __simt_given<T> init_data, int read_lens = NX)
{
#pragma unroll
    for (int x = 0; x < NX; x++)
        dst[x] = init_data;
}

// dst[x] = src[x], for x < num. The source's type is deduced, so that a literal 0 is a value and no null pointer.
template <typename T, int NX, int IsBoundary = false, typename Source, typename = __simt_if<__is_same(Source, T)>>
__device__ void Init(T *dst, const Source *src, int num)
{
#pragma unroll
    for (int x = 0; x < NX; x++) {
        if (!IsBoundary || x < num)
            dst[x] = src[x];
    }
}

// Each slot gets the position that the 1D ReadData would read it from.
template <typename T, int NX, int NY, int BlockSize = 1> __device__ void InitWithDataIndex(T *dst, int block_offset)
{
#pragma unroll
    for (int x = 0; x < NX; x++)
        dst[x] = static_cast<T>(block_offset + int(threadIdx.x) * NX + x);
}

// 1D: a thread has NX consecutive elements, from threadIdx.x * NX.
template <typename T, int NX, int NY, auto BlockSize = 1, bool IsBoundary = false, typename Size>
__device__ void ReadData(T *dst, const T *src, Size num, int read_lens = NX)
{
    constexpr bool guarded = details::is_guarded(BlockSize, IsBoundary);
    int first = threadIdx.x * NX;
#pragma unroll
    for (int x = 0; x < NX; x++) {
        if (!guarded || first + x < details::signed_size(num))
            dst[x] = src[first + x];
    }
}

template <typename T, int NX, int NY, auto BlockSize = 1, bool IsBoundary = false, typename Size>
__device__ void WriteData(T *dst, const T *src, Size num, int read_lens = NX)
{
    constexpr bool guarded = details::is_guarded(BlockSize, IsBoundary);
    int first = threadIdx.x * NX;
#pragma unroll
    for (int x = 0; x < NX; x++) {
        if (!guarded || first + x < details::signed_size(num))
            dst[first + x] = src[x];
    }
}

// 2D: slot (x, y) is element threadIdx.x + x * stride_nx + y * stride_ny, converted from Tx to Ty.
template <typename Tx, typename Ty, int NX, int NY, auto BlockSize = 1, bool IsBoundary = false, typename Size>
__device__ void ReadData(Ty *dst, const Tx *src, Size size_nx, int size_ny, int stride_nx, int stride_ny)
{
    constexpr bool guarded = details::is_guarded(BlockSize, IsBoundary);
#pragma unroll
    for (int y = 0; y < NY; y++) {
#pragma unroll
        for (int x = 0; x < NX; x++) {
            if (!guarded || details::is_inside<NY>(x, y, size_nx, size_ny, stride_nx, stride_ny))
                dst[y * NX + x] = static_cast<Ty>(src[int(threadIdx.x) + x * stride_nx + y * stride_ny]);
        }
    }
}

template <typename Tx, typename Ty, int NX, int NY, auto BlockSize = 1, bool IsBoundary = false, typename Size>
__device__ void WriteData(Ty *dst, const Tx *src, Size size_nx, int size_ny, int stride_nx, int stride_ny)
{
    constexpr bool guarded = details::is_guarded(BlockSize, IsBoundary);
#pragma unroll
    for (int y = 0; y < NY; y++) {
#pragma unroll
        for (int x = 0; x < NX; x++) {
            if (!guarded || details::is_inside<NY>(x, y, size_nx, size_ny, stride_nx, stride_ny))
                dst[int(threadIdx.x) + x * stride_nx + y * stride_ny] = static_cast<Ty>(src[y * NX + x]);
        }
    }
}

// Broadcast, 2D: the tile is laid over the output from block_offset, and `src` is the start of the whole input.
template <typename T, int NX, int NY, auto BlockSize = 1, int Rank, bool IsBoundary = false>
__device__ void ReadDataBc(T *dst, const T *src, uint32_t block_offset, const details::BroadcastConfig<Rank> &config,
                           int total_num_output, int stride_nx, int stride_ny)
{
    constexpr bool guarded = details::is_guarded(BlockSize, IsBoundary);
#pragma unroll
    for (int y = 0; y < NY; y++) {
#pragma unroll
        for (int x = 0; x < NX; x++) {
            uint32_t position = block_offset + threadIdx.x + x * stride_nx + y * stride_ny;
            if (!guarded || position < uint32_t(total_num_output))
                dst[y * NX + x] = src[config.input_index(position)];
        }
    }
}

// Broadcast, 1D: one row of the 2D form, moved so that it starts at threadIdx.x * NX.
template <typename T, int NX, int NY, auto BlockSize = 1, int Rank, bool IsBoundary = false>
__device__ void ReadDataBc(T *dst, const T *src, uint32_t block_offset, const details::BroadcastConfig<Rank> &config,
                           int total_num_output, int read_lens = NX)
{
    kps::ReadDataBc<T, NX, 1, BlockSize, Rank, IsBoundary>(dst, src, block_offset + threadIdx.x * (NX - 1), config,
                                                           total_num_output, 1, 0);
}

// The slots walk along the reduced index, which index_cal maps to memory. The caller adds the kept index to `src`.
template <typename Tx, typename Ty, int NX, int NY, int Rank, typename IndexCal, typename Functor,
          bool IsBoundary = false>
__device__ void ReadDataReduce(Ty *dst, const Tx *src, int block_offset, const IndexCal &index_cal, int size_nx,
                               int size_ny, int stride_nx, int stride_ny, Functor func, bool reduce_last_dim)
{
    int reduced = reduce_last_dim ? threadIdx.x : threadIdx.y;
    int kept = reduce_last_dim ? threadIdx.y : threadIdx.x;
#pragma unroll
    for (int x = 0; x < NX; x++) {
#pragma unroll
        for (int y = 0; y < NY; y++) {
            int position = reduced + (x * NY + y) * stride_ny;
            if (!IsBoundary || (position < size_ny && (NX == 1 || kept + x * stride_nx < size_nx)))
                dst[y * NX + x] = static_cast<Ty>(func(src[uint32_t(index_cal(block_offset + position))]));
        }
    }
}

template <typename Tx, typename Ty, int NX, int NY, int BlockSize, int Rank, typename IndexCal, typename Functor,
          bool IsBoundary = false>
__device__ void ReadDataReduce(Ty *dst, const Tx *src, int block_offset, const IndexCal &index_cal, int size_nx,
                               int size_ny, int stride_nx, int stride_ny, Functor func, bool reduce_last_dim)
{
    kps::ReadDataReduce<Tx, Ty, NX, NY, Rank, IndexCal, Functor, IsBoundary>(
        dst, src, block_offset, index_cal, size_nx, size_ny, stride_nx, stride_ny, func, reduce_last_dim);
}

} // namespace phi::kps

namespace kps = phi::kps;
namespace paddle::operators
{
namespace kernel_primitives = phi::kps;
}

// In the later spelling BroadcastConfig is no template. One name cannot be both, so a program chooses.
#ifdef SIMT_BROADCAST_WITHOUT_RANK
#define BroadcastConfig BroadcastConfig<>
#endif
