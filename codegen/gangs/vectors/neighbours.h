/* Loads and stores of neighbouring elements. A function for 64 bits takes half a packet, with the mask of that half. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_NEIGHBOURS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_NEIGHBOURS_H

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

#endif
