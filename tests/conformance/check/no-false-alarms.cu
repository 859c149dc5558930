// Correct programs that look like faults.
// flags: --check
#include <cooperative_groups.h>
#include <stdio.h>
#include <string.h>

struct Padded {
    char tag;
    double value;
    unsigned low : 3, high : 5;
};

struct __attribute__((packed)) Packed {
    char tag;
    int value;
};

__global__ void early_exits(int *out, int n)
{
    __shared__ int slots[64];
    if (threadIdx.x >= n)
        return;
    slots[threadIdx.x] = __popc(__ballot_sync(~0u, true));
    __syncthreads();
    if (threadIdx.x == 0)
        *out = slots[n - 1];
}

__global__ void padding(int *out, Padded *records, Packed *packed)
{
    __shared__ Padded staged;
    Padded record;
    record.tag = 1;
    record.value = 2;
    record.low = 3;
    record.high = 4;
    staged = record;
    records[0] = staged;
    memcpy(&records[1], &records[0], sizeof(Padded));
    packed[1].value = 5;
    *out = records[1].tag + records[1].value + records[1].low + records[1].high + packed[1].value;
}

// Half of the lanes compute on undefined values, and their results are discarded.
__global__ void discarded_lanes(int *out)
{
    __shared__ int slots[32];
    int lane = threadIdx.x, value;
    if (lane < 16)
        value = slots[lane] = lane;
    int other = slots[lane], best = max(value, other);
    for (int step = 8; step > 0; step /= 2) {
        int seen = __shfl_down_sync(~0u, best, step);
        if (seen > best)
            best = seen;
    }
    if (lane == 0 && best > 0)
        *out = best;
}

__global__ void same_value(int *out)
{
    __shared__ int found;
    found = 0;
    __syncthreads();
    if (threadIdx.x % 3 == 0)
        found = 7;
    __syncthreads();
    *out = found;
}

__global__ void neighbouring_bytes(int *out)
{
    __shared__ char bytes[64];
    bytes[threadIdx.x] = 1;
    bytes[threadIdx.x] += 1;
    __syncthreads();
    atomicAdd(out, bytes[63 - threadIdx.x]);
}

__global__ void compare_and_swap(int *out)
{
    int seen = *out, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(out, assumed, assumed + 2);
    } while (seen != assumed);
}

// Each block waits for the one before, so the order is known only through the whole chain.
__global__ void chain(int *out, int *data, volatile int *turn)
{
    if (threadIdx.x == 0)
        while (*turn != blockIdx.x) {
        }
    __syncthreads();
    data[blockIdx.x * 32 + threadIdx.x] = blockIdx.x ? data[31 - threadIdx.x] + blockIdx.x : 1;
    __syncthreads();
    if (threadIdx.x == 5) {
        *out = data[blockIdx.x * 32];
        __threadfence();
        *turn = blockIdx.x + 1;
    }
}

__global__ void whole_grid(int *out, int *data)
{
    data[blockIdx.x] = blockIdx.x + 1;
    cooperative_groups::this_grid().sync();
    atomicAdd(out, data[1 - blockIdx.x]);
}

__device__ int sum_down(const int *begin, const int *end)
{
    const int *from_one = begin - 1;
    return begin == end ? 0 : end[-1] + sum_down(from_one + 1, end - 1);
}

__global__ void pointers_past_the_ends(int *out)
{
    const int local[] = {1, 2, 3};
    static const int table[] = {10, 20};
    char name[] = "local";
    *out = sum_down(local, local + 3) + sum_down(table, table + 2);
    printf("%s %s\n", name, "literal");
}

int main()
{
    int *out, *data;
    cudaMallocManaged(&out, 12 * sizeof(int));
    cudaMalloc(&data, 1024);
    memset(out, 0, 12 * sizeof(int));
    early_exits<<<1, 64>>>(out, 41);
    padding<<<1, 1>>>(out + 1, reinterpret_cast<Padded *>(data), reinterpret_cast<Packed *>(data + 128));
    discarded_lanes<<<1, 32>>>(out + 2);
    same_value<<<3, 64>>>(out + 3);
    neighbouring_bytes<<<1, 64>>>(out + 4);
    compare_and_swap<<<2, 40>>>(out + 5);
    chain<<<4, 32>>>(out + 6, data, out + 11);
    int *total = out + 7;
    void *arguments[] = {&total, &data};
    cudaLaunchCooperativeKernel((void *)whole_grid, 2, 1, arguments);
    pointers_past_the_ends<<<1, 1>>>(out + 8);
    cudaDeviceSynchronize();
    for (int i = 0; i < 9; i++)
        printf("%d\n", out[i]);
    puts(cudaGetErrorName(cudaMemcpy(data, out, 2048, cudaMemcpyHostToDevice)));
    cudaFree(data);
    cudaFree(out);
}
