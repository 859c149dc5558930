// Threads that wait for each other through memory.
#include "cells.h"

#include <cuda/atomic>

__global__ void plain_flag_with_fence(int *p)
{
    if (threadIdx.x == 0) {
        while (p[1] == 0)
            __threadfence();
        p[0] = p[2] + 1;
    } else if (threadIdx.x == 32) {
        p[2] = 41;
        __threadfence();
        p[1] = 1;
    }
}

__global__ void shared_flag_with_fence(int *p)
{
    __shared__ int turn;
    if (threadIdx.x == 0)
        turn = 3;
    __syncthreads();
    int warp = threadIdx.x / 32;
    while (turn != warp)
        __threadfence_block();
    __syncwarp();
    if (threadIdx.x % 32 == 0) {
        p[0] = p[0] * 10 + warp + 1;
        __threadfence_block();
        turn = warp - 1;
    }
}

__global__ void flag_past_the_cache(int *p)
{
    if (threadIdx.x == 0) {
        while (__ldcg(p + 1) == 0)
            __nanosleep(20);
        p[0] = 5;
    } else if (threadIdx.x == 40) {
        __stcg(p + 1, 1);
    }
}

__global__ void flag_between_barriers(int *p)
{
    __shared__ int seen;
    if (blockIdx.x == gridDim.x - 1) {
        atomicExch(p + 1, 7);
        return;
    }
    do {
        __syncthreads();
        if (threadIdx.x == 0)
            seen = atomicOr(p + 1, 0);
        __syncthreads();
    } while (!seen);
    atomicAdd(p, seen);
}

__device__ void meet(int *counter, int goal)
{
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(counter, 1);
        while (atomicCAS(counter, -1, -1) < goal) {
        }
    }
    __syncthreads();
}

__global__ void barrier_for_the_grid(int *p)
{
    int g = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x, value = g;
    volatile int *cells = p + 1;
    for (int round = 0; round < 3; round++) {
        cells[g] = value;
        meet(p, (2 * round + 1) * gridDim.x);
        value += cells[(g + 77) % n];
        meet(p, (2 * round + 2) * gridDim.x);
    }
    cells[g] = value;
}

__device__ int peek(int *p, int amount)
{
    return atomicAdd(p, amount);
}

__global__ void adds_nothing(int *p)
{
    if (threadIdx.x == 0)
        while (peek(p, 0) < blockDim.x - 1) {
        }
    else
        atomicAdd(p, 1);
}

__global__ void increments_nothing(int *p)
{
    if (threadIdx.x == 0)
        while (atomicSub(p, 0) < blockDim.x - 1) {
        }
    else
        atomicInc((unsigned *)p, 1000);
}

__global__ void ticket_lock(int *p)
{
    int ticket = atomicAdd(p + 1, 1);
    while (*(volatile int *)(p + 2) != ticket) {
    }
    __threadfence();
    *(volatile int *)p += ticket;
    __threadfence();
    atomicAdd(p + 2, 1);
}

__global__ void lock_with_a_flag(int *p)
{
    __shared__ int lock, sum;
    if (threadIdx.x == 0)
        lock = sum = 0;
    __syncthreads();
    for (bool done = false; !done;)
        if (atomicExch(&lock, 1) == 0) {
            *(volatile int *)&sum += threadIdx.x;
            __threadfence_block();
            done = true;
            atomicExch(&lock, 0);
        }
    __syncthreads();
    p[blockIdx.x] = sum;
}

__global__ void look_back(int *p)
{
    __shared__ int tile, before;
    volatile int *status = p + 3000;
    if (threadIdx.x == 0)
        tile = atomicAdd(p + 2999, 1);
    __syncthreads();
    int lane = threadIdx.x, sum = (tile * 32 + lane) % 7;
    for (int d = 1; d < 32; d *= 2) {
        int other = __shfl_up_sync(FULL, sum, d);
        sum += lane >= d ? other : 0;
    }
    if (lane == 31)
        status[tile] = sum * 2 + 1;
    int earlier = 0;
    for (int first = 0; first < tile; first += 32) {
        int word;
        do
            word = first + lane < tile ? status[first + lane] : 1;
        while (__any_sync(FULL, !(word & 1)));
        earlier += word / 2;
    }
    for (int d = 16; d; d /= 2)
        earlier += __shfl_down_sync(FULL, earlier, d);
    if (lane == 0)
        before = earlier;
    __syncwarp();
    p[tile * 32 + lane] = before + sum;
}

