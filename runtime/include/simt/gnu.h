// The built-in functions of gcc and nvcc that programs call without a header.
#pragma once

#ifndef __clang__
constexpr long __builtin_expect(long value, long) { return value; }
constexpr void __builtin_assume(bool) {}
constexpr void *__builtin_assume_aligned(const void *pointer, size_t, size_t = 0)
{
    return const_cast<void *>(pointer);
}
constexpr void __builtin_prefetch(const void *, int = 0, int = 3) {}
template <class T> constexpr int __builtin_constant_p(const T &) { return 0; }
template <class T> constexpr T *__builtin_addressof(T &object) { return (T *)&(const volatile char &)object; }
[[noreturn]] __host__ __device__ inline void __builtin_trap() { __simt_trap(); }
[[noreturn]] __host__ __device__ inline void __builtin_unreachable() { __simt_trap(); }

#define __SIMT_BIT_COUNTS(suffix, T) \
    constexpr int __builtin_popcount##suffix(T bits) { return __simt_popcount(bits); } \
    constexpr int __builtin_parity##suffix(T bits) { return __simt_popcount(bits) & 1; } \
    constexpr int __builtin_clz##suffix(T bits) { return __simt_leading_zeros(bits); } \
    constexpr int __builtin_ctz##suffix(T bits) { return __simt_popcount(~bits & (bits - 1)); } \
    constexpr int __builtin_ffs##suffix(T bits) { return bits ? __builtin_ctz##suffix(bits) + 1 : 0; }
__SIMT_BIT_COUNTS(, unsigned)
__SIMT_BIT_COUNTS(l, unsigned long long)
__SIMT_BIT_COUNTS(ll, unsigned long long)
#undef __SIMT_BIT_COUNTS

constexpr unsigned short __builtin_bswap16(unsigned short bits) { return bits << 8 | bits >> 8; }
constexpr unsigned __builtin_bswap32(unsigned bits)
{
    return unsigned(__builtin_bswap16(bits)) << 16 | __builtin_bswap16(bits >> 16);
}
constexpr unsigned long __builtin_bswap64(unsigned long bits)
{
    return (unsigned long)__builtin_bswap32(bits) << 32 | __builtin_bswap32(bits >> 32);
}

#define __builtin_memcpy memcpy
#define __builtin_memset memset
#define __builtin_memmove memmove
#define __builtin_memcmp memcmp
#define __builtin_strlen strlen
#define __builtin_alloca alloca
#define __builtin_printf printf
#define __builtin_abs abs
#define __builtin_fabs fabs
#define __builtin_fabsf fabsf
#define __builtin_sqrt sqrt
#define __builtin_sqrtf sqrtf
#define __builtin_isnan isnan
#define __builtin_isinf isinf
#define __builtin_isfinite isfinite
#endif
