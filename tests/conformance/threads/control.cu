// Sync points under every kind of control flow.
#include "cells.h"

__global__ void loop_entered_by_switch(int *p, int n)
{
    __shared__ int s[64];
    int t = threadIdx.x, v = t, turns = (n + 2) / 3;
    switch (n % 3) {
    case 0:
        do {
            s[t] = v;
            __syncthreads();
            v += s[63 - t];
            __syncthreads();
        case 2: v += __shfl_xor_sync(FULL, v, 5);
        case 1: v = v * 3 % 1009;
        } while (--turns > 0);
    }
    p[t] = v;
}

__global__ void state_machine(int *p)
{
    enum { LOAD, MIX, VOTE, DONE };
    __shared__ int s[96];
    int t = threadIdx.x, v = t * 7;
    for (int state = LOAD; state != DONE;)
        switch (state) {
        case LOAD:
            s[t] = v;
            __syncthreads();
            state = MIX;
            continue;
        case MIX:
            v = (v + s[(t + 5) % 96]) / 3;
            if (v & 1)
                p[t] += v;
        default: state = __syncthreads_and(v < 4) ? DONE : LOAD;
        }
}

__global__ void common_exit(int *p, int n)
{
    __shared__ int s[128];
    int t = threadIdx.x, v = -1;
    if (t >= n)
        goto publish;
    for (int i = 2; i < t; i++)
        for (int j = i; j < t; j++)
            if (i * j == t) {
                v = i;
                goto publish;
            }
    v = 0;
publish:
    s[t] = v;
    __syncthreads();
    p[t] = s[127 - t] * 100 + s[t];
}

__global__ void goto_into_a_loop(int *p, int n)
{
    __shared__ int s[64];
    int t = threadIdx.x, v = t, i = 0;
    if (n & 1)
        goto middle;
    for (; i < n; i++) {
        v += __shfl_down_sync(FULL, v, 1);
    middle:
        s[t] = v % 1000;
        __syncthreads();
        v = s[(t * 3 + 1) % 64] + i;
        __syncthreads();
    }
    p[t] = v;
}

__global__ void shuffle_beside_a_goto(int *p)
{
    int t = threadIdx.x, v = __shfl_xor_sync(FULL, t * t, 3);
    if (v % 3 == 0)
        goto inside;
    while (v < 5000) {
        if (v % 7 == 0)
            return;
        v *= 3;
    inside:
        v += t + 1;
    }
    p[t] = v;
}

__global__ void threads_retire(int *p)
{
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = t * t;
    for (int half = 128; half; half /= 2) {
        __syncthreads();
        if (t >= half)
            return;
        s[t] += s[t + half];
        p[half + t] = s[t];
    }
}

__global__ void loop_that_shrinks(int *p, int n)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    for (int i = t; i < n; i += 64) {
        s[t] = i * 3;
        __syncthreads();
        p[i] = s[t / 2] + s[0];
        __syncthreads();
    }
}

struct Phase {
    __device__ Phase() { __syncthreads(); }
    __device__ ~Phase() { __syncthreads(); }
};

__global__ void barriers_in_destructors(int *p, int n)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = t;
    for (int i = 0;; i++) {
        int next;
        {
            Phase reading;
            next = s[(t + i) % 64];
            if (i == n)
                break;
            if (i % 2)
                continue;
        }
        s[t] += next;
    }
    p[t] = s[t];
}

__device__ void merge_sort(int *s, int *spare, int n)
{
    if (n == 1)
        return;
    merge_sort(s, spare, n / 2);
    int t = threadIdx.x, first = t / n * n, other = t - first < n / 2 ? first + n / 2 : first, rank = t % (n / 2);
    for (int i = other; i < other + n / 2; i++)
        rank += s[i] < s[t] || (s[i] == s[t] && i < t);
    spare[first + rank] = s[t];
    __syncthreads();
    s[t] = spare[t];
    __syncthreads();
}

__global__ void recursive_sort(int *p)
{
    __shared__ int s[128], spare[128];
    s[threadIdx.x] = threadIdx.x * 7919 % 101;
    __syncthreads();
    merge_sort(s, spare, 128);
    p[threadIdx.x] = s[threadIdx.x];
}

__device__ int odd(int v, unsigned mask);
__device__ int even(int v, unsigned mask)
{
    unsigned deeper = __ballot_sync(mask, v > 1);
    int below = v > 1 ? odd(v / 2, deeper) : 0;
    return below + __popc(__ballot_sync(mask, below & 1)) + 1;
}
__device__ int odd(int v, unsigned mask)
{
    return even(v + (v == 3), mask) * 2 + __shfl_sync(mask, v, __ffs(mask) - 1);
}

__global__ void lanes_recurse_unevenly(int *p)
{
    p[threadIdx.x] = even(threadIdx.x * 5, FULL);
}