__global__ void ring_between_warps(int *p)
{
    __shared__ volatile int ring[4][32], head, tail;
    int lane = threadIdx.x % 32, sum = 0;
    head = tail = 0;
    __syncthreads();
    for (int i = 0; i < 20; i++) {
        if (threadIdx.x < 32) {
            while (head == i) {
            }
            sum = sum * 3 + ring[i % 4][31 - lane];
            __syncwarp();
            tail = i + 1;
        } else {
            while (i - tail == 4) {
            }
            ring[i % 4][lane] = i * lane;
            __threadfence_block();
            __syncwarp();
            head = i + 1;
        }
        __syncwarp();
    }
    p[threadIdx.x] = sum;
}

// The nodes of a binary tree are tasks, and each adds its children to the queue.
__global__ void queue_that_grows(int *p, int nodes)
{
    int *taken = p + 2000, *added = p + 2001;
    volatile int *queue = p + 2002;
    for (int slot; (slot = atomicAdd(taken, 1)) < nodes;) {
        int node = 1;
        while (slot && !(node = queue[slot])) {
        }
        queue[slot] = 0;
        atomicAdd(p, node);
        for (int child = 2 * node; child <= min(2 * node + 1, nodes); child++)
            queue[atomicAdd(added, 1) + 1] = child;
    }
}

__global__ void chain_of_lanes(int *p)
{
    volatile int *cells = p;
    int t = threadIdx.x, value = 1;
    if (t + 1 < blockDim.x) {
    again:
        value = cells[t + 1];
        if (!value)
            goto again;
    }
    cells[t] = value + t;
}

__global__ void acquire_and_release(int *p)
{
    cuda::atomic_ref<int, cuda::thread_scope_device> turn(p[1]);
    int place = blockDim.x - 1 - threadIdx.x;
    while (turn.load(cuda::memory_order_acquire) != place) {
    }
    p[0] = p[0] * 3 % 1001 + place;
    turn.store(place + 1, cuda::memory_order_release);
}

struct Mailbox {
    int *word;
    __device__ __noinline__ bool take(int &value) const { return (value = atomicExch(word, 0)); }
};

__device__ int await(const Mailbox &box, int tries)
{
    for (int value, i = 0; i < tries; i++)
        if (box.take(value))
            return value;
    return -1;
}

__global__ void bounded_wait(int *p)
{
    if (threadIdx.x == 0)
        p[0] = await({p + 1}, 10000000);
    if (threadIdx.x == 33)
        atomicExch(p + 1, 9);
}

// The last thread has the first permit, and each thread adds one for those before it.
__global__ void semaphore_like_a_retry(int *p)
{
    if (threadIdx.x != blockDim.x - 1) {
        int old = 0, assumed;
        do {
            assumed = old;
            old = atomicCAS(p, assumed, max(assumed - 1, 0));
        } while (old != assumed || old == 0);
    }
    atomicAdd(p + 1, threadIdx.x);
    atomicAdd(p, 1);
}

__global__ void lock_bit_like_a_retry(int *p)
{
    int old = 0, assumed;
    do {
        assumed = old & ~1;
        old = atomicCAS(p, assumed, assumed | 1);
    } while (old != assumed);
    atomicExch(p, old + 2);
}

int main()
{
    RUN(flag_between_barriers, 4, 64);
    RUN(barrier_for_the_grid, 6, 96);
    RUN(increments_nothing, 1, 70);
    RUN(ticket_lock, 3, 50);
    RUN(lock_with_a_flag, 2, 100);
    RUN(look_back, 70, 32);
    RUN(ring_between_warps, 1, 64);
    RUN(queue_that_grows, 3, 40, 500);
    RUN(chain_of_lanes, 1, 80);
    RUN(acquire_and_release, 1, 70);
    RUN(bounded_wait, 1, 64);
    RUN(adds_nothing, 1, 70);
    RUN(plain_flag_with_fence, 1, 64);
    RUN(shared_flag_with_fence, 1, 128);
    RUN(flag_past_the_cache, 1, 64);
    RUN(semaphore_like_a_retry, 1, 70);
    RUN(lock_bit_like_a_retry, 2, 70);
}
