// The special functions that CUDA adds to C's: inverse and scaled error functions, the normal distribution and the
// modified Bessel functions. All are computed in double.
#pragma once
#include <simt/device/math.h>

// exp(x * x) * erfc(x). Where erfc nears underflow, the asymptotic series takes over.
inline double __simt_erfcx(double x)
{
    if (x < -27)
        return INFINITY;
    if (x < 20) {
        double square = x * x, value = __simt_exp(square) * __simt_erfc(x);
        return value * (1 + __simt_fma(x, x, -square));
    }
    double series = 1;
    for (int k = 17; k > 0; k -= 2)
        series = 1 - series * k / (2 * x * x);
    return series * (M_2_SQRTPI / 2) / x;
}

// For |p| up to a half: Newton's method from the tangent at zero.
inline double __simt_central_erfinv(double p)
{
    double x = p / M_2_SQRTPI;
    for (int i = 0; i < 5; i++)
        x -= (__simt_erf(x) - p) * __simt_exp(x * x) / M_2_SQRTPI;
    return p == 0 ? p : x;
}

// For q up to a half: Newton's method on log(erfc), which is concave, from a bound above the root.
inline double __simt_tail_erfcinv(double q)
{
    double logarithm = __simt_log(q), x = __simt_sqrt(-logarithm);
    for (int i = 0; i < 6; i++) {
        double scaled = __simt_erfcx(x);
        x += (__simt_log(scaled) - __simt_fma(x, x, logarithm)) * scaled / M_2_SQRTPI;
    }
    return q == 0 ? INFINITY : x;
}

inline double __simt_erfcinv(double q)
{
    return q < 0.5 ? __simt_tail_erfcinv(q) : q > 1.5 ? -__simt_tail_erfcinv(2 - q) : __simt_central_erfinv(1 - q);
}

inline double __simt_erfinv(double p)
{
    double size = __simt_fabs(p);
    return size > 0.5 ? __simt_copysign(__simt_tail_erfcinv(1 - size), p) : __simt_central_erfinv(p);
}

// In the lower tail, erfc magnifies the error of x / sqrt(2), so that error is taken out again.
inline double __simt_normcdf(double x)
{
    constexpr double rest_of_sqrt1_2 = -4.833646656726457e-17;
    double z = -x * M_SQRT1_2, value = __simt_erfc(z) / 2;
    if (z > 1 && z < 30)
        value -= value * 2 * z * (__simt_fma(-x, M_SQRT1_2, -z) - x * rest_of_sqrt1_2);
    return value;
}

// Of order 0 or 1: the power series, or for a large x the asymptotic one.
inline double __simt_bessel_i(int order, double x)
{
    double size = __simt_fabs(x), term = 1, sum = 1;
    if (size < 20) {
        for (int k = 1; k < 40; k++)
            sum += term *= x * x / (4 * k * (k + order));
        return order ? sum * x / 2 : sum;
    }
    for (int k = 1; k < 30; k++)
        sum += term *= ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
    double half_growth = __simt_exp(size / 2);
    double value = size > 1000 ? INFINITY : half_growth * sum / __simt_sqrt(2 * M_PI * size) * half_growth;
    return order ? __simt_copysign(value, x) : value;
}

#define __SIMT_SPECIAL(name, expression) __SIMT_REAL_FUNCTION(name, expression, name(double(x)))
__SIMT_SPECIAL(erfcx, __simt_erfcx(x))
__SIMT_SPECIAL(erfinv, __simt_erfinv(x))
__SIMT_SPECIAL(erfcinv, __simt_erfcinv(x))
__SIMT_SPECIAL(normcdf, __simt_normcdf(x))
__SIMT_SPECIAL(normcdfinv, 0 - M_SQRT2 * __simt_erfcinv(2 * x))
__SIMT_SPECIAL(cyl_bessel_i0, __simt_bessel_i(0, x))
__SIMT_SPECIAL(cyl_bessel_i1, __simt_bessel_i(1, x))
