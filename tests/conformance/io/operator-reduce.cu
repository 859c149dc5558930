// A whole sum of squares over each axis of a 3D tensor, read with ReadDataReduce in 2D blocks.
#include "arrays.h"
#include <simt/io.h>
#include <stdint.h>
#include <stdio.h>
#include <vector>

const int DEPTH = 4;

struct AlongAxis {
    int pitch;
    __device__ int operator()(int index) const { return index * pitch; }
};

struct Square {
    __device__ int operator()(int16_t x) const { return x * x; }
};

// The tensor is [outer, length, inner]; the result is [outer, inner].
__global__ void sum_squares(const int16_t *in, int64_t *out, int length, int inner, int results)
{
    __shared__ int64_t partial[128];
    const bool last = inner == 1;
    const int lane = last ? threadIdx.x : threadIdx.y, lanes = last ? blockDim.x : blockDim.y;
    const int slot = last ? threadIdx.y : threadIdx.x, slots = last ? blockDim.y : blockDim.x;
    const int result = blockIdx.x * slots + slot;
    int64_t sum = 0, reg[DEPTH];
    if (result < results) {
        const int16_t *base = in + result / inner * length * inner + result % inner;
        const AlongAxis map = {inner};
        for (int at = 0; at < length; at += DEPTH * lanes) {
            if (length - at >= DEPTH * lanes) {
                kps::ReadDataReduce<int16_t, int64_t, 1, DEPTH, 1, 3, AlongAxis, Square>(
                    reg, base, at, map, 1, length - at, 1, lanes, Square(), last);
            } else {
                kps::Init<int64_t, DEPTH>(reg, 0);
                kps::ReadDataReduce<int16_t, int64_t, 1, DEPTH, 1, 3, AlongAxis, Square, true>(
                    reg, base, at, map, 1, length - at, 1, lanes, Square(), last);
            }
            for (int i = 0; i < DEPTH; i++)
                sum += reg[i];
        }
    }
    partial[slot * lanes + lane] = sum;
    __syncthreads();
    if (lane == 0 && result < results) {
        for (int i = 1; i < lanes; i++)
            sum += partial[slot * lanes + i];
        kps::details::WriteData<int64_t>(out + result, &sum, 1);
    }
}

int main()
{
    const int shape[3] = {5, 37, 75}, total = 5 * 37 * 75;
    std::vector<int16_t> host(total);
    for (int i = 0; i < total; i++)
        host[i] = (int16_t)(i * 7919 % 2001 - 1000);
    int16_t *in = upload(host);
    int64_t *out = device_array<int64_t>(total, 0, 0);

    int inner = total;
    for (int axis = 0; axis < 3; axis++) {
        inner /= shape[axis];
        const int results = total / shape[axis], slots = inner == 1 ? 8 : 16;
        sum_squares<<<(results + slots - 1) / slots, dim3(16, 8)>>>(in, out, shape[axis], inner, results);
        std::vector<int64_t> sums = download(out, results);
        long long all = 0;
        uint32_t hash = 0;
        for (int i = 0; i < results; i++) {
            all += sums[i];
            hash = hash * 31 + (uint32_t)sums[i];
        }
        printf("axis %d: %d sums, first %lld last %lld total %lld hash %u\n", axis, results, (long long)sums[0],
               (long long)sums[results - 1], all, hash);
    }
    return 0;
}
