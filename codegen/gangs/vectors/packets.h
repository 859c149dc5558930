/* The types of gangs' vectors, and their masks. Emitted C defines SIMT_LANES and pastes this folder's files, in the
 * order that gangs.c gives. A packet has that many 32-bit lanes; 64-bit values take two vectors, and narrower ones are
 * kept extended. A mask holds 0 or -1 in each lane. What stands under SIMT_AVX2 also has a portable form. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_PACKETS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_PACKETS_H

#if defined __AVX2__ && defined __FMA__ && defined __F16C__ && SIMT_LANES == 8
#define SIMT_AVX2 1
#endif

#if defined SIMT_AVX2 && defined __AVX512VL__ && defined __AVX512DQ__
#define SIMT_AVX512 1 /* for its masked accesses and scatters; packets stay as wide */
#define simt_mask_register(mask) __builtin_ia32_cvtd2mask256(mask)
#endif

#define SIMT_HALF (SIMT_LANES / 2)
#define SIMT_ALL ((1U << SIMT_LANES) - 1)
#define SIMT_INLINE static inline __attribute__((always_inline))
#define SIMT_OUTLINE static __attribute__((noinline, unused))
#define SIMT_EACH(lane, bits) \
    for (unsigned left_ = (bits), lane; left_ && (lane = __builtin_ctz(left_), 1); left_ &= left_ - 1)

/* The lanes of each half of a packet, and f(lane) for each. */
#if SIMT_LANES == 4
#define SIMT_LOW(f) f(0), f(1)
#define SIMT_HIGH(f) f(2), f(3)
#else
#define SIMT_LOW(f) f(0), f(1), f(2), f(3)
#define SIMT_HIGH(f) f(4), f(5), f(6), f(7)
#endif
#define SIMT_BOTH(f) SIMT_LOW(f), SIMT_HIGH(f)
#define SIMT_SAME(lane) (lane)
#define SIMT_EVEN(lane) (2 * (lane))
#define SIMT_PAIR(lane) ((lane) / 2)
#define SIMT_UPPER_PAIR(lane) (SIMT_HALF + (lane) / 2)
#define SIMT_BIT(lane) (1 << (lane))
#define SIMT_X(lane) x

/* NAME is the vector, and NAME_at the same at any address. */
#define SIMT_VECTOR(name, element, lanes) \
    typedef element name __attribute__((vector_size(sizeof(element) * (lanes)))); \
    typedef element name##_at __attribute__((vector_size(sizeof(element) * (lanes)), aligned(1)));
#define SIMT_REGISTER(name, element, lanes, each) \
    SIMT_VECTOR(name, element, lanes) \
    SIMT_INLINE name name##_splat(element x) \
    { \
        return (name){each(SIMT_X)}; \
    }

SIMT_REGISTER(simt_i32, int, SIMT_LANES, SIMT_BOTH)
SIMT_REGISTER(simt_u32, unsigned, SIMT_LANES, SIMT_BOTH)
SIMT_REGISTER(simt_f32, float, SIMT_LANES, SIMT_BOTH)
SIMT_REGISTER(simt_i64, long long, SIMT_HALF, SIMT_LOW)
SIMT_REGISTER(simt_u64, unsigned long long, SIMT_HALF, SIMT_LOW)
SIMT_REGISTER(simt_f64, double, SIMT_HALF, SIMT_LOW)
SIMT_VECTOR(simt_i32_half, int, SIMT_HALF)
SIMT_VECTOR(simt_u32_half, unsigned, SIMT_HALF)
SIMT_VECTOR(simt_f32_half, float, SIMT_HALF)
SIMT_VECTOR(simt_packet_bytes, char, 4 * SIMT_LANES)
SIMT_VECTOR(simt_u8, unsigned char, SIMT_LANES)
SIMT_VECTOR(simt_i16, short, SIMT_LANES)
SIMT_VECTOR(simt_u16, unsigned short, SIMT_LANES)

