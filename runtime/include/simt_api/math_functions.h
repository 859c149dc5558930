// The math and bit functions that Ascend adds to CUDA's.
#pragma once

__device__ inline float tanpif(float x) { return sinpi(double(x)) / cospi(double(x)); }
__device__ inline int64_t __mul_i32toi64(int32_t a, int32_t b) { return (int64_t)a * b; }
__device__ inline uint64_t __mul_i32toi64(uint32_t a, uint32_t b) { return (uint64_t)a * b; }

// On 64 bits these are CUDA's "ll" forms.
template <class T, class = __simt_if<sizeof(T) == 8>> __device__ int __popc(T x) { return __popcll(x); }
template <class T, class = __simt_if<sizeof(T) == 8>> __device__ int __clz(T x) { return __clzll(x); }
template <class T, class = __simt_if<sizeof(T) == 8>> __device__ int __ffs(T x) { return __ffsll(x); }
template <class T, class = __simt_if<sizeof(T) == 8>> __device__ T __brev(T x) { return __brevll(x); }
