// Arithmetic and conversions in each direction of rounding give a GPU's bits.
#include "digest.h"

__global__ void all()
{
    DIGEST_ROUNDED(__fadd, a.f(), b.f());
    DIGEST_ROUNDED(__fsub, a.f(), b.f());
    DIGEST_ROUNDED(__fmul, a.f(), b.f());
    DIGEST_ROUNDED(__fdiv, a.f(), b.f());
    DIGEST_ROUNDED(__fmaf, a.f(), b.f(), c.f());
    DIGEST_ROUNDED(__frcp, a.f());
    DIGEST_ROUNDED(__fsqrt, a.f());
    DIGEST(__frsqrt_rn, a.f());
    DIGEST_ROUNDED(__dadd, a.d(), b.d());
    DIGEST_ROUNDED(__dsub, a.d(), b.d());
    DIGEST_ROUNDED(__dmul, a.d(), b.d());
    DIGEST_ROUNDED(__ddiv, a.d(), b.d());
    DIGEST_ROUNDED(__fma, a.d(), b.d(), c.d());
    DIGEST_ROUNDED(__drcp, a.d());
    DIGEST_ROUNDED(__dsqrt, a.d());
    DIGEST_ROUNDED(__float2int, a.f());
    DIGEST_ROUNDED(__float2uint, a.f());
    DIGEST_ROUNDED(__float2ll, a.f());
    DIGEST_ROUNDED(__float2ull, a.f());
    DIGEST_ROUNDED(__double2int, a.d());
    DIGEST_ROUNDED(__double2uint, a.d());
    DIGEST_ROUNDED(__double2ll, a.d());
    DIGEST_ROUNDED(__double2ull, a.d());
    DIGEST_ROUNDED(__double2float, a.d());
    DIGEST_ROUNDED(__int2float, a.i());
    DIGEST_ROUNDED(__uint2float, a.u());
    DIGEST_ROUNDED(__ll2float, a.ll());
    DIGEST_ROUNDED(__ull2float, a.ll());
    DIGEST_ROUNDED(__ll2double, a.ll());
    DIGEST_ROUNDED(__ull2double, a.ll());
}

int main()
{
    all<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
