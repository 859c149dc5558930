// The mathematical functions, with the overloads that C++ adds. In a kernel the C names stand for built-ins.
#pragma once
#include <simt/device/libm.h>
#include <stdlib.h>

typedef float float_t;
typedef double double_t;

#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
#define HUGE_VALL ((long double)INFINITY)
#define MAXFLOAT 0x1.fffffep127F
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
#define M_PIf 3.14159265358979323846F
#define M_PIl 3.141592653589793238462643383279502884L

// The floating type in which a function works on a T. It is missing for a T that is no number.
template <class T, bool = __is_convertible(T, double) && !__is_class(T)> struct __simt_floating {
};
template <class T> struct __simt_floating<T, true> {
    using type = double;
};
template <> struct __simt_floating<float, true> {
    using type = float;
};
template <> struct __simt_floating<long double, true> {
    using type = long double;
};
template <class T> using __simt_real = typename __simt_floating<T>::type;
template <class T, class U> using __simt_real2 = decltype(__simt_real<T>() + __simt_real<U>());

// The three C functions of a name, and its overloads for float and long double.
#define __SIMT_MATH(name, result, parameters, arguments) \
    extern "C" result(float) name##f parameters(float); \
    extern "C" result(double) name parameters(double); \
    __SIMT_OVERLOADS(name, result, parameters, arguments)
