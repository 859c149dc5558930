// The warps of one block run different numbers of shuffles and different code before meeting at a barrier.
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

__device__ int warp_sum(int v)
{
    for (int step = 16; step > 0; step /= 2)
        v += __shfl_xor_sync(FULL, v, step);
    return v;
}

// Seven rows for five warps; warp 0 has the least to do.
__global__ void rows(int *out)
{
    __shared__ int totals[5];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, total = 0;
    for (int row = 4 - warp; row < 7; row += 5)
        for (int chunk = 0; chunk < warp * 2; chunk++)
            total += warp_sum(row * lane + chunk);
    if (lane == 0)
        totals[warp] = total;
    __syncthreads();
    out[threadIdx.x] = totals[(warp + 1) % 5] + lane;
}

__global__ void until_settled(int *out)
{
    int v = threadIdx.x * threadIdx.x * (blockIdx.x + 1), rounds = 0;
    while (__any_sync(FULL, v > 10)) {
        v = (v + __shfl_down_sync(FULL, v, 1)) / 3;
        if (++rounds == 3 && threadIdx.x / 32 == 1)
            break;
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = v * 100 + rounds;
}

__global__ void roles(int *out)
{
    __shared__ int s[96];
    int t = threadIdx.x, v = t;
    for (int round = 0; round < 4; round++) {
        switch ((t / 32 + round) % 3) {
        case 0: v = warp_sum(v) % 1000 + t; break;
        case 1:
            for (int i = 0; i < round; i++)
                v += __shfl_up_sync(FULL, v, 1);
            break;
        }
        s[t] = v;
        __syncthreads();
        v = s[(t + 40) % 96];
        __syncthreads();
    }
    out[t] = v;
}

int main()
{
    int *out = zeros(256);
    rows<<<1, 160>>>(out);
    show("rows", out, 160);
    until_settled<<<2, 128>>>(out);
    show("until settled", out, 256);
    roles<<<1, 96>>>(out);
    show("roles", out, 96);
    return 0;
}
