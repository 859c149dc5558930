// A tiled transpose with ragged edges, then a row softmax that mixes shuffles, shared memory and barriers.
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const int ROWS = 150, COLS = 37, TILE = 16;

__global__ void transpose(float *out, const float *in, int rows, int cols)
{
    __shared__ float tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += blockDim.y)
        if (x < cols && y + j < rows)
            tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * cols + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += blockDim.y)
        if (x < rows && y + j < cols)
            out[(y + j) * rows + x] = tile[threadIdx.x][threadIdx.y + j];
}

template <bool Max> __device__ float warp_reduce(float v)
{
#pragma unroll
    for (int step = 16; step > 0; step /= 2) {
        float other = __shfl_xor_sync(0xffffffff, v, step);
        v = Max ? fmaxf(v, other) : v + other;
    }
    return v;
}

template <bool Max> __device__ float block_reduce(float v)
{
    __shared__ float partial[32], result;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    v = warp_reduce<Max>(v);
    if (lane == 0)
        partial[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warp_reduce<Max>(lane < blockDim.x / 32 ? partial[lane] : Max ? -INFINITY : 0.0f);
        if (lane == 0)
            result = v;
    }
    __syncthreads();
    return result;
}

__global__ void __launch_bounds__(96) softmax(float *__restrict__ row, int width)
{
    row += blockIdx.x * width;
    float top = -INFINITY, sum = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        top = fmaxf(top, row[i]);
    top = block_reduce<true>(top);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        sum += row[i] = expf(row[i] - top);
    sum = block_reduce<false>(sum);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        row[i] /= sum;
}

int main()
{
    static float host[ROWS * COLS];
    float *in, *out;
    for (int i = 0; i < ROWS * COLS; i++)
        host[i] = 100 + i * 31 % 97 / 16.0f;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    transpose<<<dim3(3, 10), dim3(TILE, 4)>>>(out, in, ROWS, COLS);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    double weighted = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        weighted += (double)host[i] * (i % 101);
    printf("transposed: %.4f %.4f, checksum %.4f\n", host[1], host[ROWS], weighted);
    softmax<<<COLS, 96>>>(out, ROWS);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int row = 0; row < COLS; row += 9) {
        double mean = 0;
        for (int i = 0; i < ROWS; i++)
            mean += host[row * ROWS + i] * i;
        printf("row %d: first %.3g last %.3g mean index %.2f\n", row, host[row * ROWS], host[row * ROWS + ROWS - 1],
               mean);
    }
    return 0;
}
