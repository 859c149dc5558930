// The functions of <math.h> that the compiler has no built-in for, written on those that it has, so that they run in
// kernels too. T is float or double.
#pragma once
#include <simt/builtins.h>

template <class T> T __simt_nearbyint(T x) { return __simt_rint(x); }
template <class T> long __simt_lrint(T x) { return (long)__simt_rint(x); }
template <class T> long long __simt_llrint(T x) { return (long long)__simt_rint(x); }
template <class T> long __simt_lround(T x) { return (long)__simt_round(x); }
template <class T> long long __simt_llround(T x) { return (long long)__simt_round(x); }
template <class T> T __simt_scalbn(T x, int exponent) { return __simt_ldexp(x, exponent); }
template <class T> T __simt_fdim(T x, T y) { return x <= y ? 0 : x - y; }

template <class T> T __simt_logb(T x) { return x == 0 ? -1 / (x * x) : x - x == 0 ? (T)__simt_ilogb(x) : x * x; }

template <class T> T __simt_frexp(T x, int *exponent)
{
    *exponent = x != 0 && x - x == 0 ? __simt_ilogb(x) + 1 : 0;
    return __simt_ldexp(x, -*exponent);
}

template <class T> T __simt_modf(T x, T *whole)
{
    *whole = __simt_trunc(x);
    return __simt_copysign(x == *whole ? 0 : x - *whole, x);
}

// C asks for the lowest three bits of the quotient, which survive a reduction modulo 8y.
template <class T> T __simt_remquo(T x, T y, int *quotient)
{
    T divisor = __simt_fabs(y), reduced = __simt_fmod(__simt_fabs(x), 8 * divisor);
    T count = __simt_rint(reduced / divisor - __simt_remainder(reduced, divisor) / divisor);
    int low_bits = count == count ? (int)count & 7 : 0;
    *quotient = (x < 0) == (y < 0) ? low_bits : -low_bits;
    return __simt_remainder(x, y);
}
