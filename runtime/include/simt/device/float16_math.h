// Arithmetic, comparisons, math and atomics on a 16-bit floating type and its pair. Like float16_types.h it is included
// once for each type, with two more macros:
//     __SIMT_PTX    the type's suffix in PTX
//     __SIMT_WIDE   a floating type that holds its products exactly
// Results are computed in float, which is wide enough for the second rounding to change nothing. The operations that a
// GPU has an instruction for work on bits, so that it can stand in for them.
// clang-format off

#define __SIMT_ON_PAIRS_1(pair, one) inline __SIMT_H2 pair(__SIMT_H2 a) { return {one(a.x), one(a.y)}; }
#define __SIMT_ON_PAIRS_2(pair, one) \
    inline __SIMT_H2 pair(__SIMT_H2 a, __SIMT_H2 b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define __SIMT_ON_PAIRS_3(pair, one) \
    inline __SIMT_H2 pair(__SIMT_H2 a, __SIMT_H2 b, __SIMT_H2 c) { return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)}; }

// A GPU has one instruction for a pair. On a CPU its halves stay apart, so that --check knows which is undefined.
#ifdef __SIMT_TARGET_CUDA__
#define __SIMT_PACKED(whole, low, high) __SIMT_H2::__from_bits(whole)
#else
#define __SIMT_PACKED(whole, low, high) __SIMT_H2(low, high)
#endif

inline __SIMT_H __simt_saturate(__SIMT_H a) { return float(a) >= 1 ? 1.0f : float(a) > 0 ? float(a) : 0.0f; }

