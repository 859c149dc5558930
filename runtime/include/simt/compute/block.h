// The primitives that combine the values of a block's threads through shared memory: Reduce, Cumsum and Sort. They hold
// barriers, so the whole block calls them. Blocks may have any shape, and each row works on its own.
#pragma once
#include <simt/io.h>

namespace phi::kps
{
namespace details
{

enum ReduceMode { kGlobalMode, kLocalMode };

#ifdef __SIMT_ASCEND__
constexpr int kMaxThreads = 2048;
#else
constexpr int kMaxThreads = 1024;
#endif

// This row's part of a shared array with PerThread elements for each thread. All calls with the same template
// arguments share one array, so each primitive ends with a barrier.
template <typename T, int PerThread, int Which = 0> __device__ T *shared_row()
{
    __shared__ T elements[PerThread * kMaxThreads];
    return elements + (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x * PerThread;
}

// The least power of two that is n or more.
__device__ inline int power_of_two_above(int n) { return 1 << (32 - __clz(n - 1)); }

// The two trees of a reduction, whose order decides the bits of a floating sum. Both combine `count` values that lie
// `pitch` apart into the first: one joins neighbours, and the other folds the upper half on to the lower.
template <typename T, class Op> __device__ void join_neighbours(T *values, int count, int pitch, Op reducer)
{
    for (int step = 1; step < count; step *= 2) {
        for (int i = 0; i + step < count; i += 2 * step)
            values[i * pitch] = reducer(values[i * pitch], values[(i + step) * pitch]);
    }
}

template <typename T, class Op> __device__ void fold_halves(T *values, int count, int pitch, Op reducer)
{
    for (int step = power_of_two_above(count) / 2; step > 0; count = step, step /= 2) {
        for (int i = 0; i + step < count; i++)
            values[i * pitch] = reducer(values[i * pitch], values[(i + step) * pitch]);
    }
}

template <typename T, class Op> __device__ T reduce_block(T value, Op reducer, bool along_x)
{
    int x = threadIdx.x, y = threadIdx.y, width = blockDim.x;
    T *row = shared_row<T, 1>();
    row[x] = value;
    __syncthreads();
    bool by_warps = along_x && width > kWarpSize;
    if (by_warps && x % kWarpSize == 0)
        fold_halves(row + x, ::min(kWarpSize, width - x), 1, reducer);
    __syncthreads();
    int pitch = by_warps ? kWarpSize : 1;
    if (along_x && x == 0)
        join_neighbours(row, (width + pitch - 1) / pitch, pitch, reducer);
    if (!along_x && y == 0)
        fold_halves(row + x, blockDim.y, width, reducer);
    __syncthreads();
    T result = row[along_x ? 0 : x - y * width];
    __syncthreads();
    return result;
}

// For Cumsum and Sort, a thread's two slots are the positions threadIdx.x and blockDim.x + threadIdx.x.
template <int Which = 0, typename T> __device__ T *share_pair(const T *in)
{
    T *row = shared_row<T, 2, Which>();
    kps::WriteData<T, T, 2, 1>(row, in, 0, 0, blockDim.x, 0);
    return row;
}

template <typename T, typename OutT> __device__ void take_pair(OutT *out, const T *row)
{
    kps::ReadData<T, OutT, 2, 1>(out, row, 0, 0, blockDim.x, 0);
    __syncthreads();
}

template <typename T> __device__ void exchange(T *row, int i, int j)
{
    T kept = row[i];
    row[i] = row[j];
    row[j] = kept;
}

// A bitonic network whose comparators all point the same way, so that those beyond the end can be left out.
// `carry(i, j)` is told of each exchange.
template <typename T, class Carry> __device__ void sort_row(T *row, bool ascending, Carry carry)
{
    int count = 2 * blockDim.x;
    for (int run = 1; run < count; run *= 2) {
        for (int step = run; step > 0; step /= 2) {
            __syncthreads();
            for (int i = threadIdx.x; i < count; i += blockDim.x) {
                int j = i ^ (step == run ? 2 * run - 1 : step);
                if (i < j && j < count && (ascending ? row[j] < row[i] : row[i] < row[j])) {
                    details::exchange(row, i, j);
                    carry(i, j);
                }
            }
        }
    }
    __syncthreads();
}

} // namespace details

// kLocalMode accumulates each row of `in` into out[y], within the thread. kGlobalMode reduces each out[i] in place,
// across threadIdx.x or else threadIdx.y, and gives every thread the result.
template <typename T, int NX, int NY, class ReduceFunctor, details::ReduceMode Mode>
__device__ void Reduce(T *out, const T *in, ReduceFunctor reducer, bool reduce_last_dim)
{
#pragma unroll
    for (int i = 0; i < NX * NY; i++) {
        if constexpr (Mode == details::kGlobalMode)
            out[i] = details::reduce_block(out[i], reducer, reduce_last_dim);
        else
            out[i / NX] = reducer(out[i / NX], in[i]);
    }
}

template <typename T, int NX, int NY, int BlockSize, class ReduceFunctor, details::ReduceMode Mode>
__device__ void Reduce(T *out, const T *in, ReduceFunctor reducer, bool reduce_last_dim)
{
    kps::Reduce<T, NX, NY, ReduceFunctor, Mode>(out, in, reducer, reduce_last_dim);
}

// An inclusive scan of 2 * blockDim.x values, by Brent and Kung's two sweeps.
template <typename InT, typename OutT, class OpFunc> __device__ void Cumsum(OutT *out, const InT *in, OpFunc compute)
{
    InT *row = details::share_pair(in);
    int count = 2 * blockDim.x;
    auto sweep = [&](int step, int position) {
        __syncthreads();
        if (position < count)
            row[position] = compute(row[position], row[position - step]);
    };
    for (int step = 1; step < count; step *= 2)
        sweep(step, (2 * threadIdx.x + 2) * step - 1);
    for (int step = details::power_of_two_above(count) / 4; step > 0; step /= 2)
        sweep(step, (2 * threadIdx.x + 3) * step - 1);
    __syncthreads();
    details::take_pair(out, row);
}

template <typename InT, typename OutT, int BlockSize, class OpFunc>
__device__ void Cumsum(OutT *out, const InT *in, OpFunc compute)
{
    kps::Cumsum<InT, OutT, OpFunc>(out, in, compute);
}

// Sorts all 2 * blockDim.x values, whatever `num` is: ascending if monotonic_type is 1, and descending if it is 0.
template <typename InT, typename OutT, int BlockSize = 1>
__device__ void Sort(OutT *out, const InT *in, int num, int monotonic_type)
{
    InT *row = details::share_pair(in);
    details::sort_row(row, monotonic_type, [](int, int) {});
    details::take_pair(out, row);
}

// The same, with an index that follows each value. It is not stable.
template <typename InT, typename OutT, typename IndexType, int BlockSize = 1>
__device__ void Sort(OutT *out, IndexType *out_index, const InT *in, const IndexType *in_index, int num,
                     int monotonic_type)
{
    InT *row = details::share_pair(in);
    IndexType *indices = details::share_pair<1>(in_index);
    details::sort_row(row, monotonic_type, [indices](int i, int j) { details::exchange(indices, i, j); });
    details::take_pair(out, row);
    details::take_pair(out_index, indices);
}

} // namespace phi::kps
