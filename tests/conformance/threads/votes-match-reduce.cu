// Warp votes, matches and reductions under full and partial masks, with a short last warp.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static int *zeros(int n)
{
    int *device;
    cudaMalloc((void **)&device, n * sizeof(int));
    cudaMemset(device, 0, n * sizeof(int));
    return device;
}

// Prints a few values of a device array and a checksum of all of it.
static void show(const char *name, const int *device, int n)
{
    int *v = (int *)malloc(n * sizeof(int));
    if (cudaGetLastError() || cudaMemcpy(v, device, n * sizeof(int), cudaMemcpyDeviceToHost))
        exit(1);
    unsigned sum = 0;
    for (int i = 0; i < n; i++)
        sum = sum * 1000003u + v[i];
    printf("%s: %d %d .. %d .. %d, checksum %u\n", name, v[0], v[1 % n], v[n / 2], v[n - 1], sum);
    free(v);
}

const unsigned FULL = 0xffffffffu;
const int N = 76, ROWS = 16;

__global__ void collectives(int *out)
{
    int t = threadIdx.x, lane = t % 32, same;
    unsigned present = t < 64 ? FULL : 0xfffu;
    int *slot = out + t;
    slot[0 * N] = __ballot_sync(FULL, t % 3 * 2);
    slot[1 * N] = (__all_sync(present, t != 40) != 0) + 10 * (__any_sync(present, t == 70) != 0);
    slot[2 * N] = __uni_sync(present, t > 50) != 0;
    slot[3 * N] = __match_any_sync(present, t % 5);
    slot[4 * N] = __match_any_sync(present, (long long)(t % 3) << 32);
    slot[5 * N] = __match_any_sync(present, t % 2 ? 0.0f : -0.0f);
    slot[6 * N] = __match_all_sync(present, t / 50, &same);
    slot[7 * N] = same != 0;
    slot[8 * N] = __reduce_add_sync(present, t - 40);
    slot[9 * N] = __reduce_min_sync(present, t - 40);
    slot[10 * N] = __reduce_min_sync(present, (unsigned)(t - 40));
    slot[11 * N] = __reduce_max_sync(present, t * 29 % 83);
    slot[12 * N] = __reduce_and_sync(present, t | 3u) + 256 * __reduce_or_sync(present, t & 0x55u) +
                   65536 * __reduce_xor_sync(present, (unsigned)(t * t));
    unsigned peers = __match_any_sync(present, t % 4);
    slot[13 * N] = __reduce_add_sync(peers, t);
    if (lane < 10)
        slot[14 * N] = __ballot_sync(0x3ff, t & 1);
    else
        slot[14 * N] = __ballot_sync(present & ~0x3ffu, 1);
    slot[15 * N] = __activemask() >> lane & 1;
}

// One atomic for each set of lanes that happen to be together; the total does not depend on the sets.
__global__ void aggregated(int *count)
{
    if (threadIdx.x % 3 == 0) {
        unsigned together = __activemask();
        if (threadIdx.x % 32 == __ffs(together) - 1)
            atomicAdd(count, __popc(together));
    }
}

int main()
{
    const char *names[ROWS] = {"ballot",           "all and any",         "uni",
                               "match int",        "match long long",     "match float bits",
                               "match all",        "match all predicate", "add",
                               "signed min",       "unsigned min",        "max",
                               "and or xor",       "add among peers",     "ballot in branches",
                               "own bit is active"};
    int *out = zeros(ROWS * N), *count = zeros(1);
    collectives<<<1, N>>>(out);
    for (int row = 0; row < ROWS; row++)
        show(names[row], out + row * N, N);
    aggregated<<<3, N>>>(count);
    show("aggregated", count, 1);
    return 0;
}
