// Conversions with a rounding direction, and reinterpretations of bits.
#pragma once
#include <simt/device/rounding.h>

// A cast in device code saturates, as these must.
#define __SIMT_TO_WHOLE(name, To, From, mode) \
    __device__ inline To name##mode(From x) { return (To)__simt_whole<__simt##mode>(x); }
#define __SIMT_TO_REAL(name, To, From, mode) \
    [[simt_native(#name #mode)]] __device__ inline To name##mode(From x) { return __simt_to_##To<__simt##mode>(x); }

// The conversions between a floating type and CUDA's four integers, in one direction of rounding.
#define __SIMT_TO_INTEGERS(real, mode) \
    __SIMT_TO_WHOLE(__##real##2int, int, real, mode) \
    __SIMT_TO_WHOLE(__##real##2uint, unsigned, real, mode) \
    __SIMT_TO_WHOLE(__##real##2ll, __simt_i64, real, mode) \
    __SIMT_TO_WHOLE(__##real##2ull, __simt_u64, real, mode)

__SIMT_EACH_ROUNDING(__SIMT_TO_INTEGERS, float)
__SIMT_EACH_ROUNDING(__SIMT_TO_INTEGERS, double)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __int2float, float, int)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __uint2float, float, unsigned)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __ll2float, float, __simt_i64)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __ull2float, float, __simt_u64)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __double2float, float, double)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __ll2double, double, __simt_i64)
__SIMT_EACH_ROUNDING(__SIMT_TO_REAL, __ull2double, double, __simt_u64)
__device__ inline double __int2double_rn(int x) { return x; }
__device__ inline double __uint2double_rn(unsigned x) { return x; }

__device__ inline int __float_as_int(float x) { return __simt_bit_cast<int>(x); }
__device__ inline unsigned __float_as_uint(float x) { return __simt_bit_cast<unsigned>(x); }
__device__ inline float __int_as_float(int x) { return __simt_bit_cast<float>(x); }
__device__ inline float __uint_as_float(unsigned x) { return __simt_bit_cast<float>(x); }
__device__ inline __simt_i64 __double_as_longlong(double x) { return __simt_bit_cast<__simt_i64>(x); }
__device__ inline double __longlong_as_double(__simt_i64 x) { return __simt_bit_cast<double>(x); }
__device__ inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__device__ inline int __double2loint(double x) { return __double_as_longlong(x); }
__device__ inline double __hiloint2double(int high, int low)
{
    return __longlong_as_double((__simt_u64)high << 32 | (unsigned)low);
}
