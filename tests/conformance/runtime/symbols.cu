// Copies to and from device symbols, with offsets, addresses, sizes and the errors for misuse.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) \
    do { \
        cudaError_t status = (call); \
        if (status != cudaSuccess) { \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status)); \
            exit(1); \
        } \
    } while (0)

struct Options {
    int bias;
    double gain;
    int *target;
};

__constant__ float weights[8];
__constant__ Options options;
__device__ int results[8], counter = 5;

__global__ void apply()
{
    int t = threadIdx.x;
    results[t] = (int)(weights[t] * options.gain) + options.bias;
    options.target[t] = -results[t];
    atomicAdd(&counter, t);
}

__global__ void double_all(int *p)
{
    p[threadIdx.x] *= 2;
}

static void print(const char *name, const int *v, int n)
{
    printf("%s:", name);
    for (int i = 0; i < n; i++)
        printf(" %d", v[i]);
    printf("\n");
}

int main()
{
    const float first[4] = {1, 2, 3, 4}, patch[2] = {10.5f, 20.5f};
    int host[8], count, *buffer, *address;
    size_t size;
    CHECK(cudaMalloc(&buffer, sizeof host));
    Options chosen = {7, 2.0, buffer};
    CHECK(cudaMemcpyToSymbol(weights, first, sizeof first));
    CHECK(cudaMemcpyToSymbol(weights, patch, sizeof patch, 5 * sizeof(float), cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbolAsync(options, &chosen, sizeof chosen));
    apply<<<1, 8>>>();
    CHECK(cudaMemcpyFromSymbol(host, results, sizeof host));
    print("results", host, 8);
    CHECK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
    print("counter", &count, 1);

    CHECK(cudaGetSymbolAddress((void **)&address, results));
    double_all<<<1, 8>>>(address);
    CHECK(cudaMemset(address + 3, 0, sizeof(int)));
    CHECK(cudaMemcpyToSymbol(results, buffer, 2 * sizeof(int), 6 * sizeof(int), cudaMemcpyDeviceToDevice));
    CHECK(cudaMemcpyFromSymbol(host, results, 6 * sizeof(int), 2 * sizeof(int)));
    print("tail", host, 6);
    CHECK(cudaGetSymbolSize(&size, options));
    printf("size %zu\n", size);

    printf("past the end: %s\n", cudaGetErrorName(cudaMemcpyToSymbol(weights, first, sizeof first, 24)));
    printf("not a symbol: %s\n", cudaGetErrorName(cudaMemcpyToSymbol(host, first, sizeof first)));
    return 0;
}
