/* The exact floating-point functions, and halves. The inexact ones are in runtime/elementary.h. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_FLOATS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_FLOATS_H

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
