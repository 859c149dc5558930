// The casts, cache hints and address spaces that Ascend adds to CUDA's.
#pragma once
#include <simt_api/math_functions.h>

// A cast from float to float rounds to a whole number.
__SIMT_EACH_ASCEND_ROUNDING(__SIMT_TO_WHOLE, __float2float, float, float)
__SIMT_TO_INTEGERS(float, _rna)
__device__ inline float __int2float_rna(int x) { return __simt_to_float<__simt_rna>(x); }
__device__ inline float __uint2float_rna(unsigned x) { return __simt_to_float<__simt_rna>(x); }
__device__ inline float __ll2float_rna(long long x) { return __simt_to_float<__simt_rna>(x); }
__device__ inline float __ull2float_rna(unsigned long long x) { return __simt_to_float<__simt_rna>(x); }

template <class T> __device__ T asc_ldcg(const T *address) { return __ldcg(address); }
template <class T> __device__ T asc_ldca(const T *address) { return __ldca(address); }
template <class T> __device__ void asc_stcg(T *address, __simt_given<T> value) { __stcg(address, value); }
template <class T> __device__ void asc_stwt(T *address, __simt_given<T> value) { __stwt(address, value); }
__device__ inline void asc_dcci_single(const volatile void *) {}
__device__ inline void asc_dcci_entire(const volatile void *) {}
__device__ inline void asc_nop() {}

__device__ inline unsigned __isUbuf(const void *pointer) { return __isShared(pointer); }
__device__ inline size_t __cvta_generic_to_ubuf(const void *pointer) { return __cvta_generic_to_shared(pointer); }
__device__ inline void *__cvta_ubuf_to_generic(size_t bits) { return __cvta_shared_to_generic(bits); }
