// Conversions with an explicit rounding mode, and reinterpretation of bits.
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

__global__ void to_integer(const double *in, int n)
{
    for (int i = 0; i < n; i++) {
        double d = in[i];
        float f = d;
        printf("%g: int %d %d %d %d unsigned %u %u long %lld %lld from double %d %d %d %lld\n", d, __float2int_rn(f),
               __float2int_rz(f), __float2int_ru(f), __float2int_rd(f), __float2uint_rn(f), __float2uint_ru(f),
               __float2ll_rn(f), __float2ll_rd(f), __double2int_rn(d), __double2int_ru(d), __double2int_rd(d),
               __double2ll_rz(d));
    }
}

__global__ void to_float(const int *in, int n)
{
    for (int i = 0; i < n; i++) {
        int v = in[i];
        double third = v / 3.0;
        printf("%d: %.0f %.0f %.0f %.0f cast %.0f unsigned %.0f %.0f long %a\n", v, __int2float_rn(v),
               __int2float_rz(v), __int2float_ru(v), __int2float_rd(v), (float)v, __uint2float_rn(v),
               __uint2float_rz(v), __ll2float_rn(v * 1000003LL));
        printf("  third %a %a %a %a\n", __double2float_rn(third), __double2float_rz(third), __double2float_ru(third),
               __double2float_rd(third));
    }
}

__global__ void bits(const double *in)
{
    double d = in[4];
    float f = d;
    printf("%08x %08x %g %g\n", __float_as_int(f), __float_as_uint(-f), __int_as_float(0x40490fdb),
           __uint_as_float(0xff800000u));
    printf("%016llx %g\n", __double_as_longlong(d), __longlong_as_double(0x4004000000000000LL));
    printf("%08x %08x %a\n", __double2hiint(d), __double2loint(d), __hiloint2double(0x3ff00000, -1));
}

int main()
{
    const double reals[] = {0.5, 1.5, 2.5, -2.5, -7.3, 1e6 + 0.75};
    const int integers[] = {16777217, 16777219, -16777217, 2147483647};
    double *in = upload(reals, 6);
    to_integer<<<1, 1>>>(in, 6);
    cudaDeviceSynchronize();
    to_float<<<1, 1>>>(upload(integers, 4), 4);
    cudaDeviceSynchronize();
    bits<<<1, 1>>>(in);
    return cudaDeviceSynchronize();
}
