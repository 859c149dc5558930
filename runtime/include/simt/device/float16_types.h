// A 16-bit floating type and its pair, with their conversions. There is no guard: <cuda_fp16.h> and <cuda_bf16.h> each
// include this once, after defining
//     __SIMT_H, __SIMT_H2, __SIMT_H_RAW, __SIMT_H2_RAW   the types
//     __SIMT_NAME(left, right)                           pastes the type's part of a name between two others
//     __simt_narrow_NAME(float), __simt_widen_NAME(bits) its conversions
#include <simt/device/float16_common.h>

struct __SIMT_H_RAW {
    __simt_u16 x;
};
struct alignas(4) __SIMT_H2_RAW {
    __simt_u16 x, y;
};

struct __SIMT_H {
    __simt_u16 __x;

    __SIMT_H() = default;
    constexpr __SIMT_H(__SIMT_H_RAW raw) : __x(raw.x) {}
    __SIMT_H(float x) : __x(__narrow(x)) {}
    template <class T, class = __simt_if<!__is_class(T) && __is_convertible(T, double)>>
    __SIMT_H(T x) : __x(__simt_narrow<__SIMT_H, __simt_rn>(+x))
    {
    }
    operator float() const { return __widen(__x); }
    operator __SIMT_H_RAW() const volatile { return {__x}; }
    explicit operator __simt_i8() const { return __simt_to_integer<__simt_i8, __simt_rz>(__widen(__x)); }
    explicit operator __simt_u8() const { return __simt_to_integer<__simt_u8, __simt_rz>(__widen(__x)); }
    explicit operator short() const { return __simt_to_integer<short, __simt_rz>(__widen(__x)); }
    explicit operator __simt_u16() const { return __simt_to_integer<__simt_u16, __simt_rz>(__widen(__x)); }
    // As a template, it leaves the assignment of objects that are not volatile trivial.
    template <class = void> void operator=(const __SIMT_H &other) volatile { __x = other.__x; }

    static __simt_u16 __narrow(float x) { return __SIMT_NAME(__simt_narrow_, )(x); }
    static float __widen(__simt_u16 bits) { return __SIMT_NAME(__simt_widen_, )(bits); }
    static constexpr __SIMT_H __from_bits(unsigned bits) { return __SIMT_H_RAW{(__simt_u16)bits}; }
};

struct alignas(4) __SIMT_H2 {
    __SIMT_H x, y;

    __SIMT_H2() = default;
    constexpr __SIMT_H2(__SIMT_H low, __SIMT_H high) : x(low), y(high) {}
    constexpr __SIMT_H2(__SIMT_H2_RAW raw) : x(__SIMT_H_RAW{raw.x}), y(__SIMT_H_RAW{raw.y}) {}
    operator __SIMT_H2_RAW() const { return {x.__x, y.__x}; }

    static __SIMT_H2 __from_bits(unsigned bits) { return __SIMT_H2_RAW{(__simt_u16)bits, (__simt_u16)(bits >> 16)}; }
};

// With these, shuffles and atomic updates take both types.
inline unsigned __simt_to_bits(__SIMT_H a) { return a.__x; }
inline unsigned __simt_to_bits(__SIMT_H2 a) { return a.x.__x | (unsigned)a.y.__x << 16; }
__SIMT_H __simt_lane_type(__SIMT_H);
__SIMT_H2 __simt_lane_type(__SIMT_H2);

// clang-format off
inline __SIMT_H __SIMT_NAME(__float2, )(float x) { return x; }
inline __SIMT_H __SIMT_NAME(__double2, )(double x) { return x; }
inline float __SIMT_NAME(__, 2float)(__SIMT_H a) { return a; }
inline short __SIMT_NAME(__, _as_short)(__SIMT_H a) { return a.__x; }
inline __simt_u16 __SIMT_NAME(__, _as_ushort)(__SIMT_H a) { return a.__x; }
inline __SIMT_H __SIMT_NAME(__short_as_, )(short bits) { return __SIMT_H::__from_bits(bits); }
inline __SIMT_H __SIMT_NAME(__ushort_as_, )(__simt_u16 bits) { return __SIMT_H::__from_bits(bits); }

#define __SIMT_TO_FLOAT16(from, T, mode) \
    inline __SIMT_H __SIMT_NAME(__##from##2, mode)(T x) { return __simt_to_float16<__SIMT_H, __simt##mode>(x); }
#define __SIMT_FROM_FLOAT16(to, T, mode) \
    inline T __SIMT_NAME(__, 2##to##mode)(__SIMT_H a) { return __simt_to_integer<T, __simt##mode>(a); }
#define __SIMT_FLOAT16_AND(name, T, mode) __SIMT_TO_FLOAT16(name, T, mode) __SIMT_FROM_FLOAT16(name, T, mode)
#define __SIMT_FLOAT16_CONVERSIONS(unused, mode) \
    __SIMT_TO_FLOAT16(float, float, mode) \
    __SIMT_FLOAT16_AND(short, short, mode) __SIMT_FLOAT16_AND(ushort, __simt_u16, mode) \
    __SIMT_FLOAT16_AND(int, int, mode) __SIMT_FLOAT16_AND(uint, unsigned, mode) \
    __SIMT_FLOAT16_AND(ll, __simt_i64, mode) __SIMT_FLOAT16_AND(ull, __simt_u64, mode)
__SIMT_EACH_ROUNDING(__SIMT_FLOAT16_CONVERSIONS, )
__SIMT_FROM_FLOAT16(char, __simt_i8, _rz)
__SIMT_FROM_FLOAT16(uchar, __simt_u8, _rz)

inline __SIMT_H2 __SIMT_NAME(make_, 2)(__SIMT_H low, __SIMT_H high) { return {low, high}; }
inline __SIMT_H2 __SIMT_NAME(__halves2, 2)(__SIMT_H low, __SIMT_H high) { return {low, high}; }
inline __SIMT_H2 __SIMT_NAME(__floats2, 2_rn)(float low, float high) { return {low, high}; }
inline __SIMT_H2 __SIMT_NAME(__float22, 2_rn)(float2 v) { return {v.x, v.y}; }
inline __SIMT_H2 __SIMT_NAME(__float2, 2_rn)(float x) { return {x, x}; }
inline float2 __SIMT_NAME(__, 22float2)(__SIMT_H2 a) { return {a.x, a.y}; }
inline __SIMT_H __SIMT_NAME(__low2, )(__SIMT_H2 a) { return a.x; }
inline __SIMT_H __SIMT_NAME(__high2, )(__SIMT_H2 a) { return a.y; }
inline __SIMT_H2 __SIMT_NAME(__low2, 2)(__SIMT_H2 a) { return {a.x, a.x}; }
inline __SIMT_H2 __SIMT_NAME(__high2, 2)(__SIMT_H2 a) { return {a.y, a.y}; }
inline __SIMT_H2 __SIMT_NAME(__lows2, 2)(__SIMT_H2 a, __SIMT_H2 b) { return {a.x, b.x}; }
inline __SIMT_H2 __SIMT_NAME(__highs2, 2)(__SIMT_H2 a, __SIMT_H2 b) { return {a.y, b.y}; }
inline __SIMT_H2 __lowhigh2highlow(__SIMT_H2 a) { return {a.y, a.x}; }
inline float __low2float(__SIMT_H2 a) { return a.x; }
inline float __high2float(__SIMT_H2 a) { return a.y; }
// clang-format on
