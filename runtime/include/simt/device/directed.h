// Arithmetic with a rounding direction: __fadd_rz, __dmul_ru and their kin.
#pragma once
#include <simt/device/libm.h>
#include <simt/device/rounding.h>

// A number with the sign of a * b + c - result, or NaN if an operand is not finite. The operands are first scaled to
// about 1, so that no error term underflows; one that is negligible beside the other matters only by its sign.
inline double __simt_excess(double a, double b, double c, double result)
{
    int a_power, b_power, c_power;
    a = __simt_frexp(a, &a_power);
    b = __simt_frexp(b, &b_power);
    c = __simt_frexp(c, &c_power);
    int power = a_power + b_power, scale = c == 0 || (a * b != 0 && power > c_power) ? power : c_power;
    a = __simt_ldexp(a, power - scale < -200 ? -200 : power > scale ? 0 : power - scale);
    c = __simt_ldexp(c, c_power - scale < -200 ? -200 : c_power > scale ? 0 : c_power - scale);
    double nearest = __simt_fma(a, b, c), given = __simt_ldexp(result, -scale);
    if (nearest != given)
        return nearest - nearest + (nearest - given);
    // The error of a fused multiply-add, after Boldo and Muller.
    double product = a * b, product_error = __simt_fma(a, b, -product);
    double low = c + product_error, high = product + low;
    return (high - nearest) + __simt_sum_error(product, low, high) + __simt_sum_error(c, product_error, low);
}

template <__simt_rounding Mode, class T> T __simt_sub(T a, T b) { return __simt_add<Mode>(a, -b); }

template <__simt_rounding Mode, class T> T __simt_fused(T a, T b, T c)
{
    if constexpr (Mode == __simt_rn)
        return __simt_fma(a, b, c);
    else if constexpr (__is_same(T, float))
        return __simt_to_float<Mode>(__simt_add<Mode>((double)a * b, (double)c));
    else if constexpr (Mode == __simt_rd)
        return -__simt_fused<__simt_ru>(-a, b, -c);
    else
        return __simt_correct<Mode>(__simt_fma(a, b, c), __simt_excess(a, b, c, __simt_fma(a, b, c)));
}

// On floats, the double result is close enough to tell an exact product, quotient or root from an inexact one.
template <__simt_rounding Mode, class T> T __simt_mul(T a, T b)
{
    if constexpr (Mode == __simt_rn)
        return a * b;
    else if constexpr (__is_same(T, float))
        return __simt_to_float<Mode>((double)a * b);
    else
        return __simt_correct<Mode>(a * b, __simt_excess(a, b, 0, a * b));
}

template <__simt_rounding Mode, class T> T __simt_div(T a, T b)
{
    if constexpr (Mode == __simt_rn) {
        return a / b;
    } else if constexpr (__is_same(T, float)) {
        return __simt_to_float<Mode>((double)a / b);
    } else {
        T quotient = a / b;
        bool overflowed = quotient - quotient != 0 && a - a == 0 && b != 0;
        T error = overflowed ? -quotient : __simt_excess(-quotient, b, a, 0) * __simt_copysign(1.0, b);
        return __simt_correct<Mode>(quotient, error);
    }
}

template <__simt_rounding Mode, class T> T __simt_rcp(T x) { return __simt_div<Mode>(T(1), x); }

template <__simt_rounding Mode, class T> T __simt_root(T x)
{
    if constexpr (Mode == __simt_rn)
        return __simt_sqrt(x);
    else if constexpr (__is_same(T, float))
        return __simt_to_float<Mode>(__simt_sqrt((double)x));
    else
        return __simt_correct<Mode>(__simt_sqrt(x), __simt_excess(-__simt_sqrt(x), __simt_sqrt(x), x, 0));
}

#define __SIMT_DIRECTED(name, T, function, parameters, arguments, mode) \
    [[simt_native(#name #mode)]] __device__ inline T name##mode parameters { return function<__simt##mode> arguments; }
#define __SIMT_DIRECTED_FAMILY(prefix, fused, T, mode) \
    __SIMT_DIRECTED(prefix##add, T, __simt_add, (T a, T b), (a, b), mode) \
    __SIMT_DIRECTED(prefix##sub, T, __simt_sub, (T a, T b), (a, b), mode) \
    __SIMT_DIRECTED(prefix##mul, T, __simt_mul, (T a, T b), (a, b), mode) \
    __SIMT_DIRECTED(prefix##div, T, __simt_div, (T a, T b), (a, b), mode) \
    __SIMT_DIRECTED(prefix##rcp, T, __simt_rcp, (T x), (x), mode) \
    __SIMT_DIRECTED(prefix##sqrt, T, __simt_root, (T x), (x), mode) \
    __SIMT_DIRECTED(fused, T, __simt_fused, (T a, T b, T c), (a, b, c), mode)
__SIMT_EACH_ROUNDING(__SIMT_DIRECTED_FAMILY, __f, __fmaf, float)
__SIMT_EACH_ROUNDING(__SIMT_DIRECTED_FAMILY, __d, __fma, double)

[[simt_native("__frsqrt_rn")]] __device__ inline float __frsqrt_rn(float x) { return 1 / __simt_sqrt((double)x); }
