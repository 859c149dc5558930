// Textbook warp-synchronous code through volatile shared memory, with no barrier: lanes advance statement by statement.
#include <stdio.h>

__device__ void finish(volatile int *s, int t)
{
    s[t] += s[t + 32];
    s[t] += s[t + 16];
    s[t] += s[t + 8];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
    s[t] += s[t + 1];
}

__global__ void reduce(int *out)
{
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = (t + blockIdx.x * 7) * (t % 13 + 1);
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 32; stride /= 2) {
        if (t < stride)
            s[t] += s[t + stride];
        __syncthreads();
    }
    if (t < 32)
        finish(s, t);
    if (t == 0)
        out[blockIdx.x] = s[0];
}

__global__ void scan(int *out)
{
    __shared__ volatile int s[64];
    int t = threadIdx.x, lane = t % 32;
    s[t] = t * t % 11;
#pragma unroll
    for (int step = 1; step < 32; step *= 2)
        if (lane >= step)
            s[t] = s[t - step] + s[t];
    out[t] = s[t];
}

int main()
{
    int *d, h[64];
    cudaMalloc(&d, sizeof h);
    reduce<<<3, 256>>>(d);
    cudaMemcpy(h, d, 3 * sizeof(int), cudaMemcpyDeviceToHost);
    printf("sums %d %d %d\n", h[0], h[1], h[2]);
    scan<<<1, 64>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 64; i++)
        printf("%d%c", h[i], i % 32 == 31 ? '\n' : ' ');
    return 0;
}
