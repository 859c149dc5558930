// Warp-level idioms.
#include "cells.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

__device__ int claim(int *counter)
{
    unsigned active = __activemask(), lane = threadIdx.x % 32;
    int leader = __ffs(active) - 1, first;
    if (lane == leader)
        first = atomicAdd(counter, __popc(active));
    return __shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1));
}

__global__ void aggregated_atomics(int *p)
{
    for (int i = threadIdx.x; i < 300; i += blockDim.x)
        if (i % 3 == 0)
            p[2 + claim(p)]++;
        else if (i % 5 == 0)
            p[1000 + claim(p + 1)]++;
}

__global__ void peers_by_key(int *p)
{
    int t = threadIdx.x, lane = t % 32, key = t * t % 5, v = t;
    unsigned peers = __match_any_sync(FULL, key);
    int rank = __popc(peers << (31 - lane) << 1), leader = __ffs(peers) - 1;
    for (peers &= 0xfffffffe << lane; __any_sync(FULL, peers); rank >>= 1) {
        int next = __ffs(peers), other = __shfl_sync(FULL, v, next - 1);
        if (next)
            v += other;
        peers &= ~__ballot_sync(FULL, rank & 1);
    }
    if (lane == leader)
        atomicAdd(p + key, v);
}

__global__ void groups_by_mask(int *p)
{
    int t = threadIdx.x, v = t * 3;
    unsigned mine = 0xffu << (t % 32 & 24);
    for (int i = 0; i <= t / 8 % 3; i++)
        for (int d = 4; d; d /= 2)
            v += __shfl_xor_sync(mine, v, d, 8);
    p[t] = v + __shfl_xor_sync(FULL, v, 8);
}

__global__ void reduction_by_key(int *p)
{
    int t = threadIdx.x;
    unsigned peers = __match_any_sync(FULL, t % 3);
    p[t] = __reduce_add_sync(peers, t) + __reduce_max_sync(peers, t * 7 % 11) * 1000;
}

__global__ void lanes_take_turns(int *p)
{
    int lane = threadIdx.x % 32, work = threadIdx.x * 13 % 50, sum = 0;
    for (unsigned waiting; (waiting = __ballot_sync(FULL, work > 20));) {
        int owner = __ffs(waiting) - 1, size = __shfl_sync(FULL, work, owner);
        if (lane == owner)
            work = 0;
        for (int i = lane; i < size; i += 32)
            sum += i * owner;
    }
    p[threadIdx.x] = sum + work;
}

__global__ void last_warp_is_short(int *p, int n)
{
    int g = blockIdx.x * blockDim.x + threadIdx.x, v = g;
    unsigned mask = __ballot_sync(FULL, g < n);
    if (g >= n)
        return;
    for (int d = 1; d < 32; d *= 2) {
        int other = __shfl_up_sync(mask, v, d);
        if (g % 32 >= d)
            v += other;
    }
    p[g] = v;
}

__global__ void warps_across_rows(int *p)
{
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, v = threadIdx.y * 100 + threadIdx.x;
    double wide = __shfl_xor_sync(FULL, v * 0.5, 19);
    long long far = __shfl_down_sync(FULL, (long long)v << 33, 3, 16);
    p[t] = (int)(wide * 2) + (int)(far >> 30) + __popc(__ballot_sync(FULL, threadIdx.y & 1));
}

__global__ void halves_meet(int *p)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    if (t & 1) {
        s[t] = t * 2;
        __syncwarp();
        p[t] = s[t - 1];
    } else {
        s[t] = -t;
        __syncwarp();
        p[t] = s[t + 1];
    }
}

__global__ void volatile_scan(int *p)
{
    __shared__ volatile int s[2 * 96];
    int t = threadIdx.x, at = 2 * t - t % 32;
    s[at] = 0;
    s[at += 32] = t % 7;
    for (int d = 1; d < 32; d *= 2)
        s[at] += s[at - d];
    p[t] = s[at];
}