#define __SIMT_ARITHMETIC(name, op) \
    [[simt_native(#name ".rn." __SIMT_PTX " %0, %1, %2;")]] \
    inline __simt_u16 __SIMT_NAME(__simt_##name##_, )(__simt_u16 a, __simt_u16 b) \
    { \
        return __SIMT_H::__narrow(__SIMT_H::__widen(a) op __SIMT_H::__widen(b)); \
    } \
    [[simt_native(#name ".rn." __SIMT_PTX "x2 %0, %1, %2;")]] \
    inline unsigned __SIMT_NAME(__simt_##name##_, 2)(unsigned a, unsigned b) \
    { \
        return __SIMT_NAME(__simt_##name##_, )(a, b) | (unsigned)__SIMT_NAME(__simt_##name##_, )(a >> 16, b >> 16) << 16; \
    } \
    inline __SIMT_H __h##name(__SIMT_H a, __SIMT_H b) \
    { \
        return __SIMT_H::__from_bits(__SIMT_NAME(__simt_##name##_, )(a.__x, b.__x)); \
    } \
    inline __SIMT_H2 __h##name##2(__SIMT_H2 a, __SIMT_H2 b) \
    { \
        return __SIMT_PACKED(__SIMT_NAME(__simt_##name##_, 2)(__simt_to_bits(a), __simt_to_bits(b)), \
                             __h##name(a.x, b.x), __h##name(a.y, b.y)); \
    } \
    inline __SIMT_H __h##name##_rn(__SIMT_H a, __SIMT_H b) { return __h##name(a, b); } \
    inline __SIMT_H2 __h##name##2_rn(__SIMT_H2 a, __SIMT_H2 b) { return __h##name##2(a, b); } \
    inline __SIMT_H __h##name##_sat(__SIMT_H a, __SIMT_H b) { return __simt_saturate(__h##name(a, b)); } \
    __SIMT_ON_PAIRS_2(__h##name##2_sat, __h##name##_sat)
__SIMT_ARITHMETIC(add, +)
__SIMT_ARITHMETIC(sub, -)
__SIMT_ARITHMETIC(mul, *)

[[simt_native("fma.rn." __SIMT_PTX " %0, %1, %2, %3;")]]
inline __simt_u16 __SIMT_NAME(__simt_fma_, )(__simt_u16 a, __simt_u16 b, __simt_u16 c)
{
    return __simt_fma16<__SIMT_H, __SIMT_WIDE>(a, b, c);
}
[[simt_native("fma.rn." __SIMT_PTX "x2 %0, %1, %2, %3;")]]
inline unsigned __SIMT_NAME(__simt_fma_, 2)(unsigned a, unsigned b, unsigned c)
{
    return __SIMT_NAME(__simt_fma_, )(a, b, c) | (unsigned)__SIMT_NAME(__simt_fma_, )(a >> 16, b >> 16, c >> 16) << 16;
}
inline __SIMT_H __hfma(__SIMT_H a, __SIMT_H b, __SIMT_H c)
{
    return __SIMT_H::__from_bits(__SIMT_NAME(__simt_fma_, )(a.__x, b.__x, c.__x));
}
inline __SIMT_H2 __hfma2(__SIMT_H2 a, __SIMT_H2 b, __SIMT_H2 c)
{
    return __SIMT_PACKED(__SIMT_NAME(__simt_fma_, 2)(__simt_to_bits(a), __simt_to_bits(b), __simt_to_bits(c)),
                         __hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
}

inline __SIMT_H __hdiv(__SIMT_H a, __SIMT_H b) { return float(a) / float(b); }
inline __SIMT_H __hneg(__SIMT_H a) { return __SIMT_H::__from_bits(a.__x ^ 0x8000); }
inline __SIMT_H __habs(__SIMT_H a) { return __SIMT_H::__from_bits(a.__x & 0x7fff); }
inline bool __hisnan(__SIMT_H a) { return float(a) != float(a); }
inline int __hisinf(__SIMT_H a) { return (float(a) == INFINITY) - (float(a) == -INFINITY); }
inline __SIMT_H __hmin(__SIMT_H a, __SIMT_H b) { return __simt_fmin<float>(a, b); }
inline __SIMT_H __hmax(__SIMT_H a, __SIMT_H b) { return __simt_fmax<float>(a, b); }
inline __SIMT_H __hmin_nan(__SIMT_H a, __SIMT_H b) { return __hisnan(a) || __hisnan(b) ? __SIMT_H(NAN) : __hmin(a, b); }
inline __SIMT_H __hmax_nan(__SIMT_H a, __SIMT_H b) { return __hisnan(a) || __hisnan(b) ? __SIMT_H(NAN) : __hmax(a, b); }
inline __SIMT_H __hfma_sat(__SIMT_H a, __SIMT_H b, __SIMT_H c) { return __simt_saturate(__hfma(a, b, c)); }
inline __SIMT_H __hfma_relu(__SIMT_H a, __SIMT_H b, __SIMT_H c) { return __hmax_nan(__hfma(a, b, c), __SIMT_H(0.0f)); }
__SIMT_ON_PAIRS_1(__hneg2, __hneg)
__SIMT_ON_PAIRS_1(__habs2, __habs)
__SIMT_ON_PAIRS_1(__hisnan2, __hisnan)
__SIMT_ON_PAIRS_2(__h2div, __hdiv)
__SIMT_ON_PAIRS_2(__hmin2, __hmin)
__SIMT_ON_PAIRS_2(__hmax2, __hmax)
__SIMT_ON_PAIRS_2(__hmin2_nan, __hmin_nan)
__SIMT_ON_PAIRS_2(__hmax2_nan, __hmax_nan)
__SIMT_ON_PAIRS_3(__hfma2_sat, __hfma_sat)
__SIMT_ON_PAIRS_3(__hfma2_relu, __hfma_relu)

// a * b + c, with pairs as complex numbers.
inline __SIMT_H2 __hcmadd(__SIMT_H2 a, __SIMT_H2 b, __SIMT_H2 c)
{
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __SIMT_COMPARISON(name, expression) \
    inline bool __h##name(__SIMT_H a, __SIMT_H b) \
    { \
        float x = a, y = b; \
        return expression; \
    } \
    __SIMT_ON_PAIRS_2(__h##name##2, __h##name) \
    inline bool __hb##name##2(__SIMT_H2 a, __SIMT_H2 b) { return __h##name(a.x, b.x) & __h##name(a.y, b.y); } \
    inline unsigned __h##name##2_mask(__SIMT_H2 a, __SIMT_H2 b) \
    { \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; \
    }
__SIMT_EACH_COMPARISON(__SIMT_COMPARISON)

#ifdef __SIMTCC__ // another compiler has only host code
#define __SIMT_FLOAT16_MATH(name, function) \
    inline __SIMT_H h##name(__SIMT_H a) { return function(float(a)); } \
    __SIMT_ON_PAIRS_1(h2##name, h##name)
__SIMT_FLOAT16_MATH(ceil, __simt_ceil)
__SIMT_FLOAT16_MATH(floor, __simt_floor)
__SIMT_FLOAT16_MATH(trunc, __simt_trunc)
__SIMT_FLOAT16_MATH(rint, __simt_rint)
__SIMT_FLOAT16_MATH(sqrt, __simt_sqrt)
__SIMT_FLOAT16_MATH(rsqrt, rsqrtf)
__SIMT_FLOAT16_MATH(rcp, __simt_rcp<__simt_rn>)
__SIMT_FLOAT16_MATH(exp, __simt_exp)
__SIMT_FLOAT16_MATH(exp2, __simt_exp2)
__SIMT_FLOAT16_MATH(exp10, __simt_exp10)
__SIMT_FLOAT16_MATH(log, __simt_log)
__SIMT_FLOAT16_MATH(log2, __simt_log2)
__SIMT_FLOAT16_MATH(log10, __simt_log10)
__SIMT_FLOAT16_MATH(sin, __simt_sin)
__SIMT_FLOAT16_MATH(cos, __simt_cos)
__SIMT_FLOAT16_MATH(tanh, __simt_tanh)
__SIMT_FLOAT16_MATH(tanh_approx, __simt_tanh)

#define __SIMT_FLOAT16_ATOMIC(T, Word, suffix, add) \
    [[simt_native("atom.add.noftz." __SIMT_PTX #suffix " %0, [%1], %2;")]] \
    __device__ inline Word __SIMT_NAME(__simt_atomic_add_, suffix)(Word *address, Word value) \
    { \
        auto plus_value = [value](T old) { return add(old, T::__from_bits(value)); }; \
        return __simt_to_bits(__simt_atomic_update<Word>((T *)address, plus_value)); \
    } \
    __device__ inline T atomicAdd(T *address, T value) \
    { \
        return T::__from_bits(__SIMT_NAME(__simt_atomic_add_, suffix)((Word *)address, __simt_to_bits(value))); \
    }
__SIMT_FLOAT16_ATOMIC(__SIMT_H, __simt_u16, , __hadd)
__SIMT_FLOAT16_ATOMIC(__SIMT_H2, unsigned, x2, __hadd2)
#endif

// The operators of T, which is one value or a pair, by their functions. The includer applies it.
#define __SIMT_FLOAT16_OPERATOR(T, op, function) \
    inline T operator op(T a, T b) { return function(a, b); } \
    inline T &operator op##=(T &a, T b) { return a = function(a, b); }
#define __SIMT_FLOAT16_STEP(T, op, function) \
    inline T &operator op(T &a) { return a = function(a, T::__from_bits(__SIMT_H::__narrow(1) * 0x10001u)); } \
    inline T operator op(T &a, int) \
    { \
        T old = a; \
        op a; \
        return old; \
    }
#define __SIMT_FLOAT16_OPERATORS(T, divide, both, two) \
    __SIMT_FLOAT16_OPERATOR(T, +, __hadd##two) __SIMT_FLOAT16_OPERATOR(T, -, __hsub##two) \
    __SIMT_FLOAT16_OPERATOR(T, *, __hmul##two) __SIMT_FLOAT16_OPERATOR(T, /, divide) \
    __SIMT_FLOAT16_STEP(T, ++, __hadd##two) __SIMT_FLOAT16_STEP(T, --, __hsub##two) \
    inline T operator+(T a) { return a; } \
    inline T operator-(T a) { return __hneg##two(a); } \
    inline bool operator==(T a, T b) { return __h##both##eq##two(a, b); } \
    inline bool operator!=(T a, T b) { return __h##both##neu##two(a, b); } \
    inline bool operator<(T a, T b) { return __h##both##lt##two(a, b); } \
    inline bool operator<=(T a, T b) { return __h##both##le##two(a, b); } \
    inline bool operator>(T a, T b) { return __h##both##gt##two(a, b); } \
    inline bool operator>=(T a, T b) { return __h##both##ge##two(a, b); }
// clang-format on
