// bfloat16, the upper half of a float, and its pair. As in CUDA, half comes with it.
#pragma once
#ifndef __SIMTCC__
#pragma GCC system_header
#endif
#include <cuda_fp16.h>
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define __SIMT_H __nv_bfloat16
#define __SIMT_H2 __nv_bfloat162
#define __SIMT_H_RAW __nv_bfloat16_raw
#define __SIMT_H2_RAW __nv_bfloat162_raw
#define __SIMT_NAME(left, right) left##bfloat16##right
#define __SIMT_PTX "bf16"
#define __SIMT_WIDE double

[[simt_native("cvt.rn.bf16.f32 %0, %1;")]] inline __simt_u16 __simt_narrow_bfloat16(float x)
{
    unsigned bits = __simt_bit_cast<unsigned>(x);
    return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
inline float __simt_widen_bfloat16(__simt_u16 bits) { return __simt_bit_cast<float>((unsigned)bits << 16); }

#include <simt/device/float16_types.h>

#include <simt/device/float16_math.h>
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
__SIMT_FLOAT16_OPERATORS(__nv_bfloat16, __hdiv, , )
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
__SIMT_FLOAT16_OPERATORS(__nv_bfloat162, __h2div, b, 2)
#endif
#include <simt/device/float16_end.h>

inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
