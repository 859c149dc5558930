// For g++ and clang++: the built-ins that half and bfloat16 are written on, so that host files can use those types.
#pragma once

#include <cmath>
#include <cstring>
#include <type_traits>

#include <simt/builtins.h>
#include <vector_types.h>

#define __is_convertible(From, To) std::is_convertible<From, To>::value

inline bool __simt_on_device() { return false; }

template <class To, class From> To __simt_bit_cast(From value)
{
    To result;
    std::memcpy(&result, &value, sizeof result);
    return result;
}

// clang-format off
#define __SIMT_FROM_STD_1(name) template <class T> T __simt_##name(T x) { return std::name(x); }
#define __SIMT_FROM_STD_2(name) template <class T> T __simt_##name(T x, T y) { return std::name(x, y); }
__SIMT_FROM_STD_1(fabs) __SIMT_FROM_STD_1(floor) __SIMT_FROM_STD_1(ceil) __SIMT_FROM_STD_1(trunc)
__SIMT_FROM_STD_1(rint) __SIMT_FROM_STD_1(round) __SIMT_FROM_STD_2(fmin) __SIMT_FROM_STD_2(fmax)
    // clang-format on

    inline float __simt_half_to_float(unsigned short bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    if (exponent == 31 && fraction)
        return __simt_bit_cast<float>(0x7fffffffu);
    float size = exponent == 31 ? HUGE_VALF
                 : exponent     ? std::ldexp(float(fraction + 1024), exponent - 25)
                                : std::ldexp(float(fraction), -24);
    return bits >> 15 ? -size : size;
}

inline unsigned short __simt_float_to_half(float value)
{
    float size = std::fabs(value);
    int sign = std::signbit(value) << 15;
    if (!(size < 65520))
        return size != size ? 0x7fff : sign | 0x7c00;
    int exponent = size < 0x1p-14f ? -14 : std::ilogb(size);
    return sign | (((exponent + 14) << 10) + int(std::rint(std::ldexp(size, 10 - exponent))));
}
