/* Integer arithmetic that C has no vector operator for. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_INTEGERS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_INTEGERS_H

/* Divisors are positive ints. Quotients of 32-bit numbers are exact in double precision, and so are
 * products with a reciprocal that is slightly too large. */

#define SIMT_DIVISION(type) \
    SIMT_INLINE type type##_whole(simt_f64 low, simt_f64 high, type dividend, simt_i32 is_by_one) \
    { \
        simt_i32 quotient = simt_f64_whole(low, high); \
        return (__typeof__(dividend[0]))-1 < 0 ? (type)quotient : (type)simt_pick(is_by_one, dividend, quotient); \
    } \
    SIMT_INLINE type type##_divide(type a, simt_i32 b) \
    { \
        return type##_whole(type##_to_f64(simt_low(a)) / simt_i32_to_f64(simt_low(b)), \
                            type##_to_f64(simt_high(a)) / simt_i32_to_f64(simt_high(b)), a, b == 1); \
    } \
    SIMT_INLINE type type##_divide_all(type a, int b) \
    { \
        double reciprocal = (1 + 0x1p-40) / b; \
        return type##_whole(type##_to_f64(simt_low(a)) * reciprocal, type##_to_f64(simt_high(a)) * reciprocal, a, \
                            simt_i32_splat(b) == 1); \
    }

SIMT_DIVISION(simt_i32)
SIMT_DIVISION(simt_u32)

/* Counts of bits. Those for 64 bits take both halves of a packet. */

#define SIMT_ODD(lane) (2 * (lane) + 1)
#define simt_upper_words(low, high) __builtin_shufflevector((simt_i32)(low), (simt_i32)(high), SIMT_BOTH(SIMT_ODD))

SIMT_INLINE simt_u32 simt_u32_popcount(simt_u32 v)
{
#if defined SIMT_AVX512 && defined __AVX512VPOPCNTDQ__ && !defined __clang__
    return (simt_u32)__builtin_ia32_vpopcountd_v8si((simt_i32)v);
#else
    v -= v >> 1 & 0x55555555;
    v = (v & 0x33333333) + (v >> 2 & 0x33333333);
    return ((v + (v >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
#endif
}

SIMT_INLINE simt_u32 simt_u64_popcount(simt_u64 low, simt_u64 high)
{
    return simt_u32_popcount((simt_u32)simt_narrow(low, high)) +
           simt_u32_popcount((simt_u32)simt_upper_words(low, high));
}

/* From the exponent of a float, which cannot round up once the second bit is cleared. */
SIMT_INLINE simt_i32 simt_u32_leading_zeros(simt_u32 v)
{
    simt_i32 zeros = 158 - ((simt_i32)simt_i32_to_f32((simt_i32)(v & ~(v >> 1))) >> 23);
    return simt_pick(v == 0, simt_i32_splat(32), zeros & ((simt_i32)v >= 0));
}

SIMT_INLINE simt_i32 simt_u64_leading_zeros(simt_u64 low, simt_u64 high)
{
    simt_u32 upper = (simt_u32)simt_upper_words(low, high);
    return simt_u32_leading_zeros((simt_u32)simt_pick(upper == 0, simt_narrow(low, high), upper)) + ((upper == 0) & 32);
}

SIMT_INLINE simt_u32 simt_u32_reverse_bits(simt_u32 v)
{
    v = (v >> 1 & 0x55555555) | (v & 0x55555555) << 1;
    v = (v >> 2 & 0x33333333) | (v & 0x33333333) << 2;
    v = (v >> 4 & 0x0f0f0f0f) | (v & 0x0f0f0f0f) << 4;
    v = (v >> 8 & 0x00ff00ff) | (v & 0x00ff00ff) << 8;
    return v >> 16 | v << 16;
}

#ifdef SIMT_AVX2
#define simt_even_products(a, b) ((simt_u64)__builtin_ia32_pmuludq256((simt_i32)(a), (simt_i32)(b)))
#else
#define simt_even_products(a, b) (((simt_u64)(a)&0xffffffff) * ((simt_u64)(b)&0xffffffff))
#endif

SIMT_INLINE simt_u32 simt_u32_multiply_high(simt_u32 a, simt_u32 b)
{
    simt_u64 even = simt_even_products(a, b), odd = simt_even_products((simt_u64)a >> 32, (simt_u64)b >> 32);
    return (simt_u32)(even >> 32 | odd >> 32 << 32);
}

SIMT_INLINE simt_i32 simt_i32_multiply_high(simt_i32 a, simt_i32 b)
{
    return (simt_i32)simt_u32_multiply_high((simt_u32)a, (simt_u32)b) - (a >> 31 & b) - (b >> 31 & a);
}

#endif