// The same for a function that is no built-in, and so needs a body to run in a kernel.
#define __SIMT_DERIVED(name, result, parameters, arguments) \
    inline result(float) name##f parameters(float) { return __simt_##name arguments; } \
    inline result(double) name parameters(double) { return __simt_##name arguments; } \
    __SIMT_OVERLOADS(name, result, parameters, arguments)
#define __SIMT_OVERLOADS(name, result, parameters, arguments) \
    extern "C" result(long double) name##l parameters(long double); \
    inline result(float) name parameters(float) { return name##f arguments; } \
    inline result(long double) name parameters(long double) { return name##l arguments; }
#define __SIMT_SAME(T) T
#define __SIMT_INT(T) int
#define __SIMT_LONG(T) long
#define __SIMT_LONG_LONG(T) long long
#define __SIMT_X(T) (T x)
#define __SIMT_X_Y(T) (T x, T y)
#define __SIMT_X_Y_Z(T) (T x, T y, T z)
#define __SIMT_X_INT(T) (T x, int y)
#define __SIMT_X_INT_POINTER(T) (T x, int *y)
#define __SIMT_X_POINTER(T) (T x, T * y)
#define __SIMT_X_Y_INT_POINTER(T) (T x, T y, int *z)

// Those, and a template for integers and mixed arguments.
#define __SIMT_UNARY_AS(forms, name, result) \
    forms(name, result, __SIMT_X, (x)) template <class T, class R = __simt_real<T>> result(R) name(T x) \
    { \
        return name(double(x)); \
    }
#define __SIMT_BINARY_AS(forms, name) \
    forms(name, __SIMT_SAME, __SIMT_X_Y, (x, y)) template <class T, class U, class R = __simt_real2<T, U>> \
    R name(T x, U y) \
    { \
        return name(R(x), R(y)); \
    }
// Most functions are of this kind and most programs read them, so it is spelled out, which is quicker to expand.
#define __SIMT_UNARY(name) \
    extern "C" { \
    float name##f(float); \
    double name(double); \
    long double name##l(long double); \
    } \
    inline float name(float x) { return name##f(x); } \
    inline long double name(long double x) { return name##l(x); } \
    template <class T> __simt_real<T> name(T x) { return name(double(x)); }
#define __SIMT_BINARY(name) __SIMT_BINARY_AS(__SIMT_MATH, name)

// clang-format off
__SIMT_UNARY(sqrt) __SIMT_UNARY(cbrt) __SIMT_UNARY(fabs)
__SIMT_UNARY(exp) __SIMT_UNARY(exp2) __SIMT_UNARY(expm1)
__SIMT_UNARY(log) __SIMT_UNARY(log2) __SIMT_UNARY(log10) __SIMT_UNARY(log1p)
__SIMT_UNARY(sin) __SIMT_UNARY(cos) __SIMT_UNARY(tan) __SIMT_UNARY(asin) __SIMT_UNARY(acos) __SIMT_UNARY(atan)
__SIMT_UNARY(sinh) __SIMT_UNARY(cosh) __SIMT_UNARY(tanh) __SIMT_UNARY(asinh) __SIMT_UNARY(acosh) __SIMT_UNARY(atanh)
__SIMT_UNARY(erf) __SIMT_UNARY(erfc) __SIMT_UNARY(tgamma) __SIMT_UNARY(lgamma)
__SIMT_UNARY(ceil) __SIMT_UNARY(floor) __SIMT_UNARY(trunc) __SIMT_UNARY(round) __SIMT_UNARY(rint)
__SIMT_BINARY(pow) __SIMT_BINARY(atan2) __SIMT_BINARY(hypot) __SIMT_BINARY(fmod) __SIMT_BINARY(remainder)
__SIMT_BINARY(fmin) __SIMT_BINARY(fmax) __SIMT_BINARY(copysign) __SIMT_BINARY(nextafter)
__SIMT_UNARY_AS(__SIMT_MATH, ilogb, __SIMT_INT)
__SIMT_MATH(fma, __SIMT_SAME, __SIMT_X_Y_Z, (x, y, z))
__SIMT_MATH(ldexp, __SIMT_SAME, __SIMT_X_INT, (x, y))

__SIMT_UNARY_AS(__SIMT_DERIVED, logb, __SIMT_SAME) __SIMT_UNARY_AS(__SIMT_DERIVED, nearbyint, __SIMT_SAME)
__SIMT_UNARY_AS(__SIMT_DERIVED, lround, __SIMT_LONG) __SIMT_UNARY_AS(__SIMT_DERIVED, llround, __SIMT_LONG_LONG)
__SIMT_UNARY_AS(__SIMT_DERIVED, lrint, __SIMT_LONG) __SIMT_UNARY_AS(__SIMT_DERIVED, llrint, __SIMT_LONG_LONG)
__SIMT_BINARY_AS(__SIMT_DERIVED, fdim)
__SIMT_DERIVED(scalbn, __SIMT_SAME, __SIMT_X_INT, (x, y))
__SIMT_DERIVED(frexp, __SIMT_SAME, __SIMT_X_INT_POINTER, (x, y))
__SIMT_DERIVED(modf, __SIMT_SAME, __SIMT_X_POINTER, (x, y))
__SIMT_DERIVED(remquo, __SIMT_SAME, __SIMT_X_Y_INT_POINTER, (x, y, z))

#define __SIMT_EXTENSIONS(f, T) \
    extern "C" T exp10##f(T); \
    extern "C" T jn##f(int, T); \
    extern "C" T yn##f(int, T); \
    inline T j0##f(T x) { return jn##f(0, x); } \
    inline T j1##f(T x) { return jn##f(1, x); } \
    inline T y0##f(T x) { return yn##f(0, x); } \
    inline T y1##f(T x) { return yn##f(1, x); } \
    inline T nan##f(const char *) { return NAN; } \
    inline void sincos##f(T x, T *sine, T *cosine) { *sine = sin(x), *cosine = cos(x); }
__SIMT_EXTENSIONS(, double) __SIMT_EXTENSIONS(f, float)
    // clang-format on

    template <class T, class U, class V, class R = __simt_real2<__simt_real2<T, U>, V>>
    R fma(T x, U y, V z)
{
    return fma(R(x), R(y), R(z));
}
template <class T> __simt_real<T> ldexp(T x, int exponent) { return ldexp(double(x), exponent); }
template <class T> __simt_real<T> scalbn(T x, int exponent) { return ldexp(x, exponent); }
template <class T> __simt_real<T> frexp(T x, int *exponent) { return frexp(double(x), exponent); }
template <class T, class U, class V, class R = __simt_real2<__simt_real2<T, U>, V>> R hypot(T x, U y, V z)
{
    R most = fmax(fmax(fabs(x), fabs(y)), fabs(z)), a = x / most, b = y / most, c = z / most;
    return most == 0 ? 0 : most * sqrt(a * a + b * b + c * c);
}
inline float abs(float x) { return fabsf(x); }
inline double abs(double x) { return fabs(x); }
inline long double abs(long double x) { return fabsl(x); }

// The class tests take whatever converts to a number, half floats included.
template <class T> constexpr auto __simt_number(T x)
{
    if constexpr (__is_class(T))
        return double(x);
    else
        return __simt_real<T>(x);
}
template <class T> constexpr bool isnan(T x) { return __simt_number(x) != __simt_number(x); }
template <class T> constexpr bool isinf(T x) { return __simt_number(x) == INFINITY || __simt_number(x) == -INFINITY; }
template <class T> constexpr bool isfinite(T x) { return __simt_number(x) < INFINITY && __simt_number(x) > -INFINITY; }
template <class T> bool signbit(T x) { return copysign(1.0f, __simt_number(x)) < 0; }
template <class T> bool isnormal(T x)
{
    if constexpr (sizeof(T) > sizeof(double))
        return isfinite(x) && fabs(x) >= 0x1p-16382L;
    else
        return isfinite(x) && fabs(x) >= (__is_same(T, float) ? 0x1p-126 : 0x1p-1022);
}
template <class T> int fpclassify(T x)
{
    return isnan(x) ? FP_NAN : isinf(x) ? FP_INFINITE : x == 0 ? FP_ZERO : isnormal(x) ? FP_NORMAL : FP_SUBNORMAL;
}
inline bool isunordered(double x, double y) { return isnan(x) || isnan(y); }
constexpr bool isgreater(double x, double y) { return x > y; }
constexpr bool isgreaterequal(double x, double y) { return x >= y; }
constexpr bool isless(double x, double y) { return x < y; }
constexpr bool islessequal(double x, double y) { return x <= y; }
inline int isnanf(float x) { return isnan(x); }
inline int isinff(float x) { return isinf(x); }
inline int finite(double x) { return isfinite(x); }
