// expf, logf and tanhf stay within CUDA's bounds of 2, 1 and 2 units in the last place, over all of float's range.
#include <math.h>
#include <stdio.h>
#include <string.h>

const int COUNT = 100000;

__global__ void evaluate(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = expf(in[i]);
    out[COUNT + i] = logf(in[i]);
    out[2 * COUNT + i] = tanhf(in[i]);
}

bool is_near(float actual, double exact, int units)
{
    float rounded = exact;
    if (!isfinite(rounded))
        return isnan(rounded) ? isnan(actual) : actual == rounded;
    return fabs(actual - exact) <= units * (double)(nextafterf(fabsf(rounded), INFINITY) - fabsf(rounded));
}

int main()
{
    const float special[] = {0, -0.0f, 1, INFINITY, -INFINITY, NAN, 88.7f, 88.8f, -103, -104, 1e-45f, 0.625f};
    float *in, *out;
    cudaMallocManaged(&in, COUNT * sizeof(float));
    cudaMallocManaged(&out, 3 * COUNT * sizeof(float));
    for (unsigned i = 0, bits = 0; i < COUNT; i++, bits += 42949)
        memcpy(&in[i], &bits, sizeof bits);
    memcpy(in, special, sizeof special);
    evaluate<<<COUNT / 100, 100>>>(in, out);
    cudaDeviceSynchronize();
    int wrong[3] = {};
    for (int i = 0; i < COUNT; i++) {
        double x = in[i];
        wrong[0] += !is_near(out[i], exp(x), 2);
        wrong[1] += !is_near(out[COUNT + i], log(x), 1);
        wrong[2] += !is_near(out[2 * COUNT + i], tanh(x), 2);
    }
    printf("wrong: %d %d %d\n", wrong[0], wrong[1], wrong[2]);
    printf("%g %g %g %g\n", out[0], out[COUNT + 2], out[2 * COUNT + 1], out[2 * COUNT + 3]);
}
