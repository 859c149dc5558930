// The barrier and the fences.
#pragma once

__device__ inline void asc_syncthreads() { __simt_barrier(); }
__device__ inline void asc_threadfence() { __simt_fence(); }
__device__ inline void asc_threadfence_block() { __simt_fence_block(); }