typedef unsigned char simt_unit8;
typedef unsigned short simt_unit16 __attribute__((aligned(1)));
typedef int simt_unit32 __attribute__((aligned(1)));
typedef long long simt_unit64 __attribute__((aligned(1)));

#define SIMT_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define simt_iota ((simt_i32){SIMT_BOTH(SIMT_SAME)})
/* gcc 12 may crash, or lose a value, when it sees through half of a vector whose lanes changed their sign. */
#if defined SIMT_AVX2 && !defined __clang__ && __GNUC__ < 13
#define SIMT_HALF_OF(v) __typeof__(__builtin_shufflevector(v, v, SIMT_LOW(SIMT_SAME)))
#define simt_low(v) ((SIMT_HALF_OF(v))__builtin_ia32_si_si256((simt_i32)(v)))
#define simt_high(v) ((SIMT_HALF_OF(v))__builtin_ia32_vextractf128_si256((simt_i32)(v), 1))
#else
#define simt_low(v) __builtin_shufflevector(v, v, SIMT_LOW(SIMT_SAME))
#define simt_high(v) __builtin_shufflevector(v, v, SIMT_HIGH(SIMT_SAME))
#endif
#define simt_concatenate(low, high) __builtin_shufflevector(low, high, SIMT_BOTH(SIMT_SAME))
#define simt_narrow(low, high) __builtin_shufflevector((simt_i32)(low), (simt_i32)(high), SIMT_BOTH(SIMT_EVEN))
#define simt_low_mask(m) ((simt_i64)__builtin_shufflevector(m, m, SIMT_BOTH(SIMT_PAIR)))
#define simt_high_mask(m) ((simt_i64)__builtin_shufflevector(m, m, SIMT_BOTH(SIMT_UPPER_PAIR)))

#define simt_all_on (~(simt_i32){0})
#define simt_all_off ((simt_i32){0})
#define simt_usually(condition) __builtin_expect(!!(condition), 1)
#define simt_rarely(condition) __builtin_expect(!!(condition), 0)

/* Masks */

SIMT_INLINE unsigned simt_bits(simt_i32 mask)
{
#ifdef SIMT_AVX2
    return __builtin_ia32_movmskps256((simt_f32)mask);
#elif defined __SSE2__ && SIMT_LANES == 4
    return __builtin_ia32_movmskps((simt_f32)mask);
#else
    simt_i32 weights = mask & (simt_i32){SIMT_BOTH(SIMT_BIT)};
    unsigned bits = 0;
    for (int lane = 0; lane < SIMT_LANES; lane++)
        bits |= weights[lane];
    return bits;
#endif
}

/* Gives the bits of either vector, of any type. */
#ifdef SIMT_AVX2
#define simt_pick(mask, on, off) \
    ((simt_i32)__builtin_ia32_blendvps256((simt_f32)(off), (simt_f32)(on), (simt_f32)(mask)))
#else
#define simt_pick(mask, on, off) simt_pick_bits((simt_i32)(mask), (simt_i32)(on), (simt_i32)(off))

SIMT_INLINE simt_i32 simt_pick_bits(simt_i32 mask, simt_i32 on, simt_i32 off)
{
    return (on & mask) | (off & ~mask);
}
#endif

/* Lane index[l] of `v`, counted modulo the packet's lanes. */
SIMT_INLINE simt_i32 simt_permute_words(simt_i32 v, simt_i32 index)
{
#ifdef SIMT_AVX2
    return __builtin_ia32_permvarsi256(v, index);
#else
#define SIMT_PERMUTED(lane) v[index[lane] & (SIMT_LANES - 1)]
    return (simt_i32){SIMT_BOTH(SIMT_PERMUTED)};
#endif
}

#define simt_permute(v, index) simt_permute_words((simt_i32)(v), (simt_i32)(index))

#endif
