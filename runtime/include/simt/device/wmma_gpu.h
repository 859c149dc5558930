// wmma on a GPU's tensor cores, for <mma.h>. NVRTC has a built-in for each operation, shape and type, which takes
// registers as an array of words, and layouts as constants.
#pragma once

namespace nvcuda::wmma
{

template <class Use, int M, int N, int K, class T, class Layout = void> struct alignas(8) fragment {
    using element_type = T;
    using storage_element_type = std::conditional_t<__is_same(T, precision::tf32), float, T>;
    static constexpr int num_elements = __is_same(Use, accumulator) ? M * N / 32
                                        : __is_same(T, half)        ? 16
                                        : __is_same(Use, matrix_a)  ? M * K / 32
                                                                    : K * N / 32;
    static constexpr int num_storage_elements = num_elements;
    storage_element_type x[num_elements];
};

// They choose among the overloads below.
template <class Use, int M, int N, int K, class T> struct __matrix {
};
template <int M, int N, int K, class T, class D, class C> struct __product {
};

#define __SIMT_BUILT_IN(name, ...) \
    [[simt_native(#name)]] __device__ inline void name(__VA_ARGS__) { __syncwarp(); }

#define __SIMT_MOVE(direction, name, Word, ...) \
    __SIMT_BUILT_IN(name, Word *, const Word *, unsigned, int) \
    template <int ByColumns> \
    __device__ void direction(__matrix<__VA_ARGS__>, void *to, const void *from, unsigned stride) \
    { \
        name((Word *)to, (const Word *)from, stride, ByColumns); \
    }

#define __SIMT_MULTIPLY(name, Word, DWord, CWord, ...) \
    __SIMT_BUILT_IN(name, DWord *, const Word *, const Word *, const CWord *, int, int) \
    template <int Layouts, int Saturates> \
    __device__ void __multiply(__product<__VA_ARGS__>, void *d, const void *a, const void *b, const void *c) \
    { \
        name((DWord *)d, (const Word *)a, (const Word *)b, (const CWord *)c, Layouts, Saturates); \
    }

#define __SIMT_OPERANDS(prefix, suffix, Word, ...) \
    __SIMT_MOVE(__load, prefix##_ld_a##suffix, Word, matrix_a, __VA_ARGS__) \
    __SIMT_MOVE(__load, prefix##_ld_b##suffix, Word, matrix_b, __VA_ARGS__)

#define __SIMT_SUMS(load, store, Word, ...) \
    __SIMT_MOVE(__load, load, Word, accumulator, __VA_ARGS__) \
    __SIMT_MOVE(__store, store, Word, accumulator, __VA_ARGS__)

#define __SIMT_SHAPE(shape, ...) \
    __SIMT_OPERANDS(__hmma_##shape, , int, __VA_ARGS__, half) \
    __SIMT_OPERANDS(__mma_bf16_##shape, , int, __VA_ARGS__, nv_bfloat16) \
    __SIMT_OPERANDS(__imma_##shape, _s8, int, __VA_ARGS__, signed char) \
    __SIMT_OPERANDS(__imma_##shape, _u8, int, __VA_ARGS__, unsigned char) \
    __SIMT_SUMS(__hmma_##shape##_ld_c_f16, __hmma_##shape##_st_c_f16, int, __VA_ARGS__, half) \
    __SIMT_SUMS(__hmma_##shape##_ld_c_f32, __hmma_##shape##_st_c_f32, float, __VA_ARGS__, float) \
    __SIMT_SUMS(__imma_##shape##_ld_c, __imma_##shape##_st_c_i32, int, __VA_ARGS__, int) \
    __SIMT_MULTIPLY(__hmma_##shape##_mma_f16f16, int, int, int, __VA_ARGS__, half, half, half) \
    __SIMT_MULTIPLY(__hmma_##shape##_mma_f16f32, int, int, float, __VA_ARGS__, half, half, float) \
    __SIMT_MULTIPLY(__hmma_##shape##_mma_f32f16, int, float, int, __VA_ARGS__, half, float, half) \
    __SIMT_MULTIPLY(__hmma_##shape##_mma_f32f32, int, float, float, __VA_ARGS__, half, float, float) \
    __SIMT_MULTIPLY(__mma_bf16_##shape##_mma_f32, int, float, float, __VA_ARGS__, nv_bfloat16, float, float) \
    __SIMT_MULTIPLY(__imma_##shape##_mma_s8, int, int, int, __VA_ARGS__, signed char, int, int) \
    __SIMT_MULTIPLY(__imma_##shape##_mma_u8, int, int, int, __VA_ARGS__, unsigned char, int, int)

__SIMT_SHAPE(m16n16k16, 16, 16, 16)
__SIMT_SHAPE(m32n8k16, 32, 8, 16)
__SIMT_SHAPE(m8n32k16, 8, 32, 16)

__SIMT_OPERANDS(__mma_tf32_m16n16k8, , int, 16, 16, 8, precision::tf32)
__SIMT_SUMS(__mma_tf32_m16n16k8_ld_c, __mma_m16n16k8_st_c_f32, float, 16, 16, 8, float)
__SIMT_MULTIPLY(__mma_tf32_m16n16k8_mma_f32, int, float, float, 16, 16, 8, precision::tf32, float, float)

__SIMT_OPERANDS(__dmma_m8n8k4, , double, 8, 8, 4, double)
__SIMT_SUMS(__dmma_m8n8k4_ld_c, __dmma_m8n8k4_st_c_f64, double, 8, 8, 4, double)
__SIMT_MULTIPLY(__dmma_m8n8k4_mma_f64, double, double, double, 8, 8, 4, double, double, double)

#undef __SIMT_BUILT_IN
#undef __SIMT_MOVE
#undef __SIMT_MULTIPLY
#undef __SIMT_OPERANDS
#undef __SIMT_SUMS
#undef __SIMT_SHAPE

template <class Use, int M, int N, int K, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &matrix,
                                 const typename fragment<Use, M, N, K, T, Layout>::storage_element_type *from,
                                 unsigned stride, layout_t layout)
{
    if (layout == mem_row_major)
        __load<0>(__matrix<Use, M, N, K, T>(), matrix.x, from, stride);
    else
        __load<1>(__matrix<Use, M, N, K, T>(), matrix.x, from, stride);
}

template <int M, int N, int K, class T>
__device__ void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &matrix, unsigned stride,
                                  layout_t layout)
{
    if (layout == mem_row_major)
        __store<0>(__matrix<accumulator, M, N, K, T>(), to, matrix.x, stride);
    else
        __store<1>(__matrix<accumulator, M, N, K, T>(), to, matrix.x, stride);
}

// d = a * b + c
template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
__device__ void mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b, const fragment<accumulator, M, N, K, C> &c,
                         bool saturate = false)
{
    constexpr int layouts = 2 * __is_same(LayoutA, col_major) + __is_same(LayoutB, col_major);
    if (saturate)
        __multiply<layouts, __is_same(D, int)>(__product<M, N, K, T, D, C>(), d.x, a.x, b.x, c.x);
    else
        __multiply<layouts, 0>(__product<M, N, K, T, D, C>(), d.x, a.x, b.x, c.x);
}

} // namespace nvcuda::wmma
