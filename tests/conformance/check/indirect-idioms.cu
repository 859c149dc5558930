// Correct idioms that take a detour: lockstep and polling through helpers, a flag read at another width than it is
// written, a pair with one half unwritten, and undefined values that are multiplied by zero.
// flags: --check
// modes: tcc cc
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>

__device__ int load(volatile int *place) { return *place; }
__device__ void store(volatile int *place, int value) { *place = value; }

struct Sum {
    int value;
    __device__ void operator=(const Sum &other) volatile { value = other.value; }
    __device__ Sum get() const volatile { return {value}; }
};

__global__ void lockstep_by_accessors(int *out)
{
    __shared__ int sums[64];
    sums[threadIdx.x] = 1, sums[threadIdx.x + 32] = 0;
    __syncthreads();
    auto through_pointer = load;
    for (int step = 16; step > 0; step /= 2)
        store(sums + threadIdx.x, through_pointer(sums + threadIdx.x) + through_pointer(sums + threadIdx.x + step));
    if (threadIdx.x == 0)
        *out = load(sums);
}

__global__ void lockstep_by_methods(int *out)
{
    __shared__ Sum storage[64];
    storage[threadIdx.x].value = 2, storage[threadIdx.x + 32].value = 0;
    __syncthreads();
    volatile Sum *sums = storage + threadIdx.x;
    for (int step = 16; step > 0; step /= 2) {
        Sum both = {sums[0].get().value + sums[step].get().value};
        sums[0] = both;
    }
    if (threadIdx.x == 0)
        *out = sums->value;
}

__global__ void polled_by_accessors(int *out, int *data, int *flag)
{
    if (blockIdx.x == 0) {
        *data = 5;
        __threadfence();
        store(flag, 1);
    } else {
        while (!load(flag)) {
        }
        *out = *data;
    }
}

__global__ void polled_wider(int *out, int *data, int *flags)
{
    if (blockIdx.x < 4) {
        data[blockIdx.x] = blockIdx.x;
        __threadfence();
        ((volatile char *)flags)[blockIdx.x] = 1;
    } else {
        while (*(volatile int *)flags != 0x01010101) {
        }
        *out = data[0] + data[1] + data[2] + data[3];
    }
}

__global__ void polled_narrower(int *out, int *data, unsigned long long *flags)
{
    if (blockIdx.x == 0) {
        *data = 7;
        __threadfence();
        atomicExch(flags, 1ull << 32);
    } else {
        while (!((volatile int *)flags)[1]) {
        }
        *out = *data;
    }
}

template <class Pair> __global__ void odd_count(Pair *out, const Pair *in)
{
    Pair pair = in[threadIdx.x];
    out[threadIdx.x] = __hfma2(pair, pair, pair + in[threadIdx.x]);
}

__global__ void odd_count_by_floats(__half2 *out, const __half2 *in)
{
    float2 wide = __half22float2(in[threadIdx.x]);
    out[threadIdx.x] = __floats2half2_rn(wide.x * 2, wide.y * 2);
}

__global__ void one_half(int *out)
{
    __half2 pair;
    pair.x = 3;
    *out = __low2float(pair * pair - pair);
}

__global__ void times_zero(int *out)
{
    float sum = 1, fused = 1;
    int bits = 1 << threadIdx.x;
    for (int step = 16; step > 0; step /= 2) {
        bool exists = threadIdx.x + step < 20;
        sum += __shfl_down_sync(0xfffff, sum, step) * exists;
        fused = fmaf(__shfl_down_sync(0xfffff, fused, step), exists, fused);
        bits |= -int(exists) & __shfl_down_sync(0xfffff, bits, step);
    }
    if (threadIdx.x == 0)
        *out = sum + fused + __popc(bits);
}

template <class One, class Pair> void run_on_pairs(void (*kernel)(Pair *, const Pair *))
{
    One *in, *out, values[3] = {1.0f, 2.0f, 3.0f};
    cudaMalloc(&in, 4 * sizeof(One)), cudaMalloc(&out, 4 * sizeof(One));
    cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
    kernel<<<1, 2>>>((Pair *)out, (Pair *)in);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    printf("%g\n", float(values[2]));
    cudaFree(in), cudaFree(out);
}

int main()
{
    int *out;
    cudaMallocManaged(&out, 20 * sizeof(int));
    cudaMemset(out, 0, 20 * sizeof(int));
    lockstep_by_accessors<<<1, 32>>>(out);
    lockstep_by_methods<<<1, 32>>>(out + 1);
    polled_by_accessors<<<2, 1>>>(out + 2, out + 8, out + 12);
    polled_wider<<<5, 1>>>(out + 3, out + 8, out + 13);
    polled_narrower<<<2, 1>>>(out + 4, out + 8, (unsigned long long *)(out + 14));
    one_half<<<1, 1>>>(out + 5);
    times_zero<<<1, 20>>>(out + 6);
    cudaDeviceSynchronize();
    for (int i = 0; i < 7; i++)
        printf("%d\n", out[i]);
    run_on_pairs<__half>(odd_count<__half2>);
    run_on_pairs<__nv_bfloat16>(odd_count<__nv_bfloat162>);
    run_on_pairs<__half>(odd_count_by_floats);
    cudaFree(out);
}
