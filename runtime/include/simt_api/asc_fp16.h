// half and half2.
#pragma once
#include <cuda_fp16.h>

inline half __float2half_ro(float x) { return __simt_to_float16<half, __simt_ro>(x); }
inline half __float2half_ro_sat(float x) { return __float2half_ro(x); }
inline half2 __float22half2_ro(float2 v) { return {__float2half_ro(v.x), __float2half_ro(v.y)}; }

#define ASCRT_ZERO_FP16 CUDART_ZERO_FP16
#define ASCRT_NEG_ZERO_FP16 CUDART_NEG_ZERO_FP16
#define ASCRT_MIN_DENORM_FP16 CUDART_MIN_DENORM_FP16
#define ASCRT_ONE_FP16 CUDART_ONE_FP16
#define ASCRT_MAX_NORMAL_FP16 CUDART_MAX_NORMAL_FP16
#define ASCRT_INF_FP16 CUDART_INF_FP16
#define ASCRT_NAN_FP16 CUDART_NAN_FP16
