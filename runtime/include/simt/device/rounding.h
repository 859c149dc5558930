// Rounding in a given direction, on a processor that is left rounding to nearest. The method is always the same: take
// the nearest result, find the sign of its error, and step to the neighbour if the direction asks for it.
#pragma once
#include <simt/device/warp.h>

// Named as the suffixes of the intrinsics are. A value that was rounded to odd can be rounded again, to a format at
// least two bits narrower, as if it were exact.
enum __simt_rounding {
    __simt_rn,  // to nearest, ties to even
    __simt_rz,  // towards zero
    __simt_ru,  // up
    __simt_rd,  // down
    __simt_rna, // to nearest, ties away from zero
    __simt_ro,  // to odd
};

// Calls `define(..., suffix)` for each of CUDA's directions.
#define __SIMT_EACH_ROUNDING(define, ...) \
    define(__VA_ARGS__, _rn) define(__VA_ARGS__, _rz) define(__VA_ARGS__, _ru) define(__VA_ARGS__, _rd)

// Corrects the nearest result, given as `bits` whose sign bit is `negative`. `error` has the sign of the exact result
// minus the nearest, or is NaN where there is none. Mode is no rounding to nearest.
template <__simt_rounding Mode, class Bits, class T> Bits __simt_step(Bits bits, bool negative, T error)
{
    bool too_large = negative ? error > 0 : error < 0, too_small = negative ? error < 0 : error > 0;
    bool outwards = Mode == __simt_ro ? !(bits & 1) : Mode == (negative ? __simt_rd : __simt_ru);
    bool inwards = Mode == __simt_ro ? !(bits & 1) : !outwards;
    return bits + (too_small & outwards) - (too_large & inwards);
}
template <__simt_rounding Mode, class T, class Error> T __simt_correct(T nearest, Error error)
{
    auto bits = __simt_to_bits(nearest);
    return __simt_from_bits<T>(__simt_step<Mode>(bits, bits >> (8 * sizeof bits - 1), error));
}

// Moves a value that is a tie in some narrower format just beyond it. No other value rounds differently for it.
template <class T> T __simt_break_tie(T x) { return x - x == 0 ? __simt_from_bits<T>(__simt_to_bits(x) | 1) : x; }

template <__simt_rounding Mode, class T> T __simt_whole(T x)
{
    if constexpr (Mode == __simt_rn)
        return __simt_rint(x);
    else if constexpr (Mode == __simt_rz)
        return __simt_trunc(x);
    else if constexpr (Mode == __simt_ru)
        return __simt_ceil(x);
    else if constexpr (Mode == __simt_rd)
        return __simt_floor(x);
    else
        return __simt_round(x);
}

// The error of sum = a + b, exactly. Dekker's order of operations cannot overflow on the way.
template <class T> T __simt_sum_error(T a, T b, T sum)
{
    return __simt_fabs(a) < __simt_fabs(b) ? a - (sum - b) : b - (sum - a);
}

template <__simt_rounding Mode, class T> T __simt_add(T a, T b)
{
    if constexpr (Mode == __simt_rn) {
        return a + b;
    } else if constexpr (Mode == __simt_rd) {
        return -__simt_add<__simt_ru>(-a, -b); // an exact zero comes out negative
    } else {
        T sum = a + b;
        bool overflowed = sum - sum != 0 && a - a == 0 && b - b == 0;
        return __simt_correct<Mode>(sum, overflowed ? -sum : __simt_sum_error(a, b, sum));
    }
}

// Any number as a double. Only a 64-bit integer can be inexact: it is the sum of its halves.
template <__simt_rounding Mode, class T> double __simt_to_double(T x)
{
    if constexpr (sizeof(T) != 8 || __is_same(T, double) || Mode == __simt_rn)
        return (double)x;
    else
        return x ? __simt_add<Mode>((double)(x >> 32) * 0x1p32, (double)(unsigned)x) : 0.0;
}

template <__simt_rounding Mode, class T> float __simt_to_float(T x)
{
    if constexpr (Mode == __simt_rn || __is_same(T, float)) {
        return (float)x;
    } else {
        double wide = __simt_to_double<__simt_ro>(x);
        if constexpr (Mode == __simt_rna)
            return (float)__simt_break_tie(wide);
        else
            return __simt_correct<Mode>((float)wide, wide - (float)wide);
    }
}
