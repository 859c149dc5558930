// The elementary functions that CUDA adds to C's, and its fast approximations. On a CPU those are as accurate as the
// ordinary functions.
#pragma once
#include <math.h>

// A function's forms on double and on float, its overload for float, and a template for integers.
#define __SIMT_REAL_FUNCTION(name, on_double, on_float) \
    [[simt_native(#name)]] inline double name(double x) { return on_double; } \
    [[simt_native(#name "f")]] inline float name##f(float x) { return on_float; } \
    template <class = void> float name(float x) { return name##f(x); } \
    template <class T, class = __simt_real<T>> double name(T x) { return name(double(x)); }
__SIMT_REAL_FUNCTION(rsqrt, 1 / __simt_sqrt(x), 1 / __simt_sqrt(x))
__SIMT_REAL_FUNCTION(rcbrt, 1 / __simt_cbrt(x), 1 / __simt_cbrt(double(x)))
__SIMT_REAL_FUNCTION(sinpi, __simt_sinpi(__simt_fmod(x, 2.0)), __simt_sinpi(__simt_fmod(x, 2.0f)))
__SIMT_REAL_FUNCTION(cospi, __simt_cospi(__simt_fmod(x, 2.0)), __simt_cospi(__simt_fmod(x, 2.0f)))
inline float exp10(float x) { return exp10f(x); }

inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
inline void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
inline void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x), *cosine = cospif(x); }
inline void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }

// The length of a vector, without overflow on the way.
template <class T> double __simt_length(int count, const T *elements)
{
    double length = 0;
    for (int i = 0; i < count; i++)
        length = __simt_hypot(length, (double)elements[i]);
    return length;
}
template <class... T> double __simt_length_of(T... elements)
{
    const double all[] = {elements...};
    return __simt_length(sizeof...(T), all);
}
#define __SIMT_NORM(name, T, parameters, length) \
    [[simt_native(#name)]] __device__ inline T name parameters { return length; } \
    [[simt_native("r" #name)]] __device__ inline T r##name parameters { return 1 / length; }
#define __SIMT_NORMS(suffix, T) \
    __SIMT_NORM(norm##suffix, T, (int count, const T *elements), __simt_length(count, elements)) \
    __SIMT_NORM(norm3d##suffix, T, (T a, T b, T c), __simt_length_of(a, b, c)) \
    __SIMT_NORM(norm4d##suffix, T, (T a, T b, T c, T d), __simt_length_of(a, b, c, d)) \
    [[simt_native("rhypot" #suffix)]] __device__ inline T rhypot##suffix(T a, T b) \
    { \
        return 1 / __simt_length_of(a, b); \
    }
__SIMT_NORMS(, double)
__SIMT_NORMS(f, float)

#define __SIMT_FAST(name) \
    [[simt_native("__" #name "f")]] __device__ inline float __##name##f(float x) { return __simt_##name(x); }
__SIMT_FAST(exp)
__SIMT_FAST(exp10)
__SIMT_FAST(log)
__SIMT_FAST(log2)
__SIMT_FAST(log10)
__SIMT_FAST(sin)
__SIMT_FAST(cos)
__SIMT_FAST(tan)
__SIMT_FAST(tanh)
__device__ inline void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }
// A GPU takes the logarithm of x, so a negative x gives NaN even for a whole y.
[[simt_native("__powf")]] __device__ inline float __powf(float x, float y) { return __simt_exp2(y * __simt_log2(x)); }
[[simt_native("__fdividef")]] __device__ inline float __fdividef(float x, float y) { return x / y; }
__device__ inline float fdividef(float x, float y) { return x / y; }
__device__ inline double fdivide(double x, double y) { return x / y; }
[[simt_native("__saturatef")]] __device__ inline float __saturatef(float x) { return x >= 1 ? 1 : x > 0 ? x : 0; }

// clang-format off
inline int __isnanf(float x) { return isnan(x); }
inline int __isnan(double x) { return isnan(x); }
inline int __isinff(float x) { return isinf(x); }
inline int __isinf(double x) { return isinf(x); }
inline int __finitef(float x) { return isfinite(x); }
inline int __finite(double x) { return isfinite(x); }
inline int __signbitf(float x) { return signbit(x); }
// clang-format on
