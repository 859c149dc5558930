// Every thread has its own copy of the kernel parameters, whatever their size and alignment.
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

struct Settings {
    int scale;
    int taps[4];
    int *target;
};

__global__ void scalars(int *out, int n, float step)
{
    out += blockIdx.x * blockDim.x + threadIdx.x;
    n -= threadIdx.x % 4;
    while (n-- > 0)
        step *= 2;
    *out = (int)step + n;
}

__global__ void across_barrier(int *out, int bias)
{
    __shared__ int s[37];
    out += blockIdx.x * 37;
    if (threadIdx.x % 2)
        bias += threadIdx.x;
    s[threadIdx.x] = bias++;
    __syncthreads();
    out += threadIdx.x;
    *out = s[36 - threadIdx.x] * 100 + bias;
}

__device__ void bump(int *p)
{
    *p += threadIdx.x;
}
__device__ void twice(int &r)
{
    r *= 2;
}
__device__ int consume(Settings copy)
{
    return copy.taps[0] += 1000;
}

// No assignment names these parameters: they change through pointers and references.
__global__ void indirectly(Settings settings, int a, int b)
{
    bump(&a);
    twice(b);
    bump(settings.taps + threadIdx.x % 4);
    __syncthreads();
    twice(settings.scale);
    int sum = consume(settings);
    for (int i = 0; i < 4; i++)
        sum += settings.taps[i] * (i + 1);
    settings.target[blockIdx.x * blockDim.x + threadIdx.x] = sum * settings.scale + a * b;
}

__global__ void mixed_sizes(char a, double b, short c, int *out, bool d, long long e, float f, int4 g, unsigned char h)
{
    a += threadIdx.x;
    g.w -= threadIdx.x;
    out[threadIdx.x] = a + (int)(b * 4) + c + d + (int)(e >> 32) + (int)f + g.x * g.w + h;
}

int main()
{
    int *out = zeros(111);
    scalars<<<3, 37>>>(out, 5, 1.5f);
    show("scalars", out, 111);
    across_barrier<<<3, 37>>>(out, 9);
    show("across a barrier", out, 111);
    Settings settings = {3, {1, 2, 3, 4}, out};
    indirectly<<<3, 37>>>(settings, 10, 20);
    show("indirectly", out, 111);
    printf("host copy: %d %d\n", settings.scale, settings.taps[1]);
    int evaluated = 0;
    mixed_sizes<<<1, 5>>>(++evaluated, 2.25f, -300, out, 7, 5LL << 32, 8, make_int4(2, 0, 0, 50), 200);
    show("mixed sizes", out, 5);
    printf("argument evaluated %d time\n", evaluated);
    return 0;
}
