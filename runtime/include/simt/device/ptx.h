// The instructions that inline PTX may use; sema/assembly.c says how it finds them. A register is 64 bits, of which an
// instruction reads as many as its type has.
#pragma once
#include <simt/device/atomic.h>
#include <simt/device/convert.h>
#include <simt/device/integer.h>
#include <simt/device/math.h>
#include <simt/device/memory.h>
#include <simt/device/packed.h>

template <class T> __simt_u64 __simt_ptx_bits(T value)
{
    if constexpr (__is_same(T, float) || __is_same(T, double))
        return __simt_to_bits(value);
    else
        return (__simt_u64)value;
}
template <class T> T __simt_ptx_value(__simt_u64 bits)
{
    if constexpr (__is_same(T, float))
        return __simt_from_bits<T>(unsigned(bits));
    else
        return __simt_from_bits<T>(bits);
}
template <class T> void __simt_ptx_assign(T &output, __simt_u64 bits) { output = __simt_ptx_value<T>(bits); }
template <class T> void __simt_ptx_assign(volatile T &output, __simt_u64 bits) { output = __simt_ptx_value<T>(bits); }

// clang-format off
#define __SIMT_PTX __device__ static void
#define __SIMT_PTX_READ(name, ...) __device__ static R read_##name() { return __VA_ARGS__; }
// An instruction whose result is an expression in its operands a, b and c, which have the type T.
#define __SIMT_PTX_1(name, T, ...) \
    __SIMT_PTX name##_##T(R &d, R x) { T a = as<T>(x); d = __simt_ptx_bits(__VA_ARGS__); }
#define __SIMT_PTX_2(name, T, ...) \
    __SIMT_PTX name##_##T(R &d, R x, R y) { T a = as<T>(x), b = as<T>(y); d = __simt_ptx_bits(__VA_ARGS__); }
#define __SIMT_PTX_3(name, T, ...) \
    __SIMT_PTX name##_##T(R &d, R x, R y, R z) \
    { T a = as<T>(x), b = as<T>(y), c = as<T>(z); d = __simt_ptx_bits(__VA_ARGS__); }

#define __SIMT_PTX_MEMORY(T) \
    __SIMT_PTX ld_##T(R &d, R at) { d = __simt_ptx_bits(*(T *)at); } \
    __SIMT_PTX st_##T(R at, R a) { *(T *)at = as<T>(a); } \
    __SIMT_PTX ld_volatile_##T(R &d, R at) { d = __simt_ptx_bits(*(volatile T *)at); } \
    __SIMT_PTX st_volatile_##T(R at, R a) { *(volatile T *)at = as<T>(a); }
#define __SIMT_PTX_ANY(T) __SIMT_PTX_MEMORY(T) \
    __SIMT_PTX ld_v2_##T(R &d, R &e, R at) { ld_##T(d, at), ld_##T(e, at + sizeof(T)); } \
    __SIMT_PTX st_v2_##T(R at, R a, R b) { st_##T(at, a), st_##T(at + sizeof(T), b); } \
    __SIMT_PTX ld_v4_##T(R &d, R &e, R &f, R &g, R at) { ld_v2_##T(d, e, at), ld_v2_##T(f, g, at + 2 * sizeof(T)); } \
    __SIMT_PTX st_v4_##T(R at, R a, R b, R c, R e) { st_v2_##T(at, a, b), st_v2_##T(at + 2 * sizeof(T), c, e); } \
    __SIMT_PTX selp_##T(R &d, R a, R b, R p) { d = p ? a : b; } \
    __SIMT_PTX_1(mov, T, a) \
    __SIMT_PTX_2(setp_eq, T, a == b)   __SIMT_PTX_2(setp_ne, T, a < b || a > b)
#define __SIMT_PTX_NUMBER(T) __SIMT_PTX_ANY(T) \
    __SIMT_PTX_2(add, T, a + b)        __SIMT_PTX_2(sub, T, a - b)        __SIMT_PTX_2(div, T, a / b) \
    __SIMT_PTX_2(min, T, min(a, b))    __SIMT_PTX_2(max, T, max(a, b)) \
    __SIMT_PTX_1(neg, T, -a) \
    __SIMT_PTX_2(setp_lt, T, a < b)    __SIMT_PTX_2(setp_le, T, a <= b) \
    __SIMT_PTX_2(setp_gt, T, a > b)    __SIMT_PTX_2(setp_ge, T, a >= b) \
    __SIMT_PTX_1(cvt_f32, T, f32(a))   __SIMT_PTX_1(cvt_f64, T, f64(a))
