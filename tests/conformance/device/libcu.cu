// libcu++: atomics on both sides, semaphores, split barriers, pipelines and cuda::std.
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda_pipeline.h>
#include <stdio.h>

struct Totals {
    volatile cuda::atomic<int> count{0};
    cuda::std::atomic<float> real{0};
    cuda::atomic<bool, cuda::thread_scope_device> locked{false};
    cuda::binary_semaphore<cuda::thread_scope_device> turn{1};
    long long least = 0;
    int guarded = 0, turns = 0, sums[3] = {};
};

__global__ void atomics(Totals *totals)
{
    totals->count -= 2;
    totals->real.fetch_add(0.5f, cuda::std::memory_order_relaxed);
    cuda::atomic_ref<long long, cuda::thread_scope_device>(totals->least).fetch_min(-(1LL << 33) * threadIdx.x);
    for (bool expected = false; !totals->locked.compare_exchange_weak(expected, true); expected = false)
        continue;
    totals->guarded++;
    totals->locked.store(false, cuda::memory_order_release);
    totals->turn.acquire();
    totals->turns++;
    totals->turn.release();
}

// Half of the threads leave after the first round.
__global__ void rounds(Totals *totals)
{
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int values[2][64];
    if (threadIdx.x == 0)
        init(&barrier, 64);
    auto block = cooperative_groups::this_thread_block();
    block.barrier_wait(block.barrier_arrive());
    values[0][threadIdx.x] = threadIdx.x;
    barrier.wait(barrier.arrive());
    if (threadIdx.x >= 32)
        return barrier.arrive_and_drop();
    for (int round = 0; round < 3; round++) {
        values[!(round % 2)][threadIdx.x] = values[round % 2][(threadIdx.x + 5) % (round ? 32 : 64)] * 3;
        barrier.arrive_and_wait();
    }
    atomicAdd(&totals->sums[0], values[1][31 - threadIdx.x] * threadIdx.x);
}

// One warp fetches batches for the other.
__global__ void stages(const int *numbers, Totals *totals)
{
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int batches[2][32], own[64][2];
    unsigned lane = threadIdx.x % 32;
    bool produces = threadIdx.x >= 32;
    auto pipeline = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state,
                                        produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    for (int batch = 0; batch < 7; batch++) {
        if (produces) {
            pipeline.producer_acquire();
            cuda::memcpy_async(&batches[batch % 2][lane], numbers + 32 * batch + lane, cuda::aligned_size_t<4>(4),
                               pipeline);
            pipeline.producer_commit();
        } else {
            pipeline.consumer_wait();
            atomicAdd(&totals->sums[1], batches[batch % 2][31 - lane] * (lane + batch));
            pipeline.consumer_release();
        }
    }
    __pipeline_memcpy_async(&own[threadIdx.x][0], numbers + threadIdx.x, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    cuda::std::array<int, 2> pair = {own[threadIdx.x][0], cuda::std::numeric_limits<short>::max()};
    atomicAdd(&totals->sums[2], pair[0] + pair[1]);
}

int main()
{
    void *memory;
    int *numbers;
    cudaMallocManaged(&memory, sizeof(Totals));
    cudaMallocManaged(&numbers, 224 * sizeof(int));
    for (int i = 0; i < 224; i++)
        numbers[i] = i * i % 97;
    Totals *totals = new (memory) Totals;
    totals->count.fetch_add(1000);
    atomics<<<3, 40>>>(totals);
    rounds<<<1, 64>>>(totals);
    stages<<<1, 64>>>(numbers, totals);
    cudaDeviceSynchronize();
    printf("%d %g %lld %d\n", totals->count.load(), totals->real.load(), totals->least, totals->guarded);
    printf("%d %d %d %d\n", totals->turns, totals->sums[0], totals->sums[1], totals->sums[2]);
}
