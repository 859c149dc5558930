// A thread's place in the launch, barriers, fences and the clock.
#pragma once
#include <vector_types.h>

// Lowering knows these four by name.
#ifdef __SIMT_ASCEND__
extern __device__ const dim3 threadIdx;
extern __device__ const dim3 blockIdx;
#else
extern __device__ const uint3 threadIdx;
extern __device__ const uint3 blockIdx;
#endif
extern __device__ const dim3 blockDim;
extern __device__ const dim3 gridDim;
constexpr int warpSize = 32;

__device__ inline unsigned __simt_block_size()
{
    return __simt_block_dim_x() * __simt_block_dim_y() * __simt_block_dim_z();
}
__device__ inline unsigned __simt_thread_rank()
{
    return (__simt_thread_z() * __simt_block_dim_y() + __simt_thread_y()) * __simt_block_dim_x() + __simt_thread_x();
}
[[simt_native("mov.u32 %0, %%laneid;")]] __device__ inline unsigned __simt_lane() { return __simt_thread_rank() % 32; }

__device__ inline void __syncthreads() { __simt_barrier(); }
__device__ inline int __syncthreads_count(int predicate) { return __simt_barrier_count(predicate); }
__device__ inline int __syncthreads_or(int predicate) { return __simt_barrier_count(predicate) != 0; }
__device__ inline int __syncthreads_and(int predicate) { return __simt_barrier_count(!predicate) == 0; }

__device__ inline void __threadfence_block() { __simt_fence_block(); }
__device__ inline void __threadfence() { __simt_fence(); }
[[simt_native("__threadfence_system")]] __device__ inline void __threadfence_system() { __simt_fence(); }

__device__ inline long long clock64() { return __simt_clock(); }
[[noreturn]] __device__ inline void __trap() { __simt_trap(); }
__device__ inline void __brkpt(int = 0) { __simt_trap(); }
// A sleep of no length is within CUDA's promise, and a wait loop gives way to other threads by itself.
// The fence makes the loop around it one that waits for other threads.
[[simt_native("__nanosleep")]] __device__ inline void __nanosleep(unsigned) { __simt_fence_block(); }
__device__ inline void __prof_trigger(int) {}
