// __constant__, __device__ and __managed__ variables: initialisers, zeroing, pointers to them, life across launches.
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

struct Filter {
    int size;
    float taps[3];
};

__constant__ int primes[] = {2, 3, 5, 7, 11};
__constant__ Filter filter = {3, {0.25f, 0.5f, 0.25f}};
__device__ __constant__ char word[8] = "kernel";
__device__ int launches, table[4][8] = {{1, 2}, {3}};
__device__ int *cursor = &table[2][0];
static __device__ const double scale = 2.5;
__managed__ int both_sides = 40;
const int HOST_CONSTANT = 6;

__device__ int sum_of(const int *p, int n)
{
    return n ? p[n - 1] + sum_of(p, n - 1) : 0;
}

__device__ int next_id()
{
    static int id = 100;
    return id++;
}

// One function reads constant, global, shared and local memory through the same pointer type.
__global__ void read_all(int *out)
{
    __shared__ int s[8];
    int t = threadIdx.x, local[2] = {t, HOST_CONSTANT};
    s[t] = word[t];
    __syncthreads();
    const int *spaces[4] = {primes + t % 3, table[t % 4], s + t / 2, local};
    out[t] = sum_of(spaces[t % 4], 2) + (int)(filter.taps[t % filter.size] * scale * 800) + 10000 * launches;
}

__global__ void advance()
{
    launches++;
    *cursor++ = next_id();
    table[1][1] += sizeof primes;
    both_sides += launches;
}

__global__ void dump(int *out)
{
    out[threadIdx.x] = table[threadIdx.x / 8][threadIdx.x % 8];
}

int main()
{
    int *out = zeros(32);
    for (int round = 0; round < 3; round++) {
        read_all<<<1, 8>>>(out);
        show("read", out, 8);
        advance<<<1, 1>>>();
        cudaDeviceSynchronize();
        both_sides *= 2;
    }
    dump<<<1, 32>>>(out);
    show("table", out, 32);
    printf("managed %d\n", both_sides);
    return 0;
}
