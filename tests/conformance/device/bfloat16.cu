// bfloat16 and its pair type: ties to even, range, arithmetic, and a template shared with float and half.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

template <typename T> T *upload(const T *host, int n)
{
    T *device;
    cudaMalloc((void **)&device, n * sizeof(T));
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

#define BITS(b) (unsigned)__bfloat16_as_ushort(b)

__global__ void convert(const float *in, int n)
{
    for (int i = 0; i < n; i++) {
        __nv_bfloat16 b = __float2bfloat16(in[i]);
        printf("%g: %04x zero %04x back %g\n", in[i], BITS(b), BITS(__float2bfloat16_rz(in[i])), __bfloat162float(b));
    }
}

__global__ void arithmetic(nv_bfloat16 a, nv_bfloat16 b)
{
    printf("add %04x sub %04x mul %04x div %04x fused %04x\n", BITS(a + b), BITS(a - b), BITS(__hmul(a, b)),
           BITS(a / b), BITS(__hfma(a, b, -(a * b))));
    printf("compare %d %d max %g int %d one %g\n", a > b, __hlt(a, b), (float)__hmax(a, b), __bfloat162int_rz(b),
           (float)__ushort_as_bfloat16(0x3f80));
    __nv_bfloat162 p = __halves2bfloat162(a, b), q = __floats2bfloat162_rn(0.3f, 100.7f);
    float2 f = __bfloat1622float2(__hfma2(p, q, __hadd2(p, q)));
    printf("pair %g %g | %g %g\n", f.x, f.y, __low2float(q), (float)q.y);
}

// The same sum stalls at a different value in each type.
template <typename T> __global__ void accumulate(float *out, int count)
{
    T sum = T(0.0f), step = static_cast<T>(0.7f + threadIdx.x);
    for (int i = 0; i < count; i++)
        sum += step;
    out[threadIdx.x] = static_cast<float>(sum);
}

template <typename T> void run(const char *name)
{
    float host[2] = {}, *out = upload(host, 2);
    accumulate<T><<<1, 2>>>(out, 3000);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%s (%d bytes): %.4f %.4f\n", name, (int)sizeof(T), host[0], host[1]);
}

int main()
{
    const float values[] = {0.1f, 257.0f, 259.0f, -257.5f, 3.39e38f, 3.4e38f, 1e-39f};
    convert<<<1, 1>>>(upload(values, 7), 7);
    cudaDeviceSynchronize();
    arithmetic<<<1, 1>>>(__float2bfloat16(1.1f), __float2bfloat16(-3.3f));
    cudaDeviceSynchronize();
    run<float>("float");
    run<__half>("half");
    run<__nv_bfloat16>("bfloat16");
    return 0;
}
