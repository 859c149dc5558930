/* float4 and its kin with their make_ functions, and dim3. For C and C++. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__

#ifndef __SIMTCC__
#include "simt/host_qualifiers.h"
#endif

/* clang-format off */
#ifdef __cplusplus
#define __SIMT_ALIGNED(bytes) alignas(bytes)
#define __SIMT_MAKE(name, parameters, ...) constexpr name make_##name parameters { return {__VA_ARGS__}; }
#else
#define __SIMT_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define __SIMT_MAKE(name, parameters, ...) \
    typedef struct name name; \
    static inline name make_##name parameters { return (name){__VA_ARGS__}; }
#endif

/* Ascend aligns a vector to its size, and lays out three elements as four. CUDA aligns to 16 at most, and packs three. */
#ifdef __SIMT_ASCEND__
#define __SIMT_ALIGN_3(size) __SIMT_ALIGNED(4 * size)
#define __SIMT_ALIGN_4(size) __SIMT_ALIGNED(4 * size)
#else
#define __SIMT_ALIGN_3(size)
#define __SIMT_ALIGN_4(size) __SIMT_ALIGNED(size > 4 ? 16 : 4 * size)
#endif

#define __SIMT_VECTOR_4(name, T, alignment) \
    struct alignment name { T x, y, z, w; }; __SIMT_MAKE(name, (T x, T y, T z, T w), x, y, z, w)
#define __SIMT_VECTORS(name, T, size) \
    struct name##1 { T x; }; __SIMT_MAKE(name##1, (T x), x) \
    struct __SIMT_ALIGNED(2 * size) name##2 { T x, y; }; __SIMT_MAKE(name##2, (T x, T y), x, y) \
    struct __SIMT_ALIGN_3(size) name##3 { T x, y, z; }; __SIMT_MAKE(name##3, (T x, T y, T z), x, y, z) \
    __SIMT_VECTOR_4(name##4, T, __SIMT_ALIGN_4(size))
#define __SIMT_WIDE_VECTORS(name, T) \
    __SIMT_VECTORS(name, T, 8) \
    __SIMT_VECTOR_4(name##4_16a, T, __SIMT_ALIGNED(16)) \
    __SIMT_VECTOR_4(name##4_32a, T, __SIMT_ALIGNED(32))

typedef signed char __simt_i8;
typedef unsigned char __simt_u8;
typedef unsigned short __simt_u16;
typedef unsigned long __simt_ulong;
typedef long long __simt_i64;
typedef unsigned long long __simt_u64;

__SIMT_VECTORS(char, __simt_i8, 1)
__SIMT_VECTORS(uchar, __simt_u8, 1)
__SIMT_VECTORS(short, short, 2)
__SIMT_VECTORS(ushort, __simt_u16, 2)
__SIMT_VECTORS(int, int, 4)
__SIMT_VECTORS(uint, unsigned, 4)
__SIMT_VECTORS(float, float, 4)
__SIMT_WIDE_VECTORS(long, long)
__SIMT_WIDE_VECTORS(ulong, __simt_ulong)
__SIMT_WIDE_VECTORS(longlong, __simt_i64)
__SIMT_WIDE_VECTORS(ulonglong, __simt_u64)
__SIMT_WIDE_VECTORS(double, double)
/* clang-format on */

struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
#endif
};
#ifndef __cplusplus
typedef struct dim3 dim3;
#endif

#endif
