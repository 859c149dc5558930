// Thread and block indices in one to three dimensions, with block sizes that are not multiples of 32.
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

__device__ int thread_rank()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ int block_rank()
{
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__device__ int global_rank()
{
    return block_rank() * (blockDim.x * blockDim.y * blockDim.z) + thread_rank();
}

__global__ void coordinates(int *out)
{
    uint3 t = threadIdx;
    dim3 grid = gridDim;
    out[global_rank()] = t.x + 10 * t.y + 100 * t.z + 1000 * blockIdx.x + 10000 * blockIdx.y + 100000 * blockIdx.z +
                         1000000 * (grid.x + grid.y + grid.z);
}

// The built-in indices are unsigned; warpSize is signed.
__global__ void signedness(int *out)
{
    out[threadIdx.x] = (threadIdx.x - 3 < 2) + 10 * ((int)threadIdx.x - 3 < 2) + 100 * (warpSize - 33 < 0) +
                       1000 * ((threadIdx.x - 1) / 2 % 7);
}

// The loop counter is the same in every thread, but the variable that copies it is not.
__global__ void first_hit(int *out, int limit)
{
    int hit = -1;
    for (int i = 0; i < limit; i++)
        if (hit < 0 && (i * 5 + threadIdx.x) % 11 == 0)
            hit = i;
    out[global_rank()] = hit;
}

__global__ void grid_stride(int *out, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        out[i] = i * 3 + threadIdx.x;
}

int main()
{
    int *out = zeros(4096);
    const dim3 grids[] = {dim3(1), dim3(5), dim3(3, 2), dim3(2, 3, 4), dim3(1, 1, 3), dim3(2), dim3(1, 2)};
    const dim3 blocks[] = {dim3(1), dim3(33), dim3(7, 5), dim3(3, 5, 7), dim3(1, 1, 64), dim3(1000), dim3(1, 1024)};
    for (int i = 0; i < 7; i++) {
        dim3 g = grids[i], b = blocks[i];
        coordinates<<<g, b>>>(out);
        printf("%ux%ux%u of %ux%ux%u", g.x, g.y, g.z, b.x, b.y, b.z);
        show("", out, g.x * g.y * g.z * b.x * b.y * b.z);
    }
    signedness<<<1, 9>>>(out);
    show("signedness", out, 9);
    first_hit<<<2, 13>>>(out, 7);
    show("first hit", out, 26);
    grid_stride<<<3, 45>>>(out, 1001);
    show("grid stride", out, 1001);
    return 0;
}
