// half, IEEE's binary16, and its pair half2.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#ifndef __SIMTCC__
#pragma GCC system_header
#include <simt/host_builtins.h>
#endif

#define __SIMT_H __half
#define __SIMT_H2 __half2
#define __SIMT_H_RAW __half_raw
#define __SIMT_H2_RAW __half2_raw
#define __SIMT_NAME(left, right) left##half##right
#define __SIMT_PTX "f16"
#define __SIMT_WIDE float

inline __simt_u16 __simt_narrow_half(float x) { return __simt_float_to_half(x); }
inline float __simt_widen_half(__simt_u16 bits) { return __simt_half_to_float(bits); }

#include <simt/device/float16_types.h>

#include <simt/device/float16_math.h>
#ifndef __CUDA_NO_HALF_OPERATORS__
__SIMT_FLOAT16_OPERATORS(__half, __hdiv, , )
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
__SIMT_FLOAT16_OPERATORS(__half2, __h2div, b, 2)
#endif
#include <simt/device/float16_end.h>

inline __half2 __half2half2(__half a) { return {a, a}; }

typedef __half half;
typedef __half2 half2;
typedef __half nv_half;
typedef __half2 nv_half2;
typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
