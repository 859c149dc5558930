/* Loads and stores of scattered elements: at base + index * scale, or at addresses in the two halves of a packet. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_SCATTERED_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_SCATTERED_H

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

#endif
