/* The vector operations of emitted C, which it pastes after defining SIMT_LANES. A packet has that many 32-bit lanes;
 * 64-bit values take two vectors, and narrower ones are kept extended. A mask holds 0 or -1 in each lane. Only the
 * functions under SIMT_AVX2 depend on the CPU, and each has a portable form. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_H

#ifndef SIMT_LANES
#define SIMT_LANES 8
#endif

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

/* Conversions. Those called `whole` are only for values that fit. */

#define simt_extend(v, bits) ((simt_i32)(v) << (32 - (bits)) >> (32 - (bits)))
#define simt_truncate(v, bits) ((v) & ((1 << (bits)) - 1))
#define simt_i32_to_f32(v) __builtin_convertvector(v, simt_f32)
#define simt_f32_whole(v) __builtin_convertvector(v, simt_i32)
#define simt_f64_to_f32(low, high) \
    simt_concatenate(__builtin_convertvector(low, simt_f32_half), __builtin_convertvector(high, simt_f32_half))
#define simt_f64_whole(low, high) \
    simt_concatenate(__builtin_convertvector(low, simt_i32_half), __builtin_convertvector(high, simt_i32_half))
#define simt_u32_to_f64(half) (simt_i32_to_f64((simt_i32_half)((half) ^ 0x80000000)) + 0x1p31)

SIMT_INLINE simt_f32 simt_u32_to_f32(simt_u32 v)
{
    return simt_i32_to_f32((simt_i32)(v >> 16)) * 0x1p16F + simt_i32_to_f32((simt_i32)(v & 0xffff));
}

/* Each half is put in the low bits of a double, and only their sum rounds. */
#define SIMT_ROUNDED(v, bias) \
    (((simt_f64)((v) >> 32 | 0x4530000000000000) - (0x1.00000001p84 + (bias))) + \
     (simt_f64)(((v)&0xffffffff) | 0x4330000000000000))

SIMT_INLINE simt_f64 simt_u64_rounded(simt_u64 v)
{
    return SIMT_ROUNDED(v, 0);
}

SIMT_INLINE simt_f64 simt_i64_rounded(simt_i64 v)
{
    return SIMT_ROUNDED(((simt_u64)v ^ 1UL << 63), 0x1p63);
}

SIMT_INLINE simt_i32 simt_i32_saturate(simt_f32 x)
{
    simt_i32 fits = (simt_f32)((simt_i32)x & 0x7fffffff) < 0x1p31F;
    return simt_pick(fits, simt_f32_whole(x), (((simt_i32)x >> 31) ^ 0x7fffffff) & (x == x));
}

SIMT_INLINE simt_i32 simt_u32_saturate(simt_f32 x)
{
    simt_i32 whole = simt_pick(x < 0x1p31F, simt_f32_whole(x), (simt_i32)x << 8 | (-0x7fffffff - 1));
    return (whole | (x >= 0x1p32F)) & (x > 0);
}

/* gcc does not find the instruction for these. */
#if defined SIMT_AVX2 && !defined __clang__
typedef char simt_bytes __attribute__((vector_size(16)));
typedef long long simt_longs __attribute__((vector_size(16)));
#define simt_widen_i32(half) __builtin_ia32_pmovsxdq256(half)
#define simt_widen_u32(half) __builtin_ia32_pmovzxdq256((simt_i32_half)(half))
#define simt_i32_to_f64(half) __builtin_ia32_cvtdq2pd256(half)
#define simt_f32_to_f64(half) __builtin_ia32_cvtps2pd256(half)
#define simt_load8(p) __builtin_ia32_pmovzxbd256((simt_bytes)(simt_longs){*(const simt_unit64 *)(p)})
#define simt_load16(p) __builtin_ia32_pmovzxwd256(*(const simt_i16_at *)(p))

SIMT_INLINE void simt_store8(void *p, simt_i32 v)
{
    simt_i32 packed =
        (simt_i32)__builtin_ia32_pshufb256((simt_packet_bytes)v, (simt_packet_bytes)simt_i32_splat(0x0c080400));
    *(simt_unit64 *)p = ((simt_i64)__builtin_shufflevector(packed, packed, 0, 4, 0, 4, 0, 4, 0, 4))[0];
}
#else
#define simt_widen_i32(half) __builtin_convertvector(half, simt_i64)
#define simt_widen_u32(half) __builtin_convertvector((simt_u32_half)(half), simt_i64)
#define simt_i32_to_f64(half) __builtin_convertvector(half, simt_f64)
#define simt_f32_to_f64(half) __builtin_convertvector(half, simt_f64)
#define simt_load8(p) __builtin_convertvector(*(const simt_u8_at *)(p), simt_i32)
#define simt_load16(p) __builtin_convertvector(*(const simt_u16_at *)(p), simt_i32)
#define simt_store8(p, v) (*(simt_u8_at *)(p) = __builtin_convertvector(v, simt_u8))
#endif