__global__ void volatile_rows(int *p, int rows)
{
    __shared__ volatile int s[128 + 16], ends[4][2];
    int t = threadIdx.x, lane = t % 32, warp = t / 32;
    for (int row = blockIdx.x * 4 + warp; row < rows; row += gridDim.x * 4) {
        if (lane < 2)
            ends[warp][lane] = (row + lane) * (row + lane);
        int sum = 0;
        for (int i = ends[warp][0] + lane; i < ends[warp][1]; i += 32)
            sum += i % 9;
        s[t] = sum;
        __syncwarp();
        for (int d = 16; d; d /= 2)
            if (lane < d)
                s[t] = sum = sum + s[t + d];
        if (lane == 0)
            p[row] = s[t];
        __syncwarp();
    }
}

__global__ void tagged_histogram(int *p)
{
    __shared__ volatile unsigned bins[2][8];
    int t = threadIdx.x;
    if (t < 16)
        bins[t / 8][t % 8] = 0;
    __syncthreads();
    for (int i = t; i < 640; i += 64) {
        volatile unsigned *bin = &bins[t / 32][i * i % 8];
        unsigned count;
        do {
            count = (t % 32) << 27 | ((*bin & 0x7ffffff) + 1);
            *bin = count;
        } while (*bin != count);
    }
    __syncthreads();
    if (t < 8)
        p[t] = (bins[0][t] + bins[1][t]) & 0x7ffffff;
}

template <class Group> __device__ int sum_through(Group group, int *s, int v)
{
    for (int half = group.size() / 2, rank = group.thread_rank(); half; half /= 2) {
        s[rank] = v;
        group.sync();
        if (rank < half)
            v += s[rank + half];
        group.sync();
    }
    return v;
}

__global__ void groups_of_any_size(int *p, int size)
{
    __shared__ int s[128];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_group tile = cg::tiled_partition(block, size);
    int t = block.thread_rank();
    p[t] = sum_through<cg::thread_group>(block, s, t);
    if (t / size % 3 != 1)
        p[t] += sum_through<cg::thread_group>(tile, s + t / size * size, t * 2);
}

__global__ void tiles_go_their_own_way(int *p)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    auto tile = cg::tiled_partition<4>(warp);
    int t = threadIdx.x, v = t;
    while (tile.any(v % 16 != 0 && v < 500))
        v = cg::inclusive_scan(tile, v) + tile.meta_group_rank() + 1;
    auto same = cg::labeled_partition(warp, v % 3);
    auto side = cg::binary_partition(warp, v > 1000);
    p[t] = cg::reduce(same, v, cg::greater<int>()) + side.shfl(t, side.size() - 1) + cg::exclusive_scan(side, 1);
}

__global__ void grid_steps(int *p, int steps)
{
    cg::grid_group grid = cg::this_grid();
    int *from = p, *to = p + 1000, n = 700;
    for (int i = grid.thread_rank(); i < n; i += grid.size())
        from[i] = i;
    while (steps--) {
        grid.sync();
        for (int i = grid.thread_rank(); i < n; i += grid.size())
            to[i] = (from[(i + 300) % n] + from[n - 1 - i] * 3) % 1013;
        int *old = from;
        from = to, to = old;
    }
}

int main()
{
    RUN(aggregated_atomics, 1, 96);
    RUN(peers_by_key, 1, 64);
    RUN(groups_by_mask, 1, 64);
    RUN(reduction_by_key, 1, 64);
    RUN(lanes_take_turns, 1, 96);
    RUN(last_warp_is_short, 2, 64, 107);
    RUN(warps_across_rows, 1, dim3(12, 4, 2));
    RUN(halves_meet, 1, 64);
    RUN(volatile_scan, 1, 96);
    RUN(volatile_rows, 2, 128, 45);
    RUN(tagged_histogram, 1, 64);
    RUN(groups_of_any_size, 1, 128, 8);
    RUN(tiles_go_their_own_way, 1, 64);
    int *cells = fresh_cells(), steps = 6;
    void *arguments[] = {&cells, &steps};
    cudaLaunchCooperativeKernel((void *)grid_steps, 3, 64, arguments);
    show("grid_steps", cells);
}
