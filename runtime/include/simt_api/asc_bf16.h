// bfloat16_t and bfloat16x2_t.
#pragma once
#include <cuda_bf16.h>

typedef __nv_bfloat16 bfloat16_t;
typedef __nv_bfloat162 bfloat16x2_t;

// Between the two 16-bit types.
#define __SIMT_FLOAT16_CAST(from, From, to, To, mode) \
    inline To __##from##2##to##mode(From a) { return __simt_to_float16<To, __simt##mode>(float(a)); }
__SIMT_EACH_ASCEND_ROUNDING(__SIMT_FLOAT16_CAST, half, half, bfloat16, bfloat16_t)
__SIMT_EACH_ASCEND_ROUNDING(__SIMT_FLOAT16_CAST, bfloat16, bfloat16_t, half, half)

#define ASCRT_ZERO_BF16 CUDART_ZERO_BF16
#define ASCRT_NEG_ZERO_BF16 CUDART_NEG_ZERO_BF16
#define ASCRT_MIN_DENORM_BF16 CUDART_MIN_DENORM_BF16
#define ASCRT_ONE_BF16 CUDART_ONE_BF16
#define ASCRT_MAX_NORMAL_BF16 CUDART_MAX_NORMAL_BF16
#define ASCRT_INF_BF16 CUDART_INF_BF16
#define ASCRT_NAN_BF16 CUDART_NAN_BF16
