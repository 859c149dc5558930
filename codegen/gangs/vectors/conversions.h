/* Conversions between the types of lanes. Those called `whole` are only for values that fit. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_CONVERSIONS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_CONVERSIONS_H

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

#endif
