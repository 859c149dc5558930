/* Bit counts and half precision for code that libtcc compiles. Nothing here may call libgcc, which libtcc lacks. */
#include "runtime/abi.h"

typedef union {
    float value;
    unsigned bits;
} Float;

enum {
    FLOAT_INFINITY = 0x7f800000,
    HALF_INFINITY = 0x7c00,
    HALF_SIGN = 0x8000,
    HALF_LEAST_NORMAL = 0x400,
    EXTRA_BITS = 13,             /* of a float's significand */
    BIAS_DIFFERENCE = 112 << 23, /* of the exponents, in a float */
};

/* A GPU gives every NaN as all ones after the sign. */
float simt_half_to_float(unsigned bits)
{
    unsigned magnitude = bits & (HALF_SIGN - 1);
    Float result = {.bits = (magnitude << EXTRA_BITS) + BIAS_DIFFERENCE};
    if (magnitude > HALF_INFINITY)
        return (Float){.bits = 0x7fffffff}.value;
    if (magnitude == HALF_INFINITY)
        result.bits = FLOAT_INFINITY;
    else if (magnitude < HALF_LEAST_NORMAL)
        result.value = (float)magnitude * 0x1p-24F;
    return bits & HALF_SIGN ? -result.value : result.value;
}

unsigned simt_float_to_half(float value)
{
    Float magnitude = {value};
    unsigned sign = magnitude.bits >> 16 & HALF_SIGN;
    magnitude.bits &= 0x7fffffff;
    if (magnitude.bits > FLOAT_INFINITY)
        return 0x7fff;
    if (magnitude.value >= 65520.0F)
        return sign | HALF_INFINITY;
    if (magnitude.value < 0x1p-14F) /* the last place of 0.5 is that of a subnormal half, so the sum rounds it */
        return sign | ((Float){magnitude.value + 0.5F}.bits - (Float){0.5F}.bits);
    unsigned to_even = (1 << (EXTRA_BITS - 1)) - 1 + (magnitude.bits >> EXTRA_BITS & 1);
    return sign | (magnitude.bits - BIAS_DIFFERENCE + to_even) >> EXTRA_BITS;
}

int simt_popcount(unsigned long value)
{
    value -= value >> 1 & 0x5555555555555555;
    value = (value & 0x3333333333333333) + (value >> 2 & 0x3333333333333333);
    return (int)(((value + (value >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

int simt_leading_zeros(unsigned long value)
{
    return value ? __builtin_clzl(value) : 64;
}

unsigned long simt_reverse_bits(unsigned long value)
{
    value = (value >> 1 & 0x5555555555555555) | (value & 0x5555555555555555) << 1;
    value = (value >> 2 & 0x3333333333333333) | (value & 0x3333333333333333) << 2;
    value = (value >> 4 & 0x0f0f0f0f0f0f0f0f) | (value & 0x0f0f0f0f0f0f0f0f) << 4;
    return __builtin_bswap64(value);
}

unsigned long simt_multiply_high(unsigned long a, unsigned long b)
{
    return (unsigned long)((unsigned __int128)a * b >> 64);
}

long simt_signed_multiply_high(long a, long b)
{
    return (long)((__int128)a * b >> 64);
}
