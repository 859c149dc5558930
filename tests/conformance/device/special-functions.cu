// The inexact functions that CUDA adds to C's, and complex numbers, to fewer digits than their error bounds allow.
#include <cuComplex.h>
#include <initializer_list>
#include <math_constants.h>
#include <stdio.h>

#define SHOW(name, ...) \
    printf(#name ":"); \
    for (double x : {__VA_ARGS__}) \
        printf(" %.11g %.4g", name(x), name##f(x)); \
    printf("\n")

__global__ void all()
{
    SHOW(rsqrt, 0.0, 3.0, 1e30);
    SHOW(rcbrt, -5.0, 1e-20);
    SHOW(sinpi, 0.3, -7.25, 1e6 + 0.5);
    SHOW(cospi, 0.3, -7.25, 1e18);
    SHOW(exp10, -2.5, 7.1);
    SHOW(erfinv, -1.0, -0.9, 1e-10, 0.3, 0.999);
    SHOW(erfcinv, 0.0, 1e-30, 0.4, 1.2, 1.99);
    SHOW(erfcx, -5.0, 0.5, 19.0, 21.0, 1e8);
    SHOW(normcdf, -10.0, -1.0, 0.0, 3.0);
    SHOW(normcdfinv, 1e-20, 0.025, 0.75, 1.0);
    SHOW(cyl_bessel_i0, 0.0, -2.0, 19.0, 60.0);
    SHOW(cyl_bessel_i1, 0.5, -2.0, 19.0, -60.0);
    SHOW(j1, 0.5, 12.0);
    SHOW(y0, 0.5, 12.0);
    SHOW(tgamma, -1.5, 10.25);
    SHOW(lgamma, -1.5, 1000.0);
    const float elements[] = {3e30f, 4e30f, 12e30f};
    printf("norms: %.4g %.4g %.11g %.4g\n", normf(3, elements), rnorm3df(1, 2, 2), norm4d(1, 2, 3, 4), rhypotf(3, 4));
    printf("fast: %.3g %.3g %.3g %d\n", __expf(2), __powf(2.5f, 3), __fdividef(1, 3), (int)isnan(__powf(-2, 2)));
    cuDoubleComplex z = cuCdiv(make_cuDoubleComplex(1e200, 2e200), make_cuDoubleComplex(3e200, -4e200));
    cuComplex w = cuCfmaf(make_cuComplex(1, 2), cuConjf(make_cuComplex(3, 4)), make_cuComplex(CUDART_ONE_F, 0));
    printf("complex: %.11g %.11g %.11g, %g %g\n", cuCreal(z), cuCimag(z), cuCabs(z), w.x, w.y);
}

int main()
{
    all<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
