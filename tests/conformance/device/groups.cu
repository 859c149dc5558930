// Cooperative groups of scattered lanes, partitions, scans, shared copies, and tiles of several warps.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <stdio.h>

namespace cg = cooperative_groups;

constexpr int THREADS = 128;
__managed__ unsigned results[THREADS];

struct Pair {
    short low;
    double high;
};

__device__ unsigned mix(unsigned a, unsigned b)
{
    return a * 1000003 + b;
}

__device__ unsigned exercise(cg::coalesced_group group, int value)
{
    unsigned hash = mix(group.size(), group.thread_rank());
    hash = mix(hash, group.shfl(value, group.size() / 2));
    hash = mix(hash, group.shfl_up(value, 1) + 7 * group.shfl_down(value, 2));
    hash = mix(hash, group.ballot(value % 2) ^ group.match_any(value % 3));
    hash = mix(hash, cg::inclusive_scan(group, value) + 5 * cg::exclusive_scan(group, value));
    return mix(hash, __float_as_uint(cg::reduce(group, 1.0f / (value + 1), cg::plus<float>())));
}

__global__ void scattered()
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::coalesced_group group = cg::binary_partition(warp, threadIdx.x % 3 == 0);
    results[threadIdx.x] = mix(exercise(group, threadIdx.x), exercise(cg::tiled_partition(group, 4), threadIdx.x));
}

__global__ void labelled()
{
    auto group = cg::labeled_partition(cg::tiled_partition<16>(cg::this_thread_block()), threadIdx.x * threadIdx.x % 5);
    results[threadIdx.x] = mix(exercise(group, threadIdx.x), group.meta_group_size());
}

__global__ void coalesced()
{
    results[threadIdx.x] = 0;
    if (threadIdx.x % 5 < 2)
        results[threadIdx.x] = exercise(cg::coalesced_threads(), threadIdx.x);
}

__device__ int sum_of(cg::thread_group group, int *shared, int value)
{
    for (int step = group.size() / 2; step > 0; step /= 2) {
        shared[group.thread_rank()] = value;
        group.sync();
        value += shared[group.thread_rank() ^ step];
        group.sync();
    }
    return value;
}

__global__ void generic()
{
    __shared__ int shared[THREADS];
    cg::thread_block block = cg::this_thread_block();
    int whole = sum_of(block, shared, threadIdx.x);
    int eighth = sum_of(cg::tiled_partition(block, 8), shared + threadIdx.x / 8 * 8, threadIdx.x);
    results[threadIdx.x] = mix(whole, eighth);
}

__global__ void tiles()
{
    __shared__ unsigned copy[THREADS];
    cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, copy, results, sizeof copy);
    cg::wait(block);
    auto tile = cg::tiled_partition<8>(cg::tiled_partition<32>(block));
    Pair moved = tile.shfl_xor(Pair{short(threadIdx.x), threadIdx.x * 0.5}, 3);
    unsigned hash = mix(copy[THREADS - 1 - threadIdx.x], moved.low + unsigned(moved.high * 4));
    hash = mix(hash, tile.meta_group_rank() + 10 * tile.meta_group_size() + 100 * tile.match_any(threadIdx.x / 3));
    hash = mix(hash, cg::invoke_one_broadcast(
                         tile, [](int x) { return x * 3; }, tile.meta_group_rank()));
    results[threadIdx.x] = mix(hash, __float_as_uint(cg::reduce(tile, 1.0f / (threadIdx.x + 1), cg::plus<float>())));
}

__global__ void wide_tiles()
{
    __shared__ cg::block_tile_memory<THREADS> memory;
    __shared__ int shared[THREADS];
    auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
    shared[threadIdx.x] = threadIdx.x * 3;
    tile.sync();
    unsigned hash = mix(shared[threadIdx.x ^ 33], tile.shfl(threadIdx.x, 40));
    hash = mix(hash, (tile.any(threadIdx.x == 100) != 0) + 2 * (tile.all(threadIdx.x != 3) != 0));
    results[threadIdx.x] = mix(hash, cg::reduce(tile, int(threadIdx.x), cg::plus<int>()));
}

void run(const char *name, void (*kernel)())
{
    kernel<<<1, THREADS>>>();
    if (cudaDeviceSynchronize() != cudaSuccess)
        exit(1);
    unsigned hash = 0;
    for (unsigned result : results)
        hash = hash * 31 + result;
    printf("%s %08x\n", name, hash);
}

int main()
{
    run("scattered", scattered);
    run("labelled", labelled);
    run("coalesced", coalesced);
    run("generic", generic);
    run("tiles", tiles);
    run("wide tiles", wide_tiles);
}
