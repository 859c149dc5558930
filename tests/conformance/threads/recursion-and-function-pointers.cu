// Device recursion and calls through function pointers, with thread indices and barriers in the callees.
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

const int N = 64;

__device__ int fibonacci(int n)
{
    return n < 2 ? n + threadIdx.x % 2 : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ bool is_odd(int n);
__device__ bool is_even(int n)
{
    return n == 0 || is_odd(n - 1);
}
__device__ bool is_odd(int n)
{
    return n != 0 && is_even(n - 1);
}

__global__ void recursive(int *out)
{
    out[threadIdx.x] = fibonacci(threadIdx.x % 9) * 2 + is_even(threadIdx.x % 7);
}

// Each level keeps a local across the barriers of the levels below it.
__device__ int tree(int *s, int half)
{
    if (half == 0)
        return s[0];
    int t = threadIdx.x, mine = s[t];
    __syncthreads();
    if (t < half)
        s[t] += s[t + half];
    __syncthreads();
    return tree(s, half / 2) + mine % 10;
}

__global__ void recursive_barriers(int *out)
{
    __shared__ int s[N];
    s[threadIdx.x] = threadIdx.x * 7;
    out[threadIdx.x] = tree(s, N / 2);
}

typedef int (*Operation)(int);
__device__ int add_index(int v)
{
    return v + threadIdx.x + 100 * blockIdx.x;
}
__device__ int square(int v)
{
    return v * v;
}
__device__ int mirror(int v)
{
    __shared__ int s[N];
    s[threadIdx.x] = v;
    __syncthreads();
    v = s[N - 1 - threadIdx.x];
    __syncthreads();
    return v;
}
__device__ Operation operations[3] = {add_index, square, mirror};

__global__ void indirect(int *out, Operation from_host)
{
    int v = operations[threadIdx.x % 2](threadIdx.x + 2);
    v = operations[blockIdx.x](v % 100);
    out[blockIdx.x * N + threadIdx.x] = (*from_host)(v % 1000);
}

int main()
{
    int *out = zeros(3 * N);
    void (*kernels[2])(int *) = {recursive, recursive_barriers};
    for (int i = 0; i < 2; i++) {
        kernels[i]<<<1, N>>>(out);
        show(i ? "recursion with barriers" : "recursion", out, N);
    }
    Operation table[3];
    cudaMemcpyFromSymbol(table, operations, sizeof table);
    for (int i = 0; i < 3; i++) {
        indirect<<<3, N>>>(out, table[i]);
        show("indirect", out, 3 * N);
    }
    return 0;
}
