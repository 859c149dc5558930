// simt::gather copies chosen rows of a table.
#pragma once
#include <stdint.h>

#ifdef __SIMT_TARGET_CUDA__
// A word that kernels can write. The next call that waits for the device gives the error in it, and clears it.
extern "C" int *simtDeferredError();
#endif

namespace simt
{
namespace details
{

// The width counts Units, which are what a kernel moves at a time. A negative index becomes a huge one.
template <typename Unit, typename Index> struct Gather {
    Unit *out;
    const Unit *in;
    const Index *index;
    size_t rows, width, count;
    int *error;
};

constexpr size_t most_gather_blocks = 65535; // the smallest limit on a grid, which is Ascend's

#ifdef __SIMT_TARGET_CUDA__
constexpr unsigned gather_threads = 256, gather_turns = 3;

// Copies the first `columns` units of each row. The threads go along the output side by side, whatever the width, and
// each has several loads under way at once.
template <typename Unit, typename Index>
__global__ void __launch_bounds__(gather_threads) gather_units(Gather<Unit, Index> job, unsigned columns)
{
    size_t rows[gather_turns], places[gather_turns];
    unsigned offsets[gather_turns];
    bool is_wanted[gather_turns];
    Unit units[gather_turns];
#pragma unroll
    for (unsigned turn = 0; turn < gather_turns; turn++) {
        unsigned unit = (blockIdx.x * gather_turns + turn) * gather_threads + threadIdx.x, i = unit / columns;
        offsets[turn] = unit % columns;
        places[turn] = i * job.width + offsets[turn];
        is_wanted[turn] = i < job.count;
        rows[turn] = is_wanted[turn] ? job.index[i] : 0;
    }
#pragma unroll
    for (unsigned turn = 0; turn < gather_turns; turn++)
        if (is_wanted[turn] && rows[turn] < job.rows && job.width)
            units[turn] = job.in[rows[turn] * job.width + offsets[turn]];
#pragma unroll
    for (unsigned turn = 0; turn < gather_turns; turn++)
        if (is_wanted[turn] && rows[turn] >= job.rows)
            *job.error = cudaErrorInvalidValue;
        else if (is_wanted[turn] && job.width)
            job.out[places[turn]] = units[turn];
}

template <typename Unit, typename Index> __host__ cudaError_t gather_as(Gather<char, Index> all, cudaStream_t stream)
{
    constexpr size_t block_units = gather_threads * gather_turns, most_units = most_gather_blocks * block_units;
    size_t width = all.width / sizeof(Unit);
    for (size_t column = 0; column < max(width, size_t(1)); column += most_units) {
        unsigned columns = max(min(width - column, most_units), size_t(1));
        for (size_t first = 0; first < all.count; first += most_units / columns) {
            Gather<Unit, Index> job = {(Unit *)all.out + first * width + column,
                                       (const Unit *)all.in + column,
                                       all.index + first,
                                       all.rows,
                                       width,
                                       min(all.count - first, most_units / columns),
                                       all.error};
            void *arguments[] = {&job, &columns};
            dim3 grid((job.count * columns - 1) / block_units + 1);
            if (cudaError_t error =
                    cudaLaunchKernel(gather_units<Unit, Index>, grid, gather_threads, arguments, 0, stream))
                return error;
        }
    }
    return cudaSuccess;
}

template <typename Index> __host__ cudaError_t run_gather(Gather<char, Index> job, cudaStream_t stream)
{
    if (!(job.error = simtDeferredError()))
        return cudaErrorMemoryAllocation;
    size_t low_bits = size_t(job.out) | size_t(job.in) | job.width;
    if (low_bits % sizeof(uint4) == 0)
        return gather_as<uint4>(job, stream);
    return low_bits % sizeof(unsigned) == 0 ? gather_as<unsigned>(job, stream) : gather_as<char>(job, stream);
}
#else
// A thread has a row to itself, and the grid's y cuts a long row into pieces. Bytes is the width, or 0 if only the job
// knows it.
template <size_t Bytes, typename Index> __global__ void gather_bytes(Gather<char, Index> job, size_t piece)
{
    size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x, first = Bytes ? 0 : blockIdx.y * piece;
    if (i >= job.count)
        return;
    size_t row = job.index[i], width = Bytes ? Bytes : job.width;
    if (row >= job.rows)
        atomicExch(job.error, cudaErrorInvalidValue);
    else
        memcpy(job.out + i * width + first, job.in + row * width + first, Bytes ? Bytes : min(piece, width - first));
}

template <typename Index> __host__ cudaError_t launch_gather(Gather<char, Index> job, cudaStream_t stream)
{
    auto kernel = job.width == 4    ? gather_bytes<4, Index>
                  : job.width == 8  ? gather_bytes<8, Index>
                  : job.width == 16 ? gather_bytes<16, Index>
                                    : gather_bytes<0, Index>;
    constexpr size_t most_pieces = 1024, least_piece = 1 << 18;
    size_t block_rows = min(size_t(1024), (1 << 16) / (job.width + 1) + 1);
    size_t piece = max(least_piece, job.width / most_pieces + 1), pieces = job.width ? (job.width - 1) / piece + 1 : 1;
    void *arguments[] = {&job, &piece};
    for (size_t left = job.count; left > 0; left -= job.count) {
        job.count = min(left, most_gather_blocks / pieces * block_rows);
        dim3 grid((job.count - 1) / block_rows + 1, pieces);
        if (cudaError_t error = cudaLaunchKernel(kernel, grid, block_rows, arguments, 0, stream))
            return error;
        job.out += job.count * job.width;
        job.index += job.count;
    }
    return cudaSuccess;
}

template <typename Index> __host__ cudaError_t run_gather(Gather<char, Index> job, cudaStream_t stream)
{
    if (cudaError_t error = cudaMallocAsync(&job.error, sizeof(int), stream))
        return error;
    int found = cudaSuccess;
    cudaError_t error = cudaMemsetAsync(job.error, 0, sizeof(int), stream);
    if (!error)
        error = launch_gather(job, stream);
    if (!error)
        error = cudaMemcpyAsync(&found, job.error, sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaFreeAsync(job.error, stream);
    if (!error)
        error = cudaStreamSynchronize(stream);
    return error ? error : cudaError_t(found);
}
#endif

} // namespace details

// Sets row i of `out` to row index[i] of `in`, for i below `count`. `in` has `rows` rows of `width` elements, and all
// three arrays are on the device. If an index is out of range, its row is left as it was and the others are copied.
// That gives cudaErrorInvalidValue: on the CPU from this call, and on a GPU from the next call that waits.
template <typename T, typename Index>
__host__ cudaError_t gather(T *out, const T *in, const Index *index, size_t rows, size_t width, size_t count,
                            cudaStream_t stream = 0)
{
    static_assert(Index(0.5) == 0, "simt::gather needs an integer index type");
    if (count == 0)
        return cudaSuccess;
    if (!index || (width && (!out || !in || max(rows, count) > SIZE_MAX / sizeof(T) / width)))
        return cudaErrorInvalidValue;

    return details::run_gather<Index>({(char *)out, (const char *)in, index, rows, width * sizeof(T), count}, stream);
}

} // namespace simt
