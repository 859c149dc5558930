// nvcuda::wmma, the matrix products of tensor cores.
#pragma once
#define __CUDA_MMA_H__
#include <cuda_bf16.h>
#include <type_traits>

namespace nvcuda::wmma
{

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision
{
struct tf32;
}

// Rounds to ten bits of mantissa, with ties away from zero.
__device__ inline float __float_to_tf32(float x)
{
    return x != x ? x : __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu);
}

} // namespace nvcuda::wmma

#ifdef __SIMT_TARGET_CUDA__
#include <simt/device/wmma_gpu.h>
#else
#include <simt/device/wmma_cpu.h>
#endif

namespace nvcuda::wmma
{

template <class Fragment>
__device__ void fill_fragment(Fragment &matrix, const typename Fragment::storage_element_type &value)
{
    for (int i = 0; i < Fragment::num_elements; i++)
        matrix.x[i] = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &matrix,
                                 const typename fragment<Use, M, N, K, T, Layout>::storage_element_type *from,
                                 unsigned stride)
{
    static_assert(!__is_same(Use, accumulator), "loading an accumulator takes a layout");
    load_matrix_sync(matrix, from, stride, __is_same(Layout, row_major) ? mem_row_major : mem_col_major);
}

} // namespace nvcuda::wmma
