// Math functions with exactly specified results, with signed zeros, infinities, NaNs and subnormals.
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

template <typename T> T *upload(const T *host, int n)
{
    T *device;
    cudaMalloc((void **)&device, n * sizeof(T));
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

__global__ void rounding(const float *in, int n)
{
    for (int i = 0; i < n; i++) {
        float x = in[i];
        printf("%g: floor %g ceil %g trunc %g round %g rint %g nearbyint %g lrint %ld llround %lld\n", x, floorf(x),
               ceilf(x), truncf(x), roundf(x), rintf(x), nearbyintf(x), lrintf(x), llroundf(x));
    }
}

__global__ void exact(const float *in)
{
    float zero = in[0], one = in[1], three = in[2], tiny = in[3], inf = one / zero, nan = zero / zero, whole;
    int exponent;
    printf("divide %a sqrt %a double %a %a\n", one / three, sqrtf(three), 1.0 / three, sqrt((double)three));
    printf("fma %a against %a\n", fmaf(one / three, three, -one), __fadd_rn(__fmul_rn(one / three, three), -one));
    printf("subnormal %a %a\n", tiny / 4, tiny / 4 * 8);
    printf("min max %g %g %g %g\n", fminf(nan, three), fmaxf(-one, nan), min(nan, one), max(three, nan));
    printf("classes %d %d %d %d %d\n", !!isnan(nan), !!isinf(-inf), !!isfinite(inf), !!signbit(-zero), nan == nan);
    printf("sign %g %g fdim %g\n", copysignf(three, -zero), fabsf(-inf), fdimf(one, three));
    printf("fmod %g remainder %g nextafter %a\n", fmodf(-8 * one, three), remainderf(8 * one, three),
           nextafterf(one, three));
    float mantissa = frexpf(three * 16, &exponent), fraction = modff(-three * 1.25f, &whole);
    printf("frexp %g %d modf %g %g ldexp %g ilogb %d\n", mantissa, exponent, whole, fraction, ldexpf(three, -3),
           ilogbf(tiny));
    printf("saturate %g %g %g %g\n", __saturatef(three), __saturatef(-one), __saturatef(one / 4), __saturatef(nan));
    printf("directed %a %a %a %a\n", __fdiv_rd(one, three), __fdiv_ru(one, three), __fadd_ru(one, tiny),
           __fadd_rz(-one, tiny));
    printf("rounded %a %a %a\n", __frcp_rn(three), __fsqrt_rn(three), __fmaf_rn(three, three, one));
    int minus = -(int)three;
    printf("integers %d %u %lld %d %lld\n", min(minus, 2), min((unsigned)minus, 2u), max(-5LL << 33, (long long)minus),
           abs(minus), llabs(-7LL << 33));
    printf("overloads %d %d %d %g\n", (int)sizeof sqrt(one), (int)sizeof fabs(one), (int)sizeof max(one, 2.0),
           abs(-one / 4));
}

int main()
{
    const float halves[] = {0.5f, 1.5f, 2.5f, -0.5f, -2.5f, -0.3f, 0.49999997f, 8388609.0f};
    const float values[] = {0.0f, 1.0f, 3.0f, 1.17549435e-38f};
    rounding<<<1, 1>>>(upload(halves, 8), 8);
    cudaDeviceSynchronize();
    exact<<<1, 1>>>(upload(values, 4));
    return cudaDeviceSynchronize();
}
