// Warp functions. They take no mask, and act on the lanes that reach the call together.
#pragma once

__device__ inline int32_t laneid() { return __simt_lane(); }
__device__ inline int32_t lanemask_eq() { return 1u << __simt_lane(); }
__device__ inline int32_t lanemask_lt() { return (1u << __simt_lane()) - 1; }
__device__ inline int32_t lanemask_le() { return (2u << __simt_lane()) - 1; }
__device__ inline int32_t lanemask_gt() { return ~lanemask_le(); }
__device__ inline int32_t lanemask_ge() { return ~lanemask_lt(); }

__device__ inline uint32_t asc_activemask() { return __activemask(); }
__device__ inline uint32_t asc_ballot(int32_t predicate) { return __simt_active_ballot(predicate); }
__device__ inline int32_t asc_any(int32_t predicate) { return __simt_active_ballot(predicate) != 0; }
__device__ inline int32_t asc_all(int32_t predicate) { return __simt_active_ballot(!predicate) == 0; }

__SIMT_MASKLESS_SHUFFLE(asc_shfl, __simt_from_index)
__SIMT_MASKLESS_SHUFFLE(asc_shfl_up, __simt_from_below)
__SIMT_MASKLESS_SHUFFLE(asc_shfl_down, __simt_from_above)
__SIMT_MASKLESS_SHUFFLE(asc_shfl_xor, __simt_from_xor)

#define __SIMT_ASCEND_REDUCTION(name, T, expression) \
    __device__ inline T name(T value) \
    { \
        return __simt_reduce<__simt_active>(0, value, [](T a, T b) { return expression; }); \
    }
#define __SIMT_ASCEND_REDUCTIONS(T, least, greatest) \
    __SIMT_ASCEND_REDUCTION(asc_reduce_add, T, a + b) \
    __SIMT_ASCEND_REDUCTION(asc_reduce_min, T, least) \
    __SIMT_ASCEND_REDUCTION(asc_reduce_max, T, greatest)
__SIMT_ASCEND_REDUCTIONS(int32_t, min(a, b), max(a, b))
__SIMT_ASCEND_REDUCTIONS(uint32_t, min(a, b), max(a, b))
__SIMT_ASCEND_REDUCTIONS(float, min(a, b), max(a, b))
