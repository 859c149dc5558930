// half and half2: rounding, subnormals, overflow, arithmetic rounded at every step, shuffles and atomics.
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

#define BITS(h) (unsigned)__half_as_ushort(h)

__global__ void convert(const float *in, int n)
{
    for (int i = 0; i < n; i++) {
        half h = __float2half(in[i]);
        printf("%g: %04x zero %04x up %04x down %04x back %g int %d\n", in[i], BITS(h), BITS(__float2half_rz(in[i])),
               BITS(__float2half_ru(in[i])), BITS(__float2half_rd(in[i])), __half2float(h), __half2int_rn(h));
    }
}

__global__ void arithmetic(half a, half b)
{
    half one = 1.0f, sum = __int2half_rn(2046), nan = __ushort_as_half(0x7e00);
    for (int i = 0; i < 10; i++)
        sum += one;
    printf("sum %g add %04x sub %04x mul %04x div %04x neg %04x\n", (float)sum, BITS(a + b), BITS(__hsub(a, b)),
           BITS(a * b), BITS(__hdiv(a, b)), BITS(-a));
    printf("fused %04x abs %04x max %04x min %04x\n", BITS(__hfma(a, b, -(a * b))), BITS(__habs(b)),
           BITS(__hmax(nan, b)), BITS(__hmin(a, b)));
    printf("compare %d %d %d %d nan %d %d\n", a < b, a >= b, __hgt(a, b), __heq(a, a), __hisnan(nan), nan == nan);
    printf("sqrt %.2f exp %.2f\n", (float)hsqrt(a), (float)hexp(a));
    half2 p = __halves2half2(a, b), q = __floats2half2_rn(2.0f, -0.5f);
    half2 r = __hfma2(p, q, __float2half2_rn(1.0f)), s = __hadd2(p, __lowhigh2highlow(q)), m = p * q;
    float2 f = __half22float2(r);
    printf("half2 %g %g | %g %g | %04x %04x\n", f.x, f.y, __low2float(s), __high2float(s), BITS(m.x),
           BITS(__high2half(m)));
}

__global__ void together(const half *in, half *totals)
{
    half2 v = ((const half2 *)in)[threadIdx.x];
    for (int step = 1; step < 8; step *= 2)
        v = __hadd2(v, __shfl_xor_sync(0xffffffff, v, step));
    if (threadIdx.x % 8 == 0)
        atomicAdd((half2 *)totals, v);
    atomicAdd(totals + 2 + threadIdx.x % 2, __shfl_down_sync(0xffffffff, in[threadIdx.x], 1));
}

int main()
{
    const float values[] = {0.1f, -2.5f, 2049.0f, 2051.0f, 65519.0f, 65520.0f, 1e-7f, 2.9802322e-8f, -0.0f};
    half in[64], totals[4];
    for (int i = 0; i < 64; i++)
        in[i] = __float2half(i % 7 * 0.5f);
    for (int i = 0; i < 4; i++)
        totals[i] = __float2half(0.0f);
    convert<<<1, 1>>>(upload(values, 9), 9);
    cudaDeviceSynchronize();
    arithmetic<<<1, 1>>>(__float2half(1.1f), __float2half(-3.3f));
    cudaDeviceSynchronize();
    half *out = upload(totals, 4);
    together<<<1, 32>>>(upload(in, 64), out);
    cudaMemcpy(totals, out, sizeof totals, cudaMemcpyDeviceToHost);
    printf("totals %g %g %g %g, sizes %d %d\n", __half2float(totals[0]), __half2float(totals[1]), (float)totals[2],
           (float)totals[3], (int)sizeof(half), (int)sizeof(half2));
    return 0;
}
