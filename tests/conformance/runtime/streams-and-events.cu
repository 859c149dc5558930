// Order within a stream and between streams, arguments captured at launch, host functions and event errors.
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

const int N = 64;

__global__ void step(int *data, int multiply, int add)
{
    data[threadIdx.x] = data[threadIdx.x] * multiply + add;
}
__global__ void combine(int *a, const int *b)
{
    a[threadIdx.x] += b[N - 1 - threadIdx.x];
}

static void CUDART_CB on_host(void *data)
{
    int *values = (int *)data;
    printf("host function sees %d %d\n", values[0], values[N - 1]);
    values[0] = -1;
}

int main()
{
    const size_t bytes = N * sizeof(int);
    int *host, *a, *b;
    cudaStream_t first, second;
    cudaEvent_t start, stop, ready;
    float ms = -1;
    CHECK(cudaMallocHost(&host, bytes));
    for (int i = 0; i < N; i++)
        host[i] = i;
    CHECK(cudaStreamCreate(&first));
    CHECK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventCreateWithFlags(&ready, cudaEventDisableTiming));
    printf("query before recording: %s\n", cudaGetErrorName(cudaEventQuery(stop)));
    printf("time before recording: %s\n", cudaGetErrorName(cudaEventElapsedTime(&ms, start, stop)));

    CHECK(cudaMalloc(&a, bytes));
    CHECK(cudaMallocAsync((void **)&b, bytes, second));
    CHECK(cudaEventRecord(start, first));
    CHECK(cudaMemcpyAsync(a, host, bytes, cudaMemcpyHostToDevice, first));
    CHECK(cudaMemcpyAsync(b, host, bytes, cudaMemcpyHostToDevice, second));
    for (int i = 1; i <= 4; i++) {
        step<<<1, N, 0, first>>>(a, 2, i);
        step<<<1, N, 0, second>>>(b, 3, -i);
    }
    CHECK(cudaEventRecord(ready, second));
    CHECK(cudaStreamWaitEvent(first, ready, 0));
    combine<<<1, N, 0, first>>>(a, b);
    CHECK(cudaFreeAsync(b, first));
    CHECK(cudaMemcpyAsync(host, a, bytes, cudaMemcpyDeviceToHost, first));
    CHECK(cudaLaunchHostFunc(first, on_host, host));
    CHECK(cudaMemcpyAsync(a, host, bytes, cudaMemcpyHostToDevice, first));
    step<<<1, N>>>(a, 10, 1); // the default stream waits for the first
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaMemcpy(host, a, bytes, cudaMemcpyDeviceToHost));
    printf("result %d %d %d\n", host[0], host[1], host[N - 1]);

    CHECK(cudaEventElapsedTime(&ms, start, stop));
    CHECK(cudaStreamSynchronize(first));
    printf("time is not negative %d, idle stream: %s\n", ms >= 0, cudaGetErrorName(cudaStreamQuery(first)));
    printf("time without timing: %s\n", cudaGetErrorName(cudaEventElapsedTime(&ms, start, ready)));
    CHECK(cudaEventDestroy(ready));
    CHECK(cudaStreamDestroy(first));
    CHECK(cudaStreamDestroy(second));
    return 0;
}
