// Device, pinned, mapped, registered and managed memory, every copy direction, and what a pointer says of itself.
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

const int N = 100;

__global__ void transform(int *data, int k)
{
    data[threadIdx.x] = data[threadIdx.x] * k + threadIdx.x;
}

static void report(const char *name, const void *pointer, const int *values)
{
    cudaPointerAttributes attributes;
    CHECK(cudaPointerGetAttributes(&attributes, pointer));
    long sum = 0;
    for (int i = 0; i < N; i++)
        sum += (long)values[i] * (i + 1);
    printf("%s: type %d, checksum %ld\n", name, (int)attributes.type, sum);
}

int main()
{
    const size_t bytes = N * sizeof(int);
    int *plain = (int *)malloc(bytes), *device, *second, *pinned, *mapped, *alias, *managed;
    for (int i = 0; i < N; i++)
        plain[i] = i % 7;
    CHECK(cudaMalloc(&device, bytes));
    CHECK(cudaMalloc((void **)&second, bytes));
    CHECK(cudaMallocHost(&pinned, bytes));
    CHECK(cudaHostAlloc((void **)&mapped, bytes, cudaHostAllocMapped));
    CHECK(cudaMallocManaged(&managed, bytes));
    printf("alignment %d %d\n", (int)((size_t)device % 256), (int)((size_t)second % 256));
    report("plain", plain, plain);

    CHECK(cudaMemcpy(device, plain, bytes, cudaMemcpyHostToDevice));
    transform<<<1, N>>>(device, 2);
    CHECK(cudaMemcpy(second, device + 40, 60 * sizeof(int), cudaMemcpyDeviceToDevice));
    CHECK(cudaMemcpy(second + 60, device, 40 * sizeof(int), cudaMemcpyDefault));
    CHECK(cudaMemcpy(pinned, second, bytes, cudaMemcpyDeviceToHost));
    report("device", second + 17, pinned);

    transform<<<1, N>>>(pinned, 3);
    CHECK(cudaDeviceSynchronize());
    report("pinned", pinned, pinned);

    CHECK(cudaMemcpy(mapped, pinned, bytes, cudaMemcpyHostToHost));
    CHECK(cudaHostGetDevicePointer((void **)&alias, mapped, 0));
    transform<<<1, N>>>(alias, -1);
    CHECK(cudaDeviceSynchronize());
    report("mapped", mapped, mapped);

    CHECK(cudaHostRegister(plain, bytes, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer((void **)&alias, plain, 0));
    transform<<<1, N>>>(alias, 5);
    CHECK(cudaDeviceSynchronize());
    report("registered", plain, plain);
    CHECK(cudaHostUnregister(plain));

    for (int i = 0; i < N; i++)
        managed[i] = plain[N - 1 - i];
    transform<<<1, N>>>(managed, 2);
    CHECK(cudaDeviceSynchronize());
    report("managed", managed, managed);

    CHECK(cudaFree(device));
    CHECK(cudaFree(second));
    CHECK(cudaFree(managed));
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFreeHost(mapped));
    free(plain);
    return 0;
}
