// Launches from a kernel.
// flags: -rdc=true
// gpu: NVRTC has no launches from a kernel
#include <stdio.h>

struct Span {
    int first, count;
    double scale;
};

template <class T> __global__ void fill(T *values, Span span)
{
    __shared__ int reversed[64];
    reversed[span.count - 1 - threadIdx.x] = threadIdx.x;
    __syncthreads();
    values[span.first + threadIdx.x] = reversed[threadIdx.x] * span.scale;
}

__global__ void spread(long *values)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 3 == 0)
        fill<<<1, i + 1>>>(values, Span{64 * i, i + 1, 2.0});
}

__global__ void say(int number)
{
    printf("%d\n", number);
}

// A stream orders whole families, and a tail launch waits for all the others.
__global__ void descend(int depth)
{
    say<<<1, 1, 0, cudaStreamTailLaunch>>>(-depth);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    say<<<1, 1, 0, stream>>>(depth);
    if (depth < 3)
        descend<<<1, 1, 0, stream>>>(depth + 1);
    say<<<1, 1, 0, stream>>>(10 * depth);
    cudaStreamDestroy(stream);
}

__global__ void release(long *memory)
{
    cudaFree(memory);
}

__global__ void copy_through_heap(long *out)
{
    long *memory;
    cudaMalloc(&memory, 4 * sizeof(long));
    fill<<<1, 4>>>(memory, Span{0, 4, 5.0});
    cudaMemcpyAsync(out, memory, 4 * sizeof(long), cudaMemcpyDeviceToDevice);
    cudaMemsetAsync(out + 1, 0, sizeof(long));
    release<<<1, 1>>>(memory);
}

__global__ void idle() {}

__global__ void launch_too_much()
{
    idle<<<1, threadIdx.x ? 2000 : 1>>>();
    cudaError_t first = cudaGetLastError(), second = cudaGetLastError();
    printf("%s, %d\n", cudaGetErrorString(first), second);
}

int main()
{
    long *values, sum = 0;
    cudaMallocManaged(&values, 64 * 64 * sizeof(long));
    cudaMemset(values, 0, 64 * 64 * sizeof(long));
    spread<<<2, 32>>>(values);
    cudaDeviceSynchronize();
    for (int i = 0; i < 64 * 64; i++)
        sum += values[i] * (i % 7);
    printf("%ld\n", sum);

    descend<<<1, 1>>>(1);
    copy_through_heap<<<1, 1>>>(values);
    cudaDeviceSynchronize();
    printf("%ld %ld %ld\n", values[0], values[1], values[2]);

    launch_too_much<<<1, 2>>>();
    return cudaDeviceSynchronize();
}
