// wmma on a CPU, for <mma.h>.
//
// An accumulator is cut into tiles of 8 x 8, and a lane holds two neighbours in one row of each. For 16 x 16 that is a
// GPU's own layout, on which some programs count. Of A and B, a lane holds all the rows and columns that its results
// need, so a product moves nothing between lanes.
#pragma once

namespace nvcuda::wmma
{

// The i-th of this lane's rows and columns of an accumulator.
__device__ inline unsigned __own_row(int i) { return 8 * i + __simt_lane() / 4; }
__device__ inline unsigned __own_column(int i) { return 8 * (i / 2) + __simt_lane() % 4 * 2 + i % 2; }

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    using element_type = T;
    using storage_element_type = std::conditional_t<__is_same(T, precision::tf32), float, T>;
    static constexpr int num_elements = __is_same(Use, matrix_a)   ? M / 8 * K
                                        : __is_same(Use, matrix_b) ? N / 4 * K
                                                                   : M * N / 32;
    static constexpr int num_storage_elements = num_elements;
    storage_element_type x[num_elements];

    // Where x[i] is in memory.
    __device__ static size_t __offset(int i, unsigned stride, bool by_rows)
    {
        size_t row, column;
        if constexpr (__is_same(Use, matrix_a))
            row = __own_row(i / K), column = i % K;
        else if constexpr (__is_same(Use, matrix_b))
            row = i % K, column = __own_column(i / K);
        else
            row = __own_row(i / 2 % (M / 8)), column = __own_column(i / (M / 4) * 2 + i % 2);
        return by_rows ? row * stride + column : column * stride + row;
    }
};

template <class Fragment>
__device__ void load_matrix_sync(Fragment &matrix, const typename Fragment::storage_element_type *from, unsigned stride,
                                 layout_t layout)
{
    __syncwarp();
    for (int i = 0; i < Fragment::num_elements; i++)
        matrix.x[i] = from[Fragment::__offset(i, stride, layout == mem_row_major)];
    __syncwarp();
}

template <int M, int N, int K, class T>
__device__ void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &matrix, unsigned stride,
                                  layout_t layout)
{
    __syncwarp();
    for (int i = 0; i < M * N / 32; i++)
        to[matrix.__offset(i, stride, layout == mem_row_major)] = matrix.x[i];
    __syncwarp();
}

// An operand, in a type that holds its products exactly. A tensor core ignores the bits that tf32 lacks.
template <class T> __device__ auto __widen(T x)
{
    if constexpr (__is_same(T, float))
        return __uint_as_float(__float_as_uint(x) & ~0x1fffu);
    else if constexpr (__is_class(T))
        return float(x);
    else
        return +x;
}

// c plus the dot product of K elements.
template <int K, class Wide, class T> __device__ Wide __dot(const Wide *a, const Wide *b, T c, bool saturate)
{
    if constexpr (__is_same(Wide, double)) {
        for (int k = 0; k < K; k++)
            c = fma(a[k], b[k], c);
        return c;
    } else {
        Wide sum = 0;
        for (int k = 0; k < K; k++)
            sum += a[k] * b[k];
        if constexpr (__is_same(Wide, int))
            return saturate ? min(max((long)sum + c, (long)INT_MIN), (long)INT_MAX) : sum + c;
        else
            return sum + float(c);
    }
}

// d = a * b + c
template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
__device__ void mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b, const fragment<accumulator, M, N, K, C> &c,
                         bool saturate = false)
{
    decltype(__widen(a.x[0])) rows[M / 8 * K], columns[N / 4 * K];
    for (int i = 0; i < M / 8 * K; i++)
        rows[i] = __widen(a.x[i]);
    for (int i = 0; i < N / 4 * K; i++)
        columns[i] = __widen(b.x[i]);
    for (int i = 0; i < M * N / 32; i++)
        d.x[i] = __dot<K>(rows + i / 2 % (M / 8) * K, columns + (i / (M / 4) * 2 + i % 2) * K, c.x[i], saturate);
}

} // namespace nvcuda::wmma
