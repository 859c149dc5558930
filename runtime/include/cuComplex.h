/* Complex numbers as pairs of floats or doubles. For C and C++. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_types.h"
#include <math.h>

typedef float2 cuFloatComplex;
typedef float2 cuComplex;
typedef double2 cuDoubleComplex;

/* The magnitude and division scale first, so that a square cannot overflow. */
/* clang-format off */
#define __SIMT_COMPLEX(Complex, T, f) \
    static inline Complex make_##Complex(T real, T imaginary) { return make_##T##2(real, imaginary); } \
    static inline T cuCreal##f(Complex a) { return a.x; } \
    static inline T cuCimag##f(Complex a) { return a.y; } \
    static inline T cuCabs##f(Complex a) \
    { \
        T x = fabs##f(a.x), y = fabs##f(a.y), large = x > y ? x : y, slope = (x > y ? y : x) / large; \
        return slope == slope ? large * sqrt##f(1 + slope * slope) : x + y; \
    } \
    static inline Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); } \
    static inline Complex cuCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
    static inline Complex cuCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
    static inline Complex cuCmul##f(Complex a, Complex b) \
    { \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); \
    } \
    static inline Complex cuCfma##f(Complex a, Complex b, Complex c) \
    { \
        return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x); \
    } \
    static inline Complex cuCdiv##f(Complex a, Complex b) \
    { \
        T scale = 1 / (fabs##f(b.x) + fabs##f(b.y)); \
        Complex divisor = make_##Complex(b.x * scale, b.y * scale); \
        Complex product = cuCmul##f(make_##Complex(a.x * scale, a.y * scale), cuConj##f(divisor)); \
        scale = 1 / (divisor.x * divisor.x + divisor.y * divisor.y); \
        return make_##Complex(product.x * scale, product.y * scale); \
    }
__SIMT_COMPLEX(cuFloatComplex, float, f)
__SIMT_COMPLEX(cuDoubleComplex, double, )

static inline cuComplex make_cuComplex(float real, float imaginary) { return make_float2(real, imaginary); }
static inline cuDoubleComplex cuComplexFloatToDouble(cuComplex a) { return make_double2(a.x, a.y); }
static inline cuComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_float2((float)a.x, (float)a.y); }
/* clang-format on */

#endif
