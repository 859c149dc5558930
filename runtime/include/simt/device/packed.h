// Arithmetic on two 16-bit or four 8-bit integers packed in a word: dot products and the "video" intrinsics.
#pragma once
#include <simt/device/integer.h>

// `sum` plus the dot product of the elements of `a`, of type A, with as many bytes of `b`, of type B.
template <class A, class B> __device__ unsigned __simt_dot(unsigned a, unsigned b, unsigned sum)
{
    for (unsigned i = 0; i < 4 / sizeof(A); i++)
        sum += A(a >> 8 * sizeof(A) * i) * B(b >> 8 * i);
    return sum;
}
template <class V> __device__ unsigned __simt_pack(V v)
{
    if constexpr (sizeof v.x == 1)
        return __simt_u8(v.x) | __simt_u8(v.y) << 8 | __simt_u8(v.z) << 16 | __simt_u8(v.w) << 24;
    else
        return __simt_u16(v.x) | __simt_u16(v.y) << 16;
}

#define __SIMT_DOT(name, T, A, B, VectorA, VectorB, shift) \
    [[simt_native(#name)]] __device__ inline T name(T a, T b, T sum) { return __simt_dot<A, B>(a, b >> shift, sum); } \
    __device__ inline T name(VectorA a, VectorB b, T sum) { return name(T(__simt_pack(a)), T(__simt_pack(b)), sum); }
__SIMT_DOT(__dp4a, int, __simt_i8, __simt_i8, char4, char4, 0)
__SIMT_DOT(__dp4a, unsigned, __simt_u8, __simt_u8, uchar4, uchar4, 0)
__SIMT_DOT(__dp2a_lo, int, short, __simt_i8, short2, char4, 0)
__SIMT_DOT(__dp2a_lo, unsigned, __simt_u16, __simt_u8, ushort2, uchar4, 0)
__SIMT_DOT(__dp2a_hi, int, short, __simt_i8, short2, char4, 16)
__SIMT_DOT(__dp2a_hi, unsigned, __simt_u16, __simt_u8, ushort2, uchar4, 16)

enum __simt_packed_operation {
    __simt_vadd,
    __simt_vsub,
    __simt_vabsdiff,
    __simt_vavg,  // halves round away from zero
    __simt_vhadd, // halves round down
    __simt_vmin,
    __simt_vmax,
    __simt_vset, // 1 if the order of the operands is among the flags, else 0
    __simt_vcmp, // the same with all bits set
};
enum { __simt_vlt = 1, __simt_veq = 2, __simt_vgt = 4, __simt_vsaturate = 8, __simt_vsum = 16 };

// Applies an operation to each pair of elements of type T. The results are packed again, or summed.
template <class T, __simt_packed_operation Operation, int Flags = 0>
__device__ unsigned __simt_packed(unsigned left, unsigned right)
{
    constexpr int bits = 8 * sizeof(T), all = (1 << bits) - 1, lowest = T(-1) < 0 ? -(all + 1) / 2 : 0;
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += bits) {
        int a = T(left >> shift), b = T(right >> shift), r;
        int holds = (Flags & (a < b ? __simt_vlt : a == b ? __simt_veq : __simt_vgt)) != 0;
        switch (Operation) {
        case __simt_vadd: r = a + b; break;
        case __simt_vsub: r = a - b; break;
        case __simt_vabsdiff: r = abs(a - b); break;
        case __simt_vavg: r = (a + b + (a + b >= 0)) >> 1; break;
        case __simt_vhadd: r = (a + b) >> 1; break;
        case __simt_vmin: r = min(a, b); break;
        case __simt_vmax: r = max(a, b); break;
        case __simt_vset: r = holds; break;
        case __simt_vcmp: r = -holds; break;
        }
        if (Flags & __simt_vsaturate)
            r = min(max(r, lowest), lowest + all);
        result += Flags & __simt_vsum ? r : (r & all) << shift;
    }
    return result;
}

// The forms of a name on two elements and on four: unsigned, signed, and both with their letter.
#define __SIMT_PACKED(name, ...) \
    __device__ inline unsigned name(unsigned a, unsigned b) { return __simt_packed<__VA_ARGS__>(a, b); }
#define __SIMT_PACKED_U(name, ...) \
    __SIMT_PACKED(name##2, __simt_u16, __VA_ARGS__) __SIMT_PACKED(name##4, __simt_u8, __VA_ARGS__)
#define __SIMT_PACKED_S(name, ...) \
    __SIMT_PACKED(name##2, short, __VA_ARGS__) __SIMT_PACKED(name##4, __simt_i8, __VA_ARGS__)
#define __SIMT_PACKED_BOTH(name, ...) __SIMT_PACKED_U(name##u, __VA_ARGS__) __SIMT_PACKED_S(name##s, __VA_ARGS__)
#define __SIMT_PACKED_ORDER(forms, order, flags) \
    forms(__vset##order, __simt_vset, flags) forms(__vcmp##order, __simt_vcmp, flags)
#define __SIMT_PACKED_UNARY(name, binary) \
    __device__ inline unsigned name##2(unsigned a) { return binary##2(0, a); } \
    __device__ inline unsigned name##4(unsigned a) { return binary##4(0, a); }

__SIMT_PACKED_U(__vadd, __simt_vadd)
__SIMT_PACKED_U(__vsub, __simt_vsub)
__SIMT_PACKED_U(__vaddus, __simt_vadd, __simt_vsaturate)
__SIMT_PACKED_S(__vaddss, __simt_vadd, __simt_vsaturate)
__SIMT_PACKED_U(__vsubus, __simt_vsub, __simt_vsaturate)
__SIMT_PACKED_S(__vsubss, __simt_vsub, __simt_vsaturate)
__SIMT_PACKED_U(__vhaddu, __simt_vhadd)
__SIMT_PACKED_BOTH(__vavg, __simt_vavg)
__SIMT_PACKED_BOTH(__vmin, __simt_vmin)
__SIMT_PACKED_BOTH(__vmax, __simt_vmax)
__SIMT_PACKED_BOTH(__vabsdiff, __simt_vabsdiff)
__SIMT_PACKED_BOTH(__vsad, __simt_vabsdiff, __simt_vsum)
__SIMT_PACKED_S(__simt_vabsdiffss, __simt_vabsdiff, __simt_vsaturate)
__SIMT_PACKED_ORDER(__SIMT_PACKED_U, eq, __simt_veq)
__SIMT_PACKED_ORDER(__SIMT_PACKED_U, ne, __simt_vlt | __simt_vgt)
__SIMT_PACKED_ORDER(__SIMT_PACKED_BOTH, lt, __simt_vlt)
__SIMT_PACKED_ORDER(__SIMT_PACKED_BOTH, le, __simt_vlt | __simt_veq)
__SIMT_PACKED_ORDER(__SIMT_PACKED_BOTH, gt, __simt_vgt)
__SIMT_PACKED_ORDER(__SIMT_PACKED_BOTH, ge, __simt_vgt | __simt_veq)
__SIMT_PACKED_UNARY(__vneg, __vsub)
__SIMT_PACKED_UNARY(__vnegss, __vsubss)
__SIMT_PACKED_UNARY(__vabs, __vabsdiffs)
__SIMT_PACKED_UNARY(__vabsss, __simt_vabsdiffss)
