// An activation function on four values at a time.
#include "bench.cuh"

__device__ float activate(float x)
{
    return 0.5f * x * (1.0f + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
}

__global__ void gelu(const float4 *in, float4 *out, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        float4 v = in[i];
        v.x = activate(v.x);
        v.y = activate(v.y);
        v.z = activate(v.z);
        v.w = activate(v.w);
        out[i] = v;
    }
}

int main()
{
    const int n = 500000;
    float4 *in = (float4 *)random_reals(4 * n, 1, -4, 4), *out = (float4 *)zeroed_result(4 * n);
    MEASURE(gelu, 256, 256, in, out, n);
}
