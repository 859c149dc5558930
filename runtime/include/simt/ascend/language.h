// What an Ascend C file has without asking: its qualifiers, and the refusal of the modes other than pure SIMT.
#pragma once
#include <stdint.h>

#define __aicore__ __device__
#define __ubuf__ __shared__
#define __gm__

constexpr uint64_t ASC_UB_SIZE = 248 * 1024;

#define __SIMT_NOT_PURE_SIMT \
    _Pragma("simt refuse \"this is Ascend C's SIMD, cube or mixed mode; simtcc runs only pure SIMT programs\"")
#define AscendC __SIMT_NOT_PURE_SIMT
#define asc_vf_call __SIMT_NOT_PURE_SIMT
#define __simt_vf__ __SIMT_NOT_PURE_SIMT
#define __simd_vf__ __SIMT_NOT_PURE_SIMT
#define __simt_callee__ __SIMT_NOT_PURE_SIMT
#define __simd_callee__ __SIMT_NOT_PURE_SIMT
#define __vector__ __SIMT_NOT_PURE_SIMT
#define __cube__ __SIMT_NOT_PURE_SIMT
#define __mix__ __SIMT_NOT_PURE_SIMT

// CUDA's four directions of rounding, and to nearest with ties away from zero.
#define __SIMT_EACH_ASCEND_ROUNDING(define, ...) __SIMT_EACH_ROUNDING(define, __VA_ARGS__) define(__VA_ARGS__, _rna)