#define __SIMT_PTX_SHIFT_RIGHT(T) \
    __SIMT_PTX shr_##T(R &d, R a, R by) \
    { d = u32(by) < 8 * sizeof(T) ? as<T>(a) >> u32(by) : as<T>(a) >> (8 * sizeof(T) - 1) >> 1; }
#define __SIMT_PTX_INTEGER(T) __SIMT_PTX_NUMBER(T) __SIMT_PTX_SHIFT_RIGHT(T) \
    __SIMT_PTX_2(mul_lo, T, a * b)     __SIMT_PTX_2(mul_hi, T, __simt_multiply_high(a, b)) \
    __SIMT_PTX_3(mad_lo, T, a * b + c) __SIMT_PTX_3(mad_hi, T, __simt_multiply_high(a, b) + c) \
    __SIMT_PTX_2(rem, T, a % b)        __SIMT_PTX_1(abs, T, a < 0 ? -a : a) \
    __SIMT_PTX_1(cvt_u32, T, u32(a))   __SIMT_PTX_1(cvt_s32, T, s32(a)) \
    __SIMT_PTX_1(cvt_u64, T, u64(a))   __SIMT_PTX_1(cvt_s64, T, s64(a)) \
    __SIMT_PTX_ATOMIC(add, T, add)     __SIMT_PTX_ATOMIC(min, T, min)     __SIMT_PTX_ATOMIC(max, T, max) \
    __SIMT_PTX_ORDERED(T)
#define __SIMT_PTX_BITS(T) __SIMT_PTX_ANY(T) __SIMT_PTX_SHIFT_RIGHT(T) __SIMT_PTX_ORDERED(T) \
    __SIMT_PTX shl_##T(R &d, R a, R by) { d = u32(by) < 8 * sizeof(T) ? a << u32(by) : 0; } \
    __SIMT_PTX atom_cas_##T(R &d, R at, R a, R b) { d = __simt_atomic_cas((T *)at, T(a), T(b)); } \
    __SIMT_PTX_2(and, T, a & b)        __SIMT_PTX_2(or, T, a | b)         __SIMT_PTX_2(xor, T, a ^ b) \
    __SIMT_PTX_1(not, T, ~a)           __SIMT_PTX_1(brev, T, __simt_reverse_bits(a)) \
    __SIMT_PTX_1(popc, T, __simt_popcount(a))                             __SIMT_PTX_1(clz, T, __simt_leading_zeros(a)) \
    __SIMT_PTX_ATOMIC(and, T, and)     __SIMT_PTX_ATOMIC(or, T, or)       __SIMT_PTX_ATOMIC(xor, T, xor) \
    __SIMT_PTX_ATOMIC(exch, T, exchange)
#define __SIMT_PTX_FLOAT(T) __SIMT_PTX_NUMBER(T) __SIMT_PTX_ATOMIC(add, T, add) \
    __SIMT_PTX_2(mul, T, a * b)        __SIMT_PTX_3(fma, T, __simt_fma(a, b, c)) \
    __SIMT_PTX_1(rcp, T, 1 / a)        __SIMT_PTX_3(mad, T, __simt_fma(a, b, c)) \
    __SIMT_PTX_1(abs, T, __simt_fabs(a)) \
    __SIMT_PTX_1(sqrt, T, __simt_sqrt(a))                                 __SIMT_PTX_1(rsqrt, T, 1 / __simt_sqrt(a)) \
    __SIMT_PTX_1(cvt_rzi_s32, T, s32(a))                                  __SIMT_PTX_1(cvt_rzi_u32, T, u32(a)) \
    __SIMT_PTX_1(cvt_rni_s32, T, s32(__simt_rint(a)))                     __SIMT_PTX_1(cvt_rni_u32, T, u32(__simt_rint(a)))
#define __SIMT_PTX_ATOMIC(name, T, builtin) \
    __SIMT_PTX atom_##name##_##T(R &d, R at, R a) { d = __simt_ptx_bits(__simt_atomic_##builtin((T *)at, as<T>(a))); } \
    __SIMT_PTX red_##name##_##T(R at, R a) { __simt_atomic_##builtin((T *)at, as<T>(a)); }
