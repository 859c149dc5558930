// float4 and its kin with their make_ functions, and dim3.
#pragma once
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__

// Ascend aligns a vector to its size, and lays out three elements as four. CUDA aligns to 16 at most, and packs three.
#ifdef __SIMT_ASCEND__
#define __SIMT_ALIGN_3(T) alignas(4 * sizeof(T))
#define __SIMT_ALIGN_4(T) alignas(4 * sizeof(T))
#else
#define __SIMT_ALIGN_3(T)
#define __SIMT_ALIGN_4(T) alignas(sizeof(T) > 4 ? 16 : 4 * sizeof(T))
#endif

// clang-format off
#define __SIMT_VECTOR_4(name, T, alignment) \
    struct alignment name { T x, y, z, w; }; \
    constexpr name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }

#define __SIMT_VECTORS(name, T) \
    struct name##1 { T x; }; \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; }; \
    struct __SIMT_ALIGN_3(T) name##3 { T x, y, z; }; \
    constexpr name##1 make_##name##1(T x) { return {x}; } \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; } \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    __SIMT_VECTOR_4(name##4, T, __SIMT_ALIGN_4(T))

#define __SIMT_WIDE_VECTORS(name, T) \
    __SIMT_VECTORS(name, T) \
    __SIMT_VECTOR_4(name##4_16a, T, alignas(16)) \
    __SIMT_VECTOR_4(name##4_32a, T, alignas(32))

typedef signed char __simt_i8;
typedef unsigned char __simt_u8;
typedef unsigned short __simt_u16;
typedef unsigned long __simt_ulong;
typedef long long __simt_i64;
typedef unsigned long long __simt_u64;

__SIMT_VECTORS(char, __simt_i8)
__SIMT_VECTORS(uchar, __simt_u8)
__SIMT_VECTORS(short, short)
__SIMT_VECTORS(ushort, __simt_u16)
__SIMT_VECTORS(int, int)
__SIMT_VECTORS(uint, unsigned)
__SIMT_VECTORS(float, float)
__SIMT_WIDE_VECTORS(long, long)
__SIMT_WIDE_VECTORS(ulong, __simt_ulong)
__SIMT_WIDE_VECTORS(longlong, __simt_i64)
__SIMT_WIDE_VECTORS(ulonglong, __simt_u64)
__SIMT_WIDE_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
// clang-format on
