// Runs an expression on seeded operands, rich in edge cases, and prints a hash of its results. The expected hashes come
// from an NVIDIA GPU.
#pragma once
#include <stdio.h>

typedef unsigned long long Bits;

// Random bits, as any type of operand.
struct Operand {
    Bits bits;

    // Integers of every length, often with long runs of equal bits.
    __device__ long long ll() const
    {
        long long value = (long long)(bits * 0x9e3779b97f4a7c15ULL) >> (bits >> 8) % 64;
        return bits % 4 == 0 ? value << (bits >> 16) % 64 : value;
    }
    __device__ int i() const { return bits % 8 == 1 ? ll() >> 32 : ll(); }
    __device__ unsigned u() const { return i(); }
    __device__ unsigned small() const { return (bits >> 20) % 70; }

    // Zeros, infinities, NaN, subnormals, numbers near 1 and near the limits, and short mantissas, which make ties.
    __device__ Bits real(int exponent_bits, int mantissa_bits) const
    {
        Bits top = (1ULL << exponent_bits) - 1, mantissa = ll() & ((1ULL << mantissa_bits) - 1), pick = bits >> 24;
        Bits exponents[] = {pick % 3, top - pick % 3, pick % top, top / 2 + pick % 70 % (top / 2)};
        Bits exponent = (bits >> 2) % 8 < 4 ? exponents[(bits >> 2) % 4] : top / 2 - 3 + pick % 8;
        if (bits % 3 == 0)
            mantissa &= ~0ULL << (bits >> 40) % (mantissa_bits + 8);
        return ((bits >> 63 << exponent_bits | exponent) << mantissa_bits) | mantissa;
    }
    __device__ float f() const { return __uint_as_float(real(8, 23)); }
    __device__ double d() const { return __longlong_as_double(real(11, 52)); }
};

// All NaNs count as one.
template <class T> __device__ Bits bits_of(T x)
{
    return x;
}
__device__ inline Bits bits_of(double x)
{
    return x != x ? 1 : __double_as_longlong(x);
}
__device__ inline Bits bits_of(float x)
{
    return bits_of((double)x);
}

__device__ __noinline__ void digest(const char *name, Bits (*function)(Operand, Operand, Operand))
{
    Bits state = 1, hash = 0;
    for (int i = 0; i < 2000; i++) {
        Operand operands[3];
        for (Operand &operand : operands) {
            state = state * 6364136223846793005ULL + 1442695040888963407ULL;
            operand.bits = state ^ state >> 29;
        }
        hash = (hash ^ hash >> 31) * 1000003 + function(operands[0], operands[1], operands[2]);
    }
    printf("%s %08x\n", name, (unsigned)(hash ^ hash >> 32));
}

#define DIGEST(name, ...) digest(#name, [](Operand a, Operand b, Operand c) { return bits_of(name(__VA_ARGS__)); })
#define DIGEST_ROUNDED(name, ...) \
    DIGEST(name##_rn, __VA_ARGS__), DIGEST(name##_rz, __VA_ARGS__), DIGEST(name##_ru, __VA_ARGS__), \
        DIGEST(name##_rd, __VA_ARGS__)
