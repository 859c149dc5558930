// The four shuffles at every width, with out-of-range lanes, wide types and multi-dimensional blocks.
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

__global__ void by_width(int *out, int width)
{
    int t = threadIdx.x, v = 100 + t;
    out[t] = __shfl_sync(FULL, v, t * 3 + 35, width);
    out[64 + t] = __shfl_up_sync(FULL, v, 3, width);
    out[128 + t] = __shfl_down_sync(FULL, v, 3, width);
    out[192 + t] = __shfl_xor_sync(FULL, v, 5, width);
}

__global__ void types(int *out)
{
    int t = threadIdx.x;
    long long wide = __shfl_xor_sync(FULL, ((long long)t << 40) + t, 1);
    double fine = __shfl_down_sync(FULL, 1.0 + t / 1099511627776.0, 16);
    float f = __shfl_up_sync(FULL, t * 0.25f, 1);
    unsigned u = __shfl_sync(FULL, 0xfffffff0u + t % 8, t - 1);
    out[t] = (int)(wide >> 40) + (int)(wide & 63) * 100 + (int)((fine - 1.0) * 1099511627776.0) * 10000 + (int)(f * 4) +
             u / 0x10000001u + u % 8;
}

// The result overwrites the operand, and one shuffle feeds another.
__global__ void in_place(int *out)
{
    int t = threadIdx.x, v = t * t;
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        v += __shfl_down_sync(FULL, v, offset);
    v = __shfl_sync(FULL, __shfl_xor_sync(FULL, v, 7), __shfl_up_sync(FULL, t, 2)) - __shfl_sync(FULL, v, 0);
    out[t] = v;
}

// Warps are cut from the thread's linear rank, x fastest.
__global__ void shaped(int *out)
{
    int rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[rank] = __shfl_sync(FULL, threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z, 31 - rank % 32);
}

int main()
{
    int *out = zeros(256);
    const char *names[] = {"index", "up", "down", "xor"};
    for (int width = 1; width <= 32; width *= 2) {
        by_width<<<1, 64>>>(out, width);
        for (int k = 0; k < 4; k++) {
            printf("width %d ", width);
            show(names[k], out + 64 * k, 64);
        }
    }
    types<<<1, 64>>>(out);
    show("types", out, 64);
    in_place<<<1, 96>>>(out);
    show("in place", out, 96);
    shaped<<<1, dim3(6, 4, 4)>>>(out);
    show("6x4x4", out, 96);
    return 0;
}
