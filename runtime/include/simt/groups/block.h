// The groups of a whole block and of the whole grid, and thread_group, which any group within a block converts to.
#pragma once

namespace cooperative_groups
{

class thread_group
{
  public:
    __device__ void sync() const
    {
        if (lanes_)
            __syncwarp(lanes_);
        else
            __syncthreads();
    }
    __device__ __simt_u64 thread_rank() const
    {
        return lanes_ ? __popc(lanes_ & ((1u << __simt_lane()) - 1)) : __simt_thread_rank();
    }
    __device__ __simt_u64 num_threads() const { return lanes_ ? __popc(lanes_) : __simt_block_size(); }
    __device__ __simt_u64 size() const { return num_threads(); }

    __device__ explicit thread_group(unsigned lanes) : lanes_(lanes) {}
    __device__ unsigned __lanes() const { return lanes_; }

  private:
    unsigned lanes_; // the members within this warp, or 0 for the whole block
};

// Tiles of several warps find their own shared memory, so this has nothing to hold.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {
    char unused;
};

// Every member has to wait after it has arrived, so the whole barrier can stand at the wait.
#define __SIMT_SPLIT_BARRIER \
    struct arrival_token { \
    }; \
    __device__ static arrival_token barrier_arrive() { return {}; } \
    __device__ static void barrier_wait(arrival_token) { sync(); }

struct thread_block : thread_group {
    __device__ thread_block() : thread_group(0) {}
    __device__ static void sync() { __syncthreads(); }
    __SIMT_SPLIT_BARRIER
    __device__ static unsigned thread_rank() { return __simt_thread_rank(); }
    __device__ static unsigned num_threads() { return __simt_block_size(); }
    __device__ static unsigned size() { return num_threads(); }
    __device__ static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    __device__ static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    __device__ static dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
    __device__ static dim3 group_dim() { return dim_threads(); }
};

__device__ inline thread_block this_thread_block() { return {}; }
template <unsigned Size> __device__ thread_block this_thread_block(block_tile_memory<Size> &) { return {}; }

struct grid_group {
    __device__ static void sync() { __simt_grid_sync(); }
    __SIMT_SPLIT_BARRIER
    __device__ static bool is_valid() { return true; }
    __device__ static dim3 block_index() { return thread_block::group_index(); }
    __device__ static dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
    __device__ static dim3 group_dim() { return dim_blocks(); }
    __device__ static dim3 dim_threads()
    {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    __device__ static dim3 thread_index()
    {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
    __device__ static __simt_u64 block_rank()
    {
        return ((__simt_u64)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    __device__ static __simt_u64 num_blocks() { return (__simt_u64)gridDim.x * gridDim.y * gridDim.z; }
    __device__ static __simt_u64 thread_rank() { return block_rank() * __simt_block_size() + __simt_thread_rank(); }
    __device__ static __simt_u64 num_threads() { return num_blocks() * __simt_block_size(); }
    __device__ static __simt_u64 size() { return num_threads(); }
};

__device__ inline grid_group this_grid() { return {}; }

} // namespace cooperative_groups