#define __SIMT_PTX_ORDERED(T) \
    __SIMT_PTX ld_relaxed_##T(R &d, R at) { d = __simt_atomic_or((T *)at, T(0)); } \
    __SIMT_PTX st_relaxed_##T(R at, R a) { __simt_atomic_exchange((T *)at, T(a)); } \
    __SIMT_PTX ld_acquire_##T(R &d, R at) { ld_relaxed_##T(d, at), __simt_fence(); } \
    __SIMT_PTX st_release_##T(R at, R a) { __simt_fence(), st_relaxed_##T(at, a); }
#define __SIMT_PTX_INDEX(name, variable) \
    __SIMT_PTX_READ(name##_x, variable.x) __SIMT_PTX_READ(name##_y, variable.y) __SIMT_PTX_READ(name##_z, variable.z)
// `source` is the lane that is asked for. `limits` holds the last lane that may be, and the lanes' bits that must agree.
#define __SIMT_PTX_SHUFFLE(mode, source, is_inside) \
    __SIMT_PTX shfl_sync_##mode##_b32(R &d, R &p, R a, R operand, R limits, R mask) \
    { \
        s32 lane = read_laneid(), b = operand & 31, segment = limits >> 8 & 31; \
        s32 limit = (lane & segment) | (limits & 31 & ~segment), from = source; \
        p = is_inside; \
        d = __simt_shuffle(mask, a, p ? from : lane, 32); \
    } \
    __SIMT_PTX shfl_sync_##mode##_b32(R &d, R a, R b, R limits, R mask) { R p; shfl_sync_##mode##_b32(d, p, a, b, limits, mask); }

struct __simt_ptx {
    using R = __simt_u64;
    using s8 = signed char;  using u8 = __simt_u8;   using b8 = u8;
    using s16 = short;       using u16 = __simt_u16; using b16 = u16;
    using s32 = int;         using u32 = unsigned;   using b32 = u32;  using f32 = float;
    using s64 = __simt_i64;  using u64 = R;          using b64 = R;    using f64 = double;
    using pred = bool;
    template <class T> static T as(R bits) { return __simt_ptx_value<T>(bits); }

    __SIMT_PTX_INDEX(tid, threadIdx)   __SIMT_PTX_INDEX(ntid, blockDim)
    __SIMT_PTX_INDEX(ctaid, blockIdx)  __SIMT_PTX_INDEX(nctaid, gridDim)
    __SIMT_PTX_READ(laneid, __simt_lane())
    __SIMT_PTX_READ(warpid, __simt_thread_rank() / 32)
    [[simt_native("mov.u32 %0, %%smid;")]] __device__ static u32 read_smid() { return 0; }
    __SIMT_PTX_READ(WARP_SZ, 32)
    __SIMT_PTX_READ(lanemask_eq, 1u << read_laneid())
    __SIMT_PTX_READ(lanemask_lt, read_lanemask_eq() - 1)       __SIMT_PTX_READ(lanemask_ge, ~read_lanemask_lt())
    __SIMT_PTX_READ(lanemask_le, 2 * read_lanemask_eq() - 1)   __SIMT_PTX_READ(lanemask_gt, ~read_lanemask_le())
    __SIMT_PTX_READ(clock, __simt_clock())
    __SIMT_PTX_READ(clock64, __simt_clock())
    __SIMT_PTX_READ(globaltimer, __simt_clock())

    __SIMT_PTX_MEMORY(s8)    __SIMT_PTX_MEMORY(u8)    __SIMT_PTX_MEMORY(b8)
    __SIMT_PTX_MEMORY(s16)   __SIMT_PTX_ANY(u16)      __SIMT_PTX_ANY(b16)
    __SIMT_PTX_INTEGER(s32)  __SIMT_PTX_INTEGER(u32)  __SIMT_PTX_BITS(b32)  __SIMT_PTX_FLOAT(f32)
    __SIMT_PTX_INTEGER(s64)  __SIMT_PTX_INTEGER(u64)  __SIMT_PTX_BITS(b64)  __SIMT_PTX_FLOAT(f64)

    __SIMT_PTX_2(and, pred, a && b)    __SIMT_PTX_2(or, pred, a || b)     __SIMT_PTX_1(not, pred, !a)
    __SIMT_PTX_2(mul_wide, s32, s64(a) * b)                               __SIMT_PTX_2(mul_wide, u32, u64(a) * b)
    __SIMT_PTX_1(ex2, f32, __simt_exp2(a))                                __SIMT_PTX_1(lg2, f32, __simt_log2(a))
    __SIMT_PTX_1(sin, f32, __simt_sin(a))                                 __SIMT_PTX_1(cos, f32, __simt_cos(a))
    __SIMT_PTX_1(tanh, f32, __simt_tanh(a))                               __SIMT_PTX_1(cvt_f16, f32, __simt_float_to_half(a))
    __SIMT_PTX_1(bfind, u32, 31 - __simt_leading_zeros(a))
    __SIMT_PTX_3(shf_l_wrap, b32, __funnelshift_l(a, b, c))               __SIMT_PTX_3(shf_r_wrap, b32, __funnelshift_r(a, b, c))
    __SIMT_PTX_3(bfe, u32, (b & 255) > 31 ? 0 : a >> (b & 255) & low_bits(c))
    __SIMT_PTX_3(vabsdiff4_u32_u32, u32, __vabsdiffu4(a, b))
    __SIMT_PTX vabsdiff4_u32_u32_u32_add(R &d, R a, R b, R c) { d = __vsadu4(a, b) + c; }
    __SIMT_PTX cvt_f32_f16(R &d, R a) { d = __simt_ptx_bits(__simt_half_to_float(a)); }
    __SIMT_PTX mov_b32(R &d, R low, R high) { d = u16(low) | high << 16; }
    __SIMT_PTX mov_b64(R &d, R low, R high) { d = u32(low) | high << 32; }
    __SIMT_PTX mov_b32_split(R &low, R &high, R a) { low = u16(a), high = u16(a >> 16); }
    __SIMT_PTX mov_b64_split(R &low, R &high, R a) { low = u32(a), high = a >> 32; }

    __device__ static u32 low_bits(u32 count) { return (count & 255) > 31 ? ~0u : (1u << (count & 255)) - 1; }
    __SIMT_PTX bfi_b32(R &d, R field, R base, R position, R length)
    {
        R shift = min(u32(position) & 255, 32u), mask = R(low_bits(length)) << shift;
        d = (base & ~mask) | (field << shift & mask);
    }
    // A selector's fourth bit spreads the sign of its byte.
    __SIMT_PTX prmt_b32(R &d, R a, R b, R selectors)
    {
        d = 0;
        for (int i = 0; i < 4; i++, selectors >>= 4) {
            s8 byte = (u32(a) | b << 32) >> 8 * (selectors & 7);
            d |= R(u8(selectors & 8 ? byte >> 7 : byte)) << 8 * i;
        }
    }
    __SIMT_PTX lop3_b32(R &d, R a, R b, R c, R table)
    {
        d = 0;
        for (int i = 0; i < 8; i++)
            d |= table >> i & 1 ? (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c) : 0;
    }

    __device__ static R from_shared(R address) { return R(__cvta_shared_to_generic(u32(address))); }
    __SIMT_PTX cvta_to_shared_u64(R &d, R a) { d = __cvta_generic_to_shared((void *)a); }
    __SIMT_PTX cvta_shared_u64(R &d, R a) { d = from_shared(a); }
    __SIMT_PTX cvta_to_global_u64(R &d, R a) { d = a; }
    __SIMT_PTX cvta_global_u64(R &d, R a) { d = a; }
    __SIMT_PTX prefetch_L1(R) {}
    __SIMT_PTX prefetch_L2(R) {}

    // Copies happen at once, so there is nothing to wait for.
    __SIMT_PTX cp_async(R to, R from, R size, R given)
    {
        __simt_memcpy((void *)to, (void *)from, u32(given));
        __simt_memset((char *)to + u32(given), 0, u32(size - given));
    }
    __SIMT_PTX cp_async(R to, R from, R size) { __simt_memcpy((void *)to, (void *)from, u32(size)); }
    __SIMT_PTX cp_async_commit_group() {}
    __SIMT_PTX cp_async_wait_group(R) {}
    __SIMT_PTX cp_async_wait_all() {}

    __SIMT_PTX bar_sync(R) { __simt_barrier(); }
    __SIMT_PTX barrier_sync(R) { __simt_barrier(); }
    __SIMT_PTX bar_warp_sync(R mask) { __simt_warp_sync(mask); }
    __SIMT_PTX membar() { __simt_fence(); }
    __SIMT_PTX membar_gl() { __simt_fence(); }
    __SIMT_PTX fence_sc() { __simt_fence(); }
    __SIMT_PTX fence_acq_rel() { __simt_fence(); }
    __SIMT_PTX trap() { __simt_trap(); }
    __SIMT_PTX nanosleep_u32(R) {}
    __SIMT_PTX activemask_b32(R &d) { d = __activemask(); }
    __SIMT_PTX vote_sync_ballot_b32(R &d, R p, R mask) { d = __simt_ballot(mask, p); }
    __SIMT_PTX_SHUFFLE(up, lane - b, from >= limit)
    __SIMT_PTX_SHUFFLE(down, lane + b, from <= limit)
    __SIMT_PTX_SHUFFLE(bfly, lane ^ b, from <= limit)
    __SIMT_PTX_SHUFFLE(idx, (lane & segment) | (b & ~segment), from <= limit)

    // Tensor cores. A warp holds a matrix of 8 x 8 halves as a word a lane: each four lanes have a row.

    // The lanes from 8 * index on give the addresses of the rows.
    __device__ static R load_matrix(R at, int index, bool transposes)
    {
        auto row = [=](int i) { return (const u16 *)__shfl_sync(~0u, at, 8 * index + i); };
        int own = read_laneid() / 4, pair = read_laneid() % 4 * 2;
        if (transposes)
            return row(pair)[own] | u32(row(pair + 1)[own]) << 16;
        return *(const u32 *)(row(own) + pair);
    }
#define __SIMT_PTX_LOAD_MATRICES(suffix, transposes) \
    __SIMT_PTX ldmatrix_sync_x1##suffix(R &d, R at) { d = load_matrix(at, 0, transposes); } \
    __SIMT_PTX ldmatrix_sync_x2##suffix(R &d, R &e, R at) \
    { d = load_matrix(at, 0, transposes), e = load_matrix(at, 1, transposes); } \
    __SIMT_PTX ldmatrix_sync_x4##suffix(R &d, R &e, R &f, R &g, R at) \
    { ldmatrix_sync_x2##suffix(d, e, at), f = load_matrix(at, 2, transposes), g = load_matrix(at, 3, transposes); }
    __SIMT_PTX_LOAD_MATRICES(_b16, false)
    __SIMT_PTX_LOAD_MATRICES(_trans_b16, true)

    template <bool IsBrain> __device__ static f32 widen(u16 bits)
    {
        return IsBrain ? as<f32>(R(bits) << 16) : __simt_half_to_float(bits);
    }
    // Adds the lane's two elements of the product of two such matrices, of which `b` is transposed.
    template <bool IsBrain> __device__ static float2 multiply(float2 sums, u32 a, u32 b)
    {
        auto dot = [](u32 x, u32 y) {
            return widen<IsBrain>(x) * widen<IsBrain>(y) + widen<IsBrain>(x >> 16) * widen<IsBrain>(y >> 16);
        };
        for (int k = 0, lane = read_laneid(); k < 4; k++) {
            u32 left = __shfl_sync(~0u, a, k, 4);
            sums.x += dot(left, __shfl_sync(~0u, b, lane % 4 * 8 + k));
            sums.y += dot(left, __shfl_sync(~0u, b, lane % 4 * 8 + 4 + k));
        }
        return sums;
    }
    template <bool IsBrain> __device__ static void add_product(R &d, R &e, R a0, R a1, R b0, R b1, R c0, R c1)
    {
        float2 sums = multiply<IsBrain>(multiply<IsBrain>({as<f32>(c0), as<f32>(c1)}, a0, b0), a1, b1);
        d = __simt_ptx_bits(sums.x), e = __simt_ptx_bits(sums.y);
    }
    __device__ static R add_half_product(R a0, R a1, R b0, R b1, R c)
    {
        float2 sums = multiply<false>(multiply<false>({widen<false>(c), widen<false>(c >> 16)}, a0, b0), a1, b1);
        return __simt_float_to_half(sums.x) | R(__simt_float_to_half(sums.y)) << 16;
    }
#define __SIMT_PTX_MMA(T, IsBrain) \
    __SIMT_PTX mma_sync_m16n8k16_row_col_f32_##T##_##T##_f32(R &d0, R &d1, R &d2, R &d3, R a0, R a1, R a2, R a3, \
                                                       R b0, R b1, R c0, R c1, R c2, R c3) \
    { add_product<IsBrain>(d0, d1, a0, a2, b0, b1, c0, c1), add_product<IsBrain>(d2, d3, a1, a3, b0, b1, c2, c3); }
    __SIMT_PTX_MMA(f16, false)
    __SIMT_PTX_MMA(bf16, true)
    __SIMT_PTX mma_sync_m16n8k16_row_col_f16_f16_f16_f16(R &d0, R &d1, R a0, R a1, R a2, R a3, R b0, R b1, R c0, R c1)
    { d0 = add_half_product(a0, a2, b0, b1, c0), d1 = add_half_product(a1, a3, b0, b1, c1); }
};
// clang-format on
