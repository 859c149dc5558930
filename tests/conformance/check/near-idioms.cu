// Faults that differ little from the idioms of indirect-idioms.cu.
// flags: --check=all
// status: 86
// modes: tcc cc
#include <cuda_fp16.h>
#include <stdio.h>

__device__ int load(volatile int *place) { return *place; }
__device__ void store(volatile int *place, int value) { *place = value; }

__global__ void lockstep_across_warps(int *out)
{
    __shared__ int sums[128];
    sums[threadIdx.x] = sums[threadIdx.x + 64] = 1;
    __syncthreads();
    store(sums + threadIdx.x, load(sums + (threadIdx.x + 32)));
}

__device__ void overwrite(volatile int *place, int value) { *place = value; }
__global__ void lanes_store_to_one_place(int *out) { overwrite(out, load(out + 1) + threadIdx.x); }

__global__ void polls_the_wrong_byte(int *out, int *data, volatile char *flags)
{
    if (blockIdx.x < 2) {
        data[blockIdx.x] = 1;
        __threadfence();
        flags[blockIdx.x] = 1;
    } else {
        while (!flags[0]) {
        }
        *out = data[1];
    }
}

__global__ void uses_the_unwritten_half(int *out, const __half2 *in) { *out = __high2float(*in + *in); }

__global__ void neither_half_written(__half2 *out, const __half2 *in) { *out = __hmul2(*in, *in); }

__global__ void passes_the_half_on(__half2 *out, const __half2 *in) { *out = __hadd2(*in, *in); }

__global__ void reads_that_half(int *out, const __half *in) { *out = float(in[1]); }

__global__ void times_one(int *out) { out[threadIdx.x] = __shfl_down_sync(0xffff, 1.0f, 1) * (threadIdx.x < 16); }

__global__ void memory_times_zero(int *out, float factor)
{
    __shared__ float maybe_nan[1];
    *out = maybe_nan[0] * factor;
}

int main()
{
    int *out;
    __half2 *pairs;
    cudaMalloc(&out, 16 * sizeof(int));
    cudaMemset(out, 0, 16 * sizeof(int));
    cudaMalloc(&pairs, 4 * sizeof(__half2));
    cudaMemset(pairs, 0, sizeof(__half));
    lockstep_across_warps<<<1, 64>>>(out);
    lanes_store_to_one_place<<<1, 32>>>(out);
    polls_the_wrong_byte<<<3, 1>>>(out, out + 1, (char *)(out + 3));
    uses_the_unwritten_half<<<1, 1>>>(out, pairs);
    neither_half_written<<<1, 1>>>(pairs + 2, pairs + 1);
    passes_the_half_on<<<1, 1>>>(pairs + 3, pairs);
    reads_that_half<<<1, 1>>>(out, (__half *)(pairs + 3));
    times_one<<<1, 16>>>(out);
    memory_times_zero<<<1, 1>>>(out, 0);
    cudaFree(out), cudaFree(pairs);
    puts("done");
}
