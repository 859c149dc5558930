// cudaMemset sets bytes: odd offsets and lengths, a value wider than a byte, 2D and stream forms.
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

__global__ void increment(unsigned char *p)
{
    p[threadIdx.x]++;
}

static void dump(const char *name, const unsigned char *device)
{
    unsigned char host[32];
    CHECK(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
    printf("%-10s", name);
    for (int i = 0; i < 32; i++)
        printf("%02x", host[i]);
    printf("\n");
}

int main()
{
    unsigned char *p;
    int as_int;
    float as_float;
    CHECK(cudaMalloc(&p, 32));
    CHECK(cudaMemset(p, 1, 32));
    CHECK(cudaMemcpy(&as_int, p, 4, cudaMemcpyDeviceToHost));
    CHECK(cudaMemset(p + 4, 0x3f, 4));
    CHECK(cudaMemcpy(&as_float, p + 4, 4, cudaMemcpyDeviceToHost));
    printf("int %d float %g\n", as_int, as_float);
    CHECK(cudaMemset(p + 9, 0x1234, 5));
    CHECK(cudaMemset(p + 31, -1, 1));
    CHECK(cudaMemset(p + 20, 7, 0));
    dump("offsets", p);
    CHECK(cudaMemset2D(p + 1, 8, 0xee, 3, 4));
    dump("2D", p);

    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMemsetAsync(p, 0x10, 24, stream));
    increment<<<1, 32, 0, stream>>>(p);
    CHECK(cudaMemsetAsync(p + 6, 0, 3, stream));
    CHECK(cudaMemset2DAsync(p + 14, 5, 0xab, 1, 3, stream));
    CHECK(cudaStreamSynchronize(stream));
    dump("stream", p);

    int *managed;
    CHECK(cudaMallocManaged(&managed, 8));
    CHECK(cudaMemset(managed, 0x80, 8));
    CHECK(cudaDeviceSynchronize());
    printf("managed %d\n", managed[1]);
    return 0;
}
