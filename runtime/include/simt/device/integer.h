// Integer intrinsics.
#pragma once
#include <simt/device/min_max.h>

__device__ inline int __popc(unsigned x) { return __simt_popcount(x); }
__device__ inline int __popcll(__simt_u64 x) { return __simt_popcount(x); }
__device__ inline int __clz(int x) { return __simt_leading_zeros((unsigned)x); }
__device__ inline int __clzll(__simt_i64 x) { return __simt_leading_zeros((__simt_u64)x); }
__device__ inline int __ffs(int x) { return 32 - __clz(x & -x); }
__device__ inline int __ffsll(__simt_i64 x) { return 64 - __clzll(x & -x); }
__device__ inline unsigned __brev(unsigned x) { return __simt_reverse_bits(x); }
__device__ inline __simt_u64 __brevll(__simt_u64 x) { return __simt_reverse_bits(x); }

// The position of the offset-th set bit, counting from `base` upwards, or downwards if negative; ~0 if there is none.
[[simt_native("__fns")]] __device__ inline unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return base < 32 && mask >> base & 1 ? base : ~0u;
    for (int step = offset < 0 ? -1 : 1; base < 32; base += step) {
        if (mask >> base & 1 && (offset -= step) == 0)
            return base;
    }
    return ~0u;
}

__device__ inline int __mulhi(int a, int b) { return __simt_multiply_high(a, b); }
__device__ inline unsigned __umulhi(unsigned a, unsigned b) { return __simt_multiply_high(a, b); }
__device__ inline __simt_i64 __mul64hi(__simt_i64 a, __simt_i64 b) { return __simt_multiply_high(a, b); }
__device__ inline __simt_u64 __umul64hi(__simt_u64 a, __simt_u64 b) { return __simt_multiply_high(a, b); }
__device__ inline int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
__device__ inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

// Averages that cannot overflow, rounded down and up.
__device__ inline int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__device__ inline int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__device__ inline unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__device__ inline unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }
__device__ inline unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
__device__ inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }

[[simt_native("__byte_perm")]] __device__ inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    __simt_u64 bytes = (__simt_u64)high << 32 | low;
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (unsigned)(bytes >> (selector >> 4 * i & 7) * 8 & 0xff) << 8 * i;
    return result;
}

#define __SIMT_FUNNEL(name, expression) \
    [[simt_native(#name)]] __device__ inline unsigned name(unsigned low, unsigned high, unsigned shift) \
    { \
        return ((__simt_u64)high << 32 | low) >> (expression); \
    }
__SIMT_FUNNEL(__funnelshift_l, 32 - shift % 32)
__SIMT_FUNNEL(__funnelshift_lc, 32 - min(shift, 32u))
__SIMT_FUNNEL(__funnelshift_r, shift % 32)
__SIMT_FUNNEL(__funnelshift_rc, min(shift, 32u))