struct Stage {
    __device__ virtual int apply(int v) const = 0;
};
struct Rotate : Stage {
    __device__ int apply(int v) const override { return __shfl_sync(FULL, v, threadIdx.x + 1); }
};
struct Count : Stage {
    __device__ int apply(int v) const override { return v + __syncthreads_count(v % 3); }
};

__global__ void virtual_stages(int *p, int choices)
{
    Rotate rotate;
    Count count;
    const Stage *stages[] = {&rotate, &count};
    int v = threadIdx.x;
    for (; choices; choices /= 2)
        v = stages[choices & 1]->apply(v);
    p[threadIdx.x] = v;
}

__global__ void sync_points_in_expressions(int *p, int n)
{
    int t = threadIdx.x, v = t;
    while (n-- > 0 && __syncthreads_or(v % 50 == n))
        v += (n & 1 ? __shfl_xor_sync(FULL, v, 1) : __syncthreads_count(v & 2)) + 1;
    for (int d = 1; d < 32; v += __shfl_up_sync(FULL, v, d), d *= 2)
        if (t % 3 == 0)
            continue;
        else
            v++;
    p[t] = v + (__all_sync(FULL, t < 40) || __any_sync(FULL, v & 1));
}

__global__ void uniform_in_disguise(int *p)
{
    __shared__ int s[64], again;
    int t = threadIdx.x, v = t * 37 % 64;
    do {
        s[t] = v;
        __syncthreads();
        if (t == 0)
            again = 0;
        __syncthreads();
        int low = min(s[max(t - 1, 0)] + 1, s[min(t + 1, 63)] + 1);
        if (low < v)
            v = low, again = 1;
        __syncthreads();
    } while (again);
    p[t] = v;
}

__global__ void persistent_blocks(int *p, int tiles)
{
    __shared__ int tile, s[48];
    for (int t = threadIdx.x;;) {
        if (t == 0)
            tile = atomicAdd(p + 4000, 1);
        __syncthreads();
        if (tile >= tiles)
            break;
        s[t] = tile * t;
        __syncthreads();
        p[tile * 48 + t] = s[47 - t];
        __syncthreads();
    }
}

__global__ void persistent_warps(int *p, int rows)
{
    for (int lane = threadIdx.x % 32, row;;) {
        if (lane == 0)
            row = atomicAdd(p + 4000, 1);
        row = __shfl_sync(FULL, row, 0);
        if (row >= rows)
            return;
        int sum = 0;
        for (int i = lane; i < row; i += 32)
            sum += i * row;
        for (int d = 16; d; d /= 2)
            sum += __shfl_down_sync(FULL, sum, d);
        if (lane == 0)
            p[row] = sum;
    }
}

__global__ void specialised_warps(int *p)
{
    __shared__ int buffers[2][32];
    int lane = threadIdx.x % 32, sum = 0;
    if (threadIdx.x < 32) {
        for (int i = 0; i < 6; i++) {
            __syncthreads();
            sum = sum * 2 + buffers[i % 2][31 - lane];
        }
        p[lane] = sum;
    } else {
        for (int i = 0; i < 6; i++) {
            buffers[i % 2][lane] = i + lane;
            __syncthreads();
        }
    }
}

__global__ void pointers_to_locals(int *p)
{
    __shared__ int s[64];
    int t = threadIdx.x, a[3] = {t, 1, 2}, b[3] = {5, t, 7}, *from = a, *to = b;
    auto exchange = [&](int v) {
        s[t] = v;
        __syncthreads();
        v = s[t ^ 33];
        __syncthreads();
        return v;
    };
    for (int i = 0; i < 5; i++) {
        to[(t + i) % 3] += exchange(from[i % 3]);
        int *old = from;
        if (t & 1 << i)
            from = to, to = old;
    }
    p[t] = a[0] + a[1] * 3 + a[2] * 5 + b[0] * 7 + b[1] * 11 + from[2];
}

int main()
{
    RUN(loop_entered_by_switch, 1, 64, 8);
    RUN(state_machine, 1, 96);
    RUN(common_exit, 1, 128, 100);
    RUN(goto_into_a_loop, 1, 64, 5);
    RUN(shuffle_beside_a_goto, 1, 64);
    RUN(threads_retire, 1, 256);
    RUN(loop_that_shrinks, 1, 64, 150);
    RUN(barriers_in_destructors, 1, 64, 7);
    RUN(recursive_sort, 1, 128);
    RUN(lanes_recurse_unevenly, 1, 64);
    RUN(virtual_stages, 1, 96, 0x2d);
    RUN(sync_points_in_expressions, 1, 64, 9);
    RUN(uniform_in_disguise, 1, 64);
    RUN(persistent_blocks, 3, 48, 20);
    RUN(persistent_warps, 2, 96, 150);
    RUN(specialised_warps, 1, 64);
    RUN(pointers_to_locals, 1, 64);
}
