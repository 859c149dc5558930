// Transcendental functions in single and double precision, and their fast forms, to four digits.
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// clang-format off
#define FUNCTIONS(X) \
    X(expf(x)) X(exp2f(x)) X(exp10f(x)) X(expm1f(x)) X(logf(x)) X(log2f(x)) X(log10f(x)) X(log1pf(x)) \
    X(powf(x, 2.7f)) X(powf(-x, 3.0f)) X(rsqrtf(x)) X(cbrtf(-x)) X(rcbrtf(x)) X(hypotf(x, 2.0f)) X(sinf(x)) \
    X(cosf(x)) X(tanf(x)) X(sinf(x * 1000)) X(sinpif(x)) X(cospif(x)) X(asinf(x / 4)) X(acosf(x / 4)) X(atanf(x)) \
    X(atan2f(-x, -1.0f)) X(sinhf(x)) X(coshf(x)) X(tanhf(x)) X(asinhf(x)) X(erff(x)) X(erfcf(x)) X(erfinvf(x / 4)) \
    X(normcdff(x)) X(lgammaf(x + 3)) X(tgammaf(x)) X(norm3df(x, 1.0f, 2.0f)) X(__expf(x)) X(__logf(x)) X(__log2f(x)) \
    X(__sinf(x)) X(__cosf(x)) X(__powf(x, 1.5f)) X(__fdividef(x, 7.0f)) X(__frsqrt_rn(x)) X(s) X(c) \
    X(fast_s + 2 * fast_c) X(exp(d)) X(log(d)) X(pow(d, 3)) X(rsqrt(d)) X(sin(d)) X(cospi(d)) X(tanh(d)) X(erf(d)) \
    X((exp(d * 1e-9) - 1) * 1e9)
// clang-format on
#define STORE(expression) out[3 * row++ + threadIdx.x] = expression;
#define NAME(expression) #expression,

__global__ void evaluate(double *out)
{
    const float inputs[] = {0.31f, 1.249f, 2.661f}; // no result lies close to a rounding boundary
    float x = inputs[threadIdx.x], s, c, fast_s, fast_c;
    double d = x;
    int row = 0;
    sincosf(x, &s, &c);
    __sincosf(x, &fast_s, &fast_c);
    FUNCTIONS(STORE)
}

int main()
{
    const char *names[] = {FUNCTIONS(NAME)};
    const int rows = sizeof names / sizeof names[0];
    double host[rows][3], *out;
    cudaMalloc(&out, sizeof host);
    evaluate<<<1, 3>>>(out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < rows; i++)
        printf("%s: %.4g %.4g %.4g\n", names[i], host[i][0], host[i][1], host[i][2]);
    return 0;
}
