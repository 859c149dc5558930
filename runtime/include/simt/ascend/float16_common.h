// On Ascend, half and bfloat16_t are arithmetic types: they mix with other numbers, and printf takes them.
#pragma once
#include <simt_api/device_atomic_functions.h>
#include <simt_api/device_warp_functions.h>

// The type in which H, a 16-bit float, meets the built-in number T: as in C, an integer gives way to a floating type.
template <class H, class T, bool = __simt_is_float16<H> && !__is_class(T) && __is_convertible(T, double)>
struct __simt_mixed {
};
template <class H, class T> struct __simt_mixed<H, T, true> {
    using type = H;
};
template <class H> struct __simt_mixed<H, float, true> {
    using type = float;
};
template <class H> struct __simt_mixed<H, double, true> {
    using type = double;
};

#define __SIMT_MIXED_OPERATOR(op) \
    template <class H, class T, class R = typename __simt_mixed<H, T>::type> auto operator op(H a, T b) \
    { \
        return R(a) op R(b); \
    } \
    template <class T, class H, class R = typename __simt_mixed<H, T>::type, class = void> auto operator op(T a, H b) \
    { \
        return R(a) op R(b); \
    }
__SIMT_MIXED_OPERATOR(+)
__SIMT_MIXED_OPERATOR(-)
__SIMT_MIXED_OPERATOR(*)
__SIMT_MIXED_OPERATOR(/)
__SIMT_MIXED_OPERATOR(==)
__SIMT_MIXED_OPERATOR(!=)
__SIMT_MIXED_OPERATOR(<)
__SIMT_MIXED_OPERATOR(<=)
__SIMT_MIXED_OPERATOR(>)
__SIMT_MIXED_OPERATOR(>=)

template <class T> auto __simt_printable(T value)
{
    if constexpr (__simt_is_float16<T>)
        return float(value);
    else
        return value;
}
template <class... T, class = __simt_if<(__simt_is_float16<T> || ...)>> int printf(const char *format, T... values)
{
    return printf(format, __simt_printable(values)...);
}
