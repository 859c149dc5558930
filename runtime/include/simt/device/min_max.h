// CUDA's global min and max. They stand alone because most programs mention these names.
#pragma once
#include <simt/builtins.h>
#include <vector_types.h>

#define __SIMT_MIN_MAX(R, A, B) \
    constexpr R min(A a, B b) { return R(b) < R(a) ? b : a; } \
    constexpr R max(A a, B b) { return R(b) > R(a) ? b : a; }
#define __SIMT_MIN_MAX_FAMILY(Signed, Unsigned) \
    __SIMT_MIN_MAX(Signed, Signed, Signed) \
    __SIMT_MIN_MAX(Unsigned, Unsigned, Unsigned) \
    __SIMT_MIN_MAX(Unsigned, Signed, Unsigned) \
    __SIMT_MIN_MAX(Unsigned, Unsigned, Signed)
__SIMT_MIN_MAX_FAMILY(int, unsigned)
__SIMT_MIN_MAX_FAMILY(long, __simt_ulong)
__SIMT_MIN_MAX_FAMILY(__simt_i64, __simt_u64)
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline __simt_i64 llmin(__simt_i64 a, __simt_i64 b) { return min(a, b); }
inline __simt_i64 llmax(__simt_i64 a, __simt_i64 b) { return max(a, b); }
inline __simt_u64 ullmin(__simt_u64 a, __simt_u64 b) { return min(a, b); }
inline __simt_u64 ullmax(__simt_u64 a, __simt_u64 b) { return max(a, b); }

#define __SIMT_REAL_MIN_MAX(R, A, B) \
    inline R min(A a, B b) { return __simt_fmin<R>(a, b); } \
    inline R max(A a, B b) { return __simt_fmax<R>(a, b); }
__SIMT_REAL_MIN_MAX(float, float, float)
__SIMT_REAL_MIN_MAX(double, double, double)
__SIMT_REAL_MIN_MAX(double, float, double)
__SIMT_REAL_MIN_MAX(double, double, float)
