// Conversions, arithmetic and comparisons on half, bfloat16 and their pairs give a GPU's bits.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class H> __device__ unsigned long long bits_of_16(H x)
{
    return __hisnan(x) ? 1 : __float_as_uint(float(x));
}
__device__ unsigned long long bits_of(half x)
{
    return bits_of_16(x);
}
__device__ unsigned long long bits_of(nv_bfloat16 x)
{
    return bits_of_16(x);
}
__device__ unsigned long long bits_of(half2 v)
{
    return bits_of(v.x) << 32 | bits_of(v.y);
}
__device__ unsigned long long bits_of(nv_bfloat162 v)
{
    return bits_of(v.x) << 32 | bits_of(v.y);
}

#include "digest.h"

__device__ half h(Operand a)
{
    return __ushort_as_half(a.real(5, 10));
}
__device__ nv_bfloat16 bf(Operand a)
{
    return __ushort_as_bfloat16(a.real(8, 7));
}
__device__ half2 h2(Operand a)
{
    return {h(a), h({a.bits * 77 >> 3})};
}
__device__ nv_bfloat162 bf2(Operand a)
{
    return {bf(a), bf({a.bits * 77 >> 3})};
}

template <class T> __device__ T operators(T a, T b, T c)
{
    a -= b;
    ++a;
    return a < c ? -a / b : c;
}

#define DIGEST_TYPE(name, one, pair) \
    DIGEST_ROUNDED(__float2##name, a.f()); \
    DIGEST_ROUNDED(__ll2##name, a.ll()); \
    DIGEST_ROUNDED(__uint2##name, a.u()); \
    DIGEST_ROUNDED(__##name##2int, one(a)); \
    DIGEST(__##name##2ushort_ru, one(a)), DIGEST(__##name##2short_rn, one(a)), DIGEST(__##name##2ull_rz, one(a)); \
    DIGEST(__##name##2char_rz, one(a)), DIGEST(__double2##name, a.d()), DIGEST(__floats2##name##2_rn, a.f(), b.f()); \
    DIGEST(__hadd, one(a), one(b)), DIGEST(__hmul, one(a), one(b)), DIGEST(__hdiv, one(a), one(b)); \
    DIGEST(__hfma, one(a), one(b), one(c)), DIGEST(__hfma_sat, one(a), one(b), one(c)); \
    DIGEST(__hfma_relu, one(a), one(b), one(c)), DIGEST(__hsub_sat, one(a), one(b)); \
    DIGEST(__hmin, one(a), one(b)), DIGEST(__hmax_nan, one(a), one(b)), DIGEST(__hisinf, one(a)); \
    DIGEST(__hne, one(a), one(b)), DIGEST(__hgeu, one(a), one(b)), DIGEST(hrint, one(a)), DIGEST(hsqrt, one(a)); \
    DIGEST(__hsub2, pair(a), pair(b)), DIGEST(__hfma2, pair(a), pair(b), pair(c)), DIGEST(__habs2, pair(a)); \
    DIGEST(__hlt2, pair(a), pair(b)), DIGEST(__hbleu2, pair(a), pair(b)), DIGEST(__hgt2_mask, pair(a), pair(b)); \
    DIGEST(__hcmadd, pair(a), pair(b), pair(c)), DIGEST(h2floor, pair(a)); \
    DIGEST(operators, one(a), one(b), one(c)), DIGEST(operators, pair(a), pair(b), pair(c))

__global__ void all()
{
    DIGEST_TYPE(half, h, h2);
    DIGEST_TYPE(bfloat16, bf, bf2);
}

int main()
{
    all<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