SIMT_INLINE simt_i16 simt_pack16(simt_i32 v)
{
#if defined SIMT_AVX2 && !defined SIMT_AVX512
    v &= 0xffff;
    return __builtin_ia32_packusdw128(simt_low(v), simt_high(v));
#else
    return __builtin_convertvector(v, simt_i16);
#endif
}

/* Neighbouring elements. A function for 64 bits takes half a packet, with the mask of that half. */

#define simt_load32(p) (*(const simt_i32_at *)(p))
#define simt_load64(p) (*(const simt_i64_at *)(p))
#define simt_store16(p, v) (*(simt_u16_at *)(p) = (simt_u16)simt_pack16(v))
#define simt_store32(p, v) (*(simt_i32_at *)(p) = (v))
#define simt_store64(p, v) (*(simt_i64_at *)(p) = (v))

static const simt_i32 simt_nothing __attribute__((unused));

/* If so, all of it can be read when any of it can. */
#define simt_in_one_page(p, bytes) ((unsigned long)(p) % 4096 <= 4096 - (bytes))

#define SIMT_LOAD_SOME(size) \
    SIMT_OUTLINE simt_i32 simt_load_lanes##size(const void *p, simt_i32 mask) \
    { \
        simt_i32 v = {0}; \
        SIMT_EACH(lane, simt_bits(mask)) v[lane] = ((const simt_unit##size *)p)[lane]; \
        return v; \
    } \
    SIMT_INLINE simt_i32 simt_load_some##size(const void *p, simt_i32 mask) \
    { \
        if (simt_rarely(!simt_in_one_page(p, SIMT_LANES * (size) / 8))) \
            return simt_load_lanes##size(p, mask); \
        return simt_load##size(simt_bits(mask) ? p : &simt_nothing); \
    }
#define SIMT_STORE_SOME(size) \
    SIMT_INLINE void simt_store_some##size(void *p, simt_i32 v, simt_i32 mask) \
    { \
        if (simt_bits(mask) == SIMT_ALL) \
            simt_store##size(p, v); \
        else \
            SIMT_EACH(lane, simt_bits(mask))((simt_unit##size *)p)[lane] = v[lane]; \
    }

SIMT_LOAD_SOME(8)
SIMT_LOAD_SOME(16)
#ifdef SIMT_AVX512
#define simt_load_some32(p, mask) \
    __builtin_ia32_loaddqusi256_mask((const void *)(p), simt_all_off, simt_mask_register(mask))
#elif defined SIMT_AVX2
#define simt_load_some32(p, mask) ((simt_i32)__builtin_ia32_maskloadps256((const simt_f32 *)(p), mask))
#else
SIMT_LOAD_SOME(32)
#endif

#ifdef SIMT_AVX512
#define simt_store_some8(p, v, mask) __builtin_ia32_pmovdb256mem_mask((void *)(p), v, simt_mask_register(mask))
#define simt_store_some16(p, v, mask) __builtin_ia32_pmovdw256mem_mask((void *)(p), v, simt_mask_register(mask))
#define simt_store_some32(p, v, mask) __builtin_ia32_storedqusi256_mask((void *)(p), v, simt_mask_register(mask))
#elif defined SIMT_AVX2
SIMT_STORE_SOME(8)
SIMT_STORE_SOME(16)

/* Some CPUs take twenty cycles over a masked store. */
SIMT_INLINE void simt_store_some32(void *p, simt_i32 v, simt_i32 mask)
{
    if (simt_bits(mask) == SIMT_ALL)
        simt_store32(p, v);
    else if (simt_bits(mask))
        __builtin_ia32_maskstoreps256((simt_f32 *)p, mask, (simt_f32)v);
}
#else
SIMT_STORE_SOME(8)
SIMT_STORE_SOME(16)
SIMT_STORE_SOME(32)
#endif

#define simt_load_some64(p, mask) ((simt_i64)simt_load_some32(p, (simt_i32)(mask)))
#define simt_store_some64(p, v, mask) simt_store_some32(p, (simt_i32)(v), (simt_i32)(mask))

/* For memory that no other OS thread touches, with room at both ends. */
SIMT_INLINE void simt_store_own32(void *p, simt_i32 v, simt_i32 mask)
{
    if (simt_bits(mask))
        simt_store32(p, simt_pick(mask, v, simt_load32(p)));
}

SIMT_INLINE simt_i32 simt_load_own32(const void *p, simt_i32 mask)
{
    return simt_bits(mask) ? simt_load32(p) : mask;
}

#define simt_load_own64(p, mask) ((simt_i64)simt_load_own32(p, (simt_i32)(mask)))
#define simt_store_own64(p, v, mask) simt_store_own32(p, (simt_i32)(v), (simt_i32)(mask))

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

/* Scattered elements: at base + index * scale, or at addresses in the two halves of a packet. */

#define SIMT_SCATTERED(size) \
    SIMT_INLINE simt_i32 simt_gather_lanes##size(const void *base, simt_i32 index, long scale, simt_i32 mask) \
    { \
        simt_i32 v = {0}; \
        if (simt_bits(mask) == SIMT_ALL) { \
            SIMT_BOTH(SIMT_READ##size); \
            return v; \
        } \
        SIMT_EACH(lane, simt_bits(mask)) v[lane] = SIMT_AT(size, lane); \
        return v; \
    } \
    SIMT_INLINE void simt_scatter_lanes##size(void *base, simt_i32 index, long scale, simt_i32 v, simt_i32 mask) \
    { \
        if (simt_bits(mask) == SIMT_ALL) \
            SIMT_BOTH(SIMT_WRITE##size); \
        else \
            SIMT_EACH(lane, simt_bits(mask)) SIMT_WRITE##size(lane); \
    } \
    SIMT_OUTLINE simt_i32 simt_fetch_lanes##size(simt_u64 low, simt_u64 high, simt_i32 mask) \
    { \
        union { \
            simt_u64 halves[2]; \
            simt_unit##size *lanes[SIMT_LANES]; \
        } at = {{low, high}}; \
        simt_i32 v = {0}; \
        SIMT_EACH(lane, simt_bits(mask)) v[lane] = *at.lanes[lane]; \
        return v; \
    } \
    SIMT_INLINE void simt_put##size(simt_u64 low, simt_u64 high, simt_i32 v, simt_i32 mask) \
    { \
        union { \
            simt_u64 halves[2]; \
            simt_unit##size *lanes[SIMT_LANES]; \
        } at = {{low, high}}; \
        SIMT_EACH(lane, simt_bits(mask)) * at.lanes[lane] = v[lane]; \
    } \
    /* Indices made by arithmetic often turn out to be neighbours, or close after the first. */ \
    SIMT_INLINE simt_i32 simt_gather_near##size(const void *base, simt_i32 index, simt_i32 mask) \
    { \
        const simt_unit##size *first = (const simt_unit##size *)base + index[0]; \
        simt_i32 distance = index - index[0]; \
        if (!simt_bits((distance != simt_iota) & mask)) \
            return simt_load_some##size(first, mask); \
        if (mask[0] && !simt_bits(((distance & -SIMT_LANES) != 0) & mask) && \
            simt_in_one_page(first, SIMT_LANES * (size) / 8)) \
            return simt_permute(simt_load##size(first), distance); \
        return simt_gather##size(base, index, size / 8, mask); \
    } \
    SIMT_INLINE void simt_scatter_near##size(void *base, simt_i32 index, simt_i32 v, simt_i32 mask) \
    { \
        if (!simt_bits((index != index[0] + simt_iota) & mask)) \
            simt_store_some##size((simt_unit##size *)base + index[0], v, mask); \
        else \
            simt_scatter##size(base, index, size / 8, v, mask); \
    }

#define SIMT_AT(size, lane) (*(simt_unit##size *)((char *)base + index[lane] * scale))
/* gcc would build a vector of scalars in memory, and stall on loading it. */
#ifdef SIMT_AVX2
#define SIMT_INSERT(lane, floats) v = (simt_i32)__builtin_ia32_blendps256((simt_f32)v, floats, 1 << (lane))
#define SIMT_READ8(lane) SIMT_INSERT(lane, (simt_f32)simt_i32_splat(SIMT_AT(8, lane)))
#define SIMT_READ16(lane) SIMT_INSERT(lane, (simt_f32)simt_i32_splat(SIMT_AT(16, lane)))
#define SIMT_READ32(lane) SIMT_INSERT(lane, simt_f32_splat(*(const float *)&SIMT_AT(32, lane)))
#else
#define SIMT_READ8(lane) v[lane] = SIMT_AT(8, lane)
#define SIMT_READ16(lane) v[lane] = SIMT_AT(16, lane)
#define SIMT_READ32(lane) v[lane] = SIMT_AT(32, lane)
#endif
#define SIMT_WRITE8(lane) SIMT_AT(8, lane) = v[lane]
#define SIMT_WRITE16(lane) SIMT_AT(16, lane) = v[lane]
#define SIMT_WRITE32(lane) SIMT_AT(32, lane) = v[lane]

#define simt_fetch8 simt_fetch_lanes8
#define simt_fetch16 simt_fetch_lanes16
#define simt_scatter8 simt_scatter_lanes8
#define simt_scatter16 simt_scatter_lanes16

#ifdef SIMT_AVX512
#define simt_scatter32(base, index, scale, v, mask) \
    (simt_bits(mask) ? __builtin_ia32_scattersiv8si(base, simt_mask_register(mask), index, v, scale) : (void)0)
#else
#define simt_scatter32 simt_scatter_lanes32
#endif

#if defined SIMT_AVX2 && defined __clang__
#define simt_gather32(base, index, scale, mask) \
    __builtin_ia32_gatherd_d256((simt_i32){0}, (const int *)(base), index, mask, scale)
#define SIMT_FETCH_HALF(at, mask) __builtin_ia32_gatherq_d256((simt_i32_half){0}, 0, (simt_i64)(at), mask, 1)
#define simt_fetch64(at, mask) __builtin_ia32_gatherq_q256((simt_i64){0}, 0, (simt_i64)(at), mask, 1)
#elif defined SIMT_AVX2
#define simt_gather32(base, index, scale, mask) \
    __builtin_ia32_gathersiv8si((simt_i32){0}, (const int *)(base), index, mask, scale)
#define SIMT_FETCH_HALF(at, mask) __builtin_ia32_gatherdiv4si256((simt_i32_half){0}, 0, (simt_i64)(at), mask, 1)
#define simt_fetch64(at, mask) __builtin_ia32_gatherdiv4di((simt_i64){0}, 0, (simt_i64)(at), mask, 1)
#else
#define simt_gather32 simt_gather_lanes32
#define simt_fetch32 simt_fetch_lanes32

SIMT_INLINE simt_i64 simt_fetch64(simt_u64 at, simt_i64 mask)
{
    simt_i64 v = {0};
    for (int lane = 0; lane < SIMT_HALF; lane++)
        if (mask[lane])
            v[lane] = *(const simt_unit64 *)at[lane];
    return v;
}
#endif

#ifdef SIMT_AVX2
SIMT_INLINE simt_i32 simt_fetch32(simt_u64 low, simt_u64 high, simt_i32 mask)
{
    return simt_concatenate(SIMT_FETCH_HALF(low, simt_low(mask)), SIMT_FETCH_HALF(high, simt_high(mask)));
}
#endif

#ifdef SIMT_AVX2
/* From the aligned words that hold them. `log` is that of the number of elements in a word. */
SIMT_INLINE simt_i32 simt_gather_narrow(const void *base, simt_i32 index, int log, simt_i32 mask)
{
    simt_i32 place = (index & ((1 << log) - 1)) + (int)((unsigned long)base % 4 >> (2 - log));
    simt_i32 words = simt_gather32((unsigned long)base & -4UL, (index >> log) + (place >> log), 4, mask);
    return simt_truncate(words >> (place << (5 - log) & 31), 32 >> log);
}

#define simt_gather8(base, index, scale, mask) \
    ((scale) == 1 ? simt_gather_narrow(base, index, 2, mask) : simt_gather_lanes8(base, index, scale, mask))
#define simt_gather16(base, index, scale, mask) \
    ((scale) == 2 && (unsigned long)(base) % 2 == 0 ? simt_gather_narrow(base, index, 1, mask) \
                                                    : simt_gather_lanes16(base, index, scale, mask))
#else
#define simt_gather8 simt_gather_lanes8
#define simt_gather16 simt_gather_lanes16
#endif

SIMT_SCATTERED(8)
SIMT_SCATTERED(16)
SIMT_SCATTERED(32)

#define SIMT_BACKWARDS(lane) (SIMT_LANES - 1 - (lane))

SIMT_INLINE void simt_store_reversed(char *first, simt_i32 v)
{
    simt_store32((int *)first - (SIMT_LANES - 1), __builtin_shufflevector(v, v, SIMT_BOTH(SIMT_BACKWARDS)));
}

SIMT_INLINE void simt_store_alternate(char *first, simt_i32 v)
{
#ifdef SIMT_AVX512
    simt_store_some32(first, (simt_i32)simt_low_mask(v), (simt_iota & 1) == 0);
    simt_store_some32(first + sizeof v, (simt_i32)simt_high_mask(v), (simt_iota & 1) == 0);
#else
    simt_scatter_lanes32(first, simt_iota, 8, v, simt_all_on);
#endif
}

SIMT_INLINE simt_u64 simt_lane_addresses(const void *base, simt_i32_half index, long scale)
{
    return (unsigned long)base + (simt_u64)simt_widen_i32(index) * scale;
}

#define simt_gather64(base, index, scale, mask) simt_fetch64(simt_lane_addresses(base, index, scale), mask)

#define simt_gather_near64(base, index, mask) simt_fetch_near64(simt_lane_addresses(base, index, 8), mask)
#define simt_scatter64(base, index, scale, v, mask) simt_put64(simt_lane_addresses(base, index, scale), v, mask)
#define simt_scatter_lanes64 simt_scatter64
#define simt_scatter_near64(base, index, v, mask) simt_put_near64(simt_lane_addresses(base, index, 8), v, mask)

SIMT_INLINE simt_i64 simt_gather_lanes64(const void *base, simt_i32_half index, long scale, simt_i64 mask)
{
    if (simt_bits((simt_i32)mask) != SIMT_ALL)
        return simt_gather64(base, index, scale, mask);
#define SIMT_READ64(lane) *(const double *)&SIMT_AT(64, lane)
    return (simt_i64)(simt_f64){SIMT_LOW(SIMT_READ64)};
}

SIMT_INLINE void simt_put64(simt_u64 at, simt_i64 v, simt_i64 mask)
{
    _Pragma("GCC unroll 8") for (int lane = 0; lane < SIMT_HALF; lane++) if (mask[lane]) * (simt_unit64 *)at[lane] =
        v[lane];
}

SIMT_INLINE int simt_are_neighbours(simt_u64 at, simt_i64 mask)
{
    return !simt_bits((simt_i32)((simt_i64)(at != at[0] + 8 * (simt_u64){SIMT_LOW(SIMT_SAME)}) & mask));
}

SIMT_INLINE simt_i64 simt_fetch_near64(simt_u64 at, simt_i64 mask)
{
    return simt_are_neighbours(at, mask) ? simt_load_some64((const void *)at[0], mask) : simt_fetch64(at, mask);
}

SIMT_INLINE void simt_put_near64(simt_u64 at, simt_i64 v, simt_i64 mask)
{
    if (simt_are_neighbours(at, mask))
        simt_store_some64((void *)at[0], v, mask);
    else
        simt_put64(at, v, mask);
}

SIMT_INLINE int simt_are_neighbours32(simt_u64 low, simt_u64 high, simt_i32 mask)
{
    simt_u64 expected = low[0] + 4 * (simt_u64){SIMT_LOW(SIMT_SAME)};
    return !simt_bits(simt_narrow(low != expected, high != expected + 4 * SIMT_HALF) & mask);
}

SIMT_INLINE simt_i32 simt_fetch_near32(simt_u64 low, simt_u64 high, simt_i32 mask)
{
    return simt_are_neighbours32(low, high, mask) ? simt_load_some32((const void *)low[0], mask)
                                                  : simt_fetch32(low, high, mask);
}

SIMT_INLINE void simt_put_near32(simt_u64 low, simt_u64 high, simt_i32 v, simt_i32 mask)
{
    if (simt_are_neighbours32(low, high, mask))
        simt_store_some32((void *)low[0], v, mask);
    else
        simt_put32(low, high, v, mask);
}

/* Four words at each lane's address, as four packets. */

SIMT_VECTOR(simt_quad, int, 4)

#define SIMT_UNPACK_LOW(lane) ((lane) / 4 * 4 + (lane) % 4 / 2 + (lane) % 2 * SIMT_LANES)
#define SIMT_UNPACK_HIGH(lane) (SIMT_UNPACK_LOW(lane) + 2)
#define SIMT_QUAD(lane) (*(simt_quad_at *)at[lane])

SIMT_INLINE simt_packet_bytes simt_two_quads(const char *low, const char *high)
{
    return (simt_packet_bytes)__builtin_shufflevector(*(const simt_quad_at *)low, *(const simt_quad_at *)high,
                                                      SIMT_BOTH(SIMT_SAME));
}

#define simt_shuffle_quads(low, high, ...) \
    ((simt_i32)__builtin_shufflevector(simt_two_quads(low, high), (simt_packet_bytes){0}, __VA_ARGS__))

#define SIMT_TRIPLE_BYTE(byte) ((byte) / 3 % SIMT_LANES * 4 + (byte) % 3)
#define SIMT_TRIPLE_WORD(word) \
    SIMT_TRIPLE_BYTE(4 * (word)), SIMT_TRIPLE_BYTE(4 * (word) + 1), SIMT_TRIPLE_BYTE(4 * (word) + 2), \
        SIMT_TRIPLE_BYTE(4 * (word) + 3)

/* Three bytes for each lane, end to end. */
SIMT_INLINE void simt_store_triples(char *first, simt_i32 a, simt_i32 b, simt_i32 c)
{
    simt_packet_bytes bytes = (simt_packet_bytes)((a & 255) | (b & 255) << 8 | c << 16);
    simt_i32 words = (simt_i32)__builtin_shufflevector(bytes, bytes, SIMT_BOTH(SIMT_TRIPLE_WORD));
    __builtin_memcpy(first, &words, 3 * SIMT_LANES);
}

/* Within each four lanes. */
SIMT_INLINE void simt_transpose(simt_i32 *rows)
{
    _Pragma("GCC unroll 2") for (int round = 0; round < 2; round++)
    {
        simt_i32 a = rows[0], b = rows[1], c = rows[2], d = rows[3];
        rows[0] = __builtin_shufflevector(a, c, SIMT_BOTH(SIMT_UNPACK_LOW));
        rows[1] = __builtin_shufflevector(a, c, SIMT_BOTH(SIMT_UNPACK_HIGH));
        rows[2] = __builtin_shufflevector(b, d, SIMT_BOTH(SIMT_UNPACK_LOW));
        rows[3] = __builtin_shufflevector(b, d, SIMT_BOTH(SIMT_UNPACK_HIGH));
    }
}

SIMT_INLINE void simt_load_quads(char *const *at, simt_i32 *words)
{
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; row++) words[row] =
        __builtin_shufflevector(SIMT_QUAD(row), SIMT_QUAD(row + SIMT_LANES - 4), SIMT_BOTH(SIMT_SAME));
    simt_transpose(words);
}

SIMT_INLINE void simt_store_quads(char *const *at, simt_i32 *words)
{
    simt_transpose(words);
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; row++) SIMT_QUAD(row) =
        __builtin_shufflevector(words[row], words[row], 0, 1, 2, 3);
#if SIMT_LANES == 8
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; row++) SIMT_QUAD(row + 4) = simt_high(words[row]);
#endif
}

/* Integer arithmetic. Divisors are positive ints. Quotients of 32-bit numbers are exact in double precision, and so are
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

/* See tallies.h. */

enum { SIMT_TALLIES = 1024 };

typedef struct {
    unsigned *address, sum;
} simt_tally;

SIMT_INLINE void simt_settle(const simt_tally *tally)
{
    if (tally->sum)
        __sync_fetch_and_add(tally->address, tally->sum);
}

SIMT_INLINE void simt_count(int may_delay, simt_tally *tallies, unsigned *address, unsigned value)
{
    simt_tally *tally = &tallies[(unsigned long)address / sizeof *address % SIMT_TALLIES];
    if (simt_usually(tally->address == address)) {
        tally->sum += value;
    } else if (may_delay) {
        simt_settle(tally);
        *tally = (simt_tally){address, value};
    } else {
        __sync_fetch_and_add(address, value);
    }
}

#ifdef SIMTCC_RUNTIME_ABI_H
SIMT_INLINE void simt_queue_sum(const simt_context *context, simt_sum_queue *queues, void *address, double value,
                                int is_double)
{
    int stripe = (int)((unsigned long)address / 4096 % SIMT_STRIPES);
    simt_sum_queue *queue = &queues[stripe];
    queue->sums[queue->count] = (__typeof__(queue->sums[0])){address, value, is_double};
    if (simt_rarely(++queue->count == SIMT_QUEUED_SUMS))
        simt_settle_sums(context, queues, stripe);
}
#endif

/* Floating point */

#ifdef SIMT_AVX2
#define SIMT_EXACT(name, type, parameters, instruction, scalar) \
    SIMT_INLINE type type##_##name parameters \
    { \
        return instruction; \
    }
#else
#define SIMT_EXACT(name, type, parameters, instruction, scalar) \
    SIMT_INLINE type type##_##name parameters \
    { \
        for (unsigned lane = 0; lane < sizeof x / sizeof x[0]; lane++) \
            x[lane] = scalar; \
        return x; \
    }
#endif

#define SIMT_ROUNDING(name, mode, type, ps, f) \
    SIMT_EXACT(name, type, (type x), __builtin_ia32_round##ps##256(x, (mode) | 8), __builtin_##name##f(x[lane]))

#define SIMT_FLOATING(type, integer, ps, f) \
    SIMT_EXACT(sqrt, type, (type x), __builtin_ia32_sqrt##ps##256(x), __builtin_sqrt##f(x[lane])) \
    SIMT_EXACT(fma, type, (type x, type y, type z), __builtin_ia32_vfmadd##ps##256(x, y, z), \
               __builtin_fma##f(x[lane], y[lane], z[lane])) \
    SIMT_ROUNDING(rint, 0, type, ps, f) \
    SIMT_ROUNDING(floor, 1, type, ps, f) \
    SIMT_ROUNDING(ceil, 2, type, ps, f) \
    SIMT_ROUNDING(trunc, 3, type, ps, f) \
    SIMT_INLINE type type##_fabs(type x) \
    { \
        return (type)((integer)x & ~(integer)type##_splat(-0.0)); \
    } \
    SIMT_INLINE type type##_copysign(type x, type y) \
    { \
        return (type)((integer)type##_fabs(x) | ((integer)y & (integer)type##_splat(-0.0))); \
    } \
    SIMT_INLINE type type##_round(type x) \
    { \
        type whole = type##_trunc(x); \
        return (type)simt_pick(type##_fabs(x - whole) >= 0.5F, whole + type##_copysign(type##_splat(1), x), whole); \
    } \
    /* Equal operands may be the two zeros. */ \
    SIMT_INLINE type type##_fmin(type x, type y) \
    { \
        return (type)simt_pick((y < x) | (x != x), y, (integer)x | ((integer)y & (integer)(x == y))); \
    } \
    SIMT_INLINE type type##_fmax(type x, type y) \
    { \
        return (type)simt_pick((y > x) | (x != x), y, (integer)x & ((integer)y | (integer)(x != y))); \
    }

SIMT_FLOATING(simt_f32, simt_i32, ps, f)
SIMT_FLOATING(simt_f64, simt_i64, pd, )

SIMT_INLINE simt_f32 simt_i32_half_to_float(simt_i32 bits)
{
    simt_i32 magnitude = bits & 0x7fff;
#ifdef SIMT_AVX2
    simt_i32 value = (simt_i32)__builtin_ia32_vcvtph2ps256(simt_pack16(bits));
#else
    simt_i32 finite = (simt_i32)((simt_f32)(magnitude << 13) * 0x1p112F);
    simt_i32 value = (finite | ((magnitude == 0x7c00) & 0x7f800000)) | (bits & 0x8000) << 16;
#endif
    return (simt_f32)simt_pick(magnitude > 0x7c00, simt_i32_splat(0x7fffffff), value);
}

SIMT_INLINE simt_i32 simt_f32_float_to_half(simt_f32 x)
{
#ifdef SIMT_AVX2
    simt_u16 halves = (simt_u16)__builtin_ia32_vcvtps2ph256(x, 0);
    return simt_pick(x != x, simt_i32_splat(0x7fff), simt_load16(&halves));
#else
#define SIMT_TO_HALF(lane) simt_float_to_half(x[lane])
    return (simt_i32){SIMT_BOTH(SIMT_TO_HALF)};
#endif
}

#endif
