// simt::gather copies chosen rows of a table.
#pragma once
#include <stdint.h>

namespace simt
{
namespace details
{

// The width counts Units, which are what a kernel moves at a time.
template <typename Unit, typename Index> struct Gather {
    Unit *out;
    const Unit *in;
    const Index *index;
    size_t rows, width, count;
    int *failed;

    // The same rows in other units.
    template <typename Other> Gather<Other, Index> in_units_of() const
    {
        return {(Other *)out, (const Other *)in, index, rows, width * sizeof(Unit) / sizeof(Other), count, failed};
    }
};

// In both kernels a negative index becomes a huge one, and the grid's y cuts a long row into pieces.

// The blockDim.x threads of a row take its units in turn, as a GPU likes it.
template <typename Unit, typename Index> __global__ void gather_units(Gather<Unit, Index> job, size_t piece)
{
    size_t i = size_t(blockIdx.x) * blockDim.y + threadIdx.y, first = blockIdx.y * piece;
    if (i >= job.count)
        return;
    size_t row = job.index[i], end = min(first + piece, job.width);
    if (row >= job.rows) {
        atomicExch(job.failed, 1);
        return;
    }
    for (size_t unit = first + threadIdx.x; unit < end; unit += blockDim.x)
        job.out[i * job.width + unit] = job.in[row * job.width + unit];
}

// A thread has a row to itself, as a CPU likes it. Bytes is the width, or 0 if only the job knows it.
template <size_t Bytes, typename Index> __global__ void gather_bytes(Gather<char, Index> job, size_t piece)
{
    size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x, first = Bytes ? 0 : blockIdx.y * piece;
    if (i >= job.count)
        return;
    size_t row = job.index[i], width = Bytes ? Bytes : job.width;
    if (row >= job.rows)
        atomicExch(job.failed, 1);
    else
        memcpy(job.out + i * width + first, job.in + row * width + first, Bytes ? Bytes : min(piece, width - first));
}

// Takes as many launches as the smallest limit on a grid, which is Ascend's, asks for.
template <typename Unit, typename Index>
__host__ cudaError_t launch_gather(void (*kernel)(Gather<Unit, Index>, size_t), Gather<Unit, Index> job, dim3 block,
                                   size_t block_rows, cudaStream_t stream)
{
    constexpr size_t max_blocks = 65535, max_pieces = 1024, least_piece = (1 << 18) / sizeof(Unit);
    size_t piece = max(least_piece, job.width / max_pieces + 1), pieces = job.width ? (job.width - 1) / piece + 1 : 1;
    void *arguments[] = {&job, &piece};
    for (size_t left = job.count; left > 0; left -= job.count) {
        job.count = min(left, max_blocks / pieces * block_rows);
        dim3 grid((job.count - 1) / block_rows + 1, pieces);
        if (cudaError_t error = cudaLaunchKernel(kernel, grid, block, arguments, 0, stream))
            return error;
        job.out += job.count * job.width;
        job.index += job.count;
    }
    return cudaSuccess;
}

#ifdef __SIMT_TARGET_CUDA__
template <typename Unit, typename Index> __host__ cudaError_t start_units(Gather<Unit, Index> job, cudaStream_t stream)
{
    unsigned lanes = 1;
    while (lanes < 256 && lanes < job.width)
        lanes *= 2;
    return launch_gather(gather_units<Unit, Index>, job, dim3(lanes, 256 / lanes), 256 / lanes, stream);
}

template <typename Index> __host__ cudaError_t start_gather(Gather<char, Index> job, cudaStream_t stream)
{
    size_t low_bits = size_t(job.out) | size_t(job.in) | job.width;
    if (low_bits % sizeof(uint4) == 0)
        return start_units(job.template in_units_of<uint4>(), stream);
    if (low_bits % sizeof(unsigned) == 0)
        return start_units(job.template in_units_of<unsigned>(), stream);
    return start_units(job, stream);
}
#else
template <typename Index> __host__ cudaError_t start_gather(Gather<char, Index> job, cudaStream_t stream)
{
    auto kernel = job.width == 4    ? gather_bytes<4, Index>
                  : job.width == 8  ? gather_bytes<8, Index>
                  : job.width == 16 ? gather_bytes<16, Index>
                                    : gather_bytes<0, Index>;
    size_t block_rows = min(size_t(1024), (1 << 16) / (job.width + 1) + 1);
    return launch_gather(kernel, job, block_rows, block_rows, stream);
}
#endif

} // namespace details

// Sets row i of `out` to row index[i] of `in`, for i below `count`. `in` has `rows` rows of `width` elements, and all
// three arrays are on the device. It waits for the stream. If an index is out of range, its row is left as it was, the
// others are copied, and the result is cudaErrorInvalidValue.
template <typename T, typename Index>
__host__ cudaError_t gather(T *out, const T *in, const Index *index, size_t rows, size_t width, size_t count,
                            cudaStream_t stream = 0)
{
    static_assert(Index(0.5) == 0, "simt::gather needs an integer index type");
    if (count == 0)
        return cudaSuccess;
    if (!index || (width && (!out || !in || max(rows, count) > SIZE_MAX / sizeof(T) / width)))
        return cudaErrorInvalidValue;

    details::Gather<char, Index> job = {(char *)out, (const char *)in, index, rows, width * sizeof(T), count, nullptr};
    if (cudaError_t error = cudaMallocAsync(&job.failed, sizeof(int), stream))
        return error;
    int failed = 0;
    cudaError_t error = cudaMemsetAsync(job.failed, 0, sizeof(int), stream);
    if (!error)
        error = details::start_gather(job, stream);
    if (!error)
        error = cudaMemcpyAsync(&failed, job.failed, sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaFreeAsync(job.failed, stream);
    if (!error)
        error = cudaStreamSynchronize(stream);
    return !error && failed ? cudaErrorInvalidValue : error;
}

} // namespace simt
