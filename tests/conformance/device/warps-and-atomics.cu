// Shuffles of wide types, matches and reductions under ragged masks, and the atomics that are built from others.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>

struct Totals {
    unsigned hashes[4], wrapped[2], flags;
    long long least;
    unsigned long long sum;
    double real;
    float2 vector;
    half halves[2];
    half2 pair;
    nv_bfloat16 brain;
    unsigned short claimed;
    int winners;
};

__global__ void warps(Totals *totals)
{
    const unsigned lanes = 0x8f31c6a5, lane = threadIdx.x % 32, t = threadIdx.x;
    unsigned hash = __shfl_down_sync(~0u, 0x100000001LL * t, 3, 8) % 1009;
    hash = hash * 31 + unsigned(__shfl_xor_sync(~0u, t / 3.0, 5) * 3 + 0.5);
    hash = hash * 31 + __half2int_rn(__shfl_up_sync(~0u, __floats2half2_rn(t, 2 * t), 2).y);
    hash = hash * 31 + __shfl_sync(~0u, (short)-t, -1, 4);
    atomicXor(&totals->hashes[0], hash * (2 * t + 1));
    if (lanes >> lane & 1) {
        int equal;
        hash = __match_any_sync(lanes, (t % 3) * 0.25) ^ __match_all_sync(lanes, t / 32ULL, &equal);
        atomicXor(&totals->hashes[1], (hash + equal) * (2 * t + 1));
        hash = __reduce_add_sync(lanes, t * t) + __reduce_min_sync(lanes, 20 - int(t)) + __reduce_xor_sync(lanes, t);
        atomicXor(&totals->hashes[2], hash * (2 * t + 1));
        hash = __uni_sync(lanes, t < 40) + 2 * __all_sync(lanes, t != 2) + 4 * __any_sync(lanes, t == 1);
        atomicAdd(&totals->hashes[3], hash);
    }
}

__global__ void atomics(Totals *totals)
{
    atomicInc(&totals->wrapped[0], 6);
    atomicDec_system(&totals->wrapped[1], 10);
    atomicOr_system(&totals->flags, 1 << threadIdx.x % 7);
    atomicMin(&totals->least, -(1LL << 33) * threadIdx.x);
    atomicAdd(&totals->sum, 1ULL << 31);
    atomicAdd(&totals->real, 0.125);
    atomicAdd(&totals->vector, make_float2(1, -2));
    atomicAdd(&totals->halves[threadIdx.x % 2], half(0.5f));
    atomicAdd(&totals->pair, __floats2half2_rn(1, 4));
    atomicAdd(&totals->brain, nv_bfloat16(1.0f));
    if (atomicCAS(&totals->claimed, (unsigned short)0, (unsigned short)9) == 0)
        atomicSub(&totals->winners, -1);
}

int main()
{
    Totals *t;
    cudaMallocManaged(&t, sizeof *t);
    memset((void *)t, 0, sizeof *t);
    warps<<<1, 64>>>(t);
    atomics<<<4, 50>>>(t);
    cudaDeviceSynchronize();
    printf("warps: %08x %08x %08x %u\n", t->hashes[0], t->hashes[1], t->hashes[2], t->hashes[3]);
    printf("integers: %u %u %u %lld %llu, %d by %d\n", t->wrapped[0], t->wrapped[1], t->flags, t->least, t->sum,
           t->claimed, t->winners);
    printf("reals: %g, %g %g, %g %g, %g %g, %g\n", t->real, t->vector.x, t->vector.y, float(t->halves[0]),
           float(t->halves[1]), float(t->pair.x), float(t->pair.y), float(t->brain));
}
