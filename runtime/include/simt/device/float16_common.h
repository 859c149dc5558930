// What half and bfloat16 share. H is either type; it has __narrow, from float to the nearest bits, and __widen.
#pragma once
#include <simt/device/rounding.h>
#include <simt/device/traits.h>

// Any number, rounded once.
template <class H, __simt_rounding Mode, class T> __simt_u16 __simt_narrow(T number)
{
    float x = __simt_to_float<__simt_ro>(number);
    if constexpr (Mode == __simt_rn) {
        return H::__narrow(x);
    } else if constexpr (Mode == __simt_rna) {
        return H::__narrow(__simt_break_tie(x));
    } else {
        __simt_u16 nearest = H::__narrow(x);
        return __simt_step<Mode>(nearest, nearest >> 15, x - H::__widen(nearest));
    }
}
template <class H, __simt_rounding Mode, class T> H __simt_to_float16(T number)
{
    return H::__from_bits(__simt_narrow<H, Mode>(number));
}

// Saturates. A cast in device code does that too, but only to 32 bits or more.
template <class To, __simt_rounding Mode> To __simt_to_integer(float x)
{
    float whole = __simt_whole<Mode>(x);
    if constexpr (sizeof(To) < 4) {
        constexpr int count = 1 << 8 * sizeof(To), lowest = To(-1) < 0 ? -count / 2 : 0, highest = lowest + count - 1;
        return whole != whole ? 0 : (int)__simt_fmin<float>(__simt_fmax<float>(whole, lowest), highest);
    } else {
        return (To)whole;
    }
}

// `Wide` holds the product of any two H exactly.
template <class H, class Wide> __simt_u16 __simt_fma16(__simt_u16 a, __simt_u16 b, __simt_u16 c)
{
    return __simt_narrow<H, __simt_rn>(__simt_add<__simt_ro>(Wide(H::__widen(a)) * H::__widen(b), Wide(H::__widen(c))));
}

// Calls `define(name, expression)` for each comparison of the floats x and y. Those that end in u hold for NaN.
// clang-format off
#define __SIMT_EACH_COMPARISON(define) \
    define(eq, x == y) define(ne, x < y || x > y) define(lt, x < y) define(le, x <= y) define(gt, x > y) \
    define(ge, x >= y) define(equ, !(x < y || x > y)) define(neu, x != y) define(ltu, !(x >= y)) \
    define(leu, !(x > y)) define(gtu, !(x <= y)) define(geu, !(x < y))
// clang-format on
