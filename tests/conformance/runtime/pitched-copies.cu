// Pitched allocations with 2D and 3D copies, including windows whose pitches differ on the two sides.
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

const int W = 13, H = 5, D = 3;

__global__ void add_row_number(short *base, size_t pitch)
{
    short *row = (short *)((char *)base + (blockIdx.x * H + threadIdx.y) * pitch);
    row[threadIdx.x] += 1000 * (threadIdx.y + blockIdx.x);
}

static void print(const char *name, short (*rows)[W], int count)
{
    printf("%s\n", name);
    for (int y = 0; y < count; y++)
        for (int x = 0; x < W; x++)
            printf("%d%c", rows[y][x], x == W - 1 ? '\n' : ' ');
}

int main()
{
    short host[D][H][W], window[H][W] = {}, *image, *packed;
    const size_t row_bytes = W * sizeof(short);
    size_t pitch;
    for (int i = 0; i < D * H * W; i++)
        host[i / W / H][i / W % H][i % W] = i;
    CHECK(cudaMallocPitch(&image, &pitch, row_bytes, H));
    printf("pitch holds a row %d, is aligned %d\n", pitch >= row_bytes, pitch % 32 == 0);
    CHECK(cudaMemcpy2D(image, pitch, host, row_bytes, row_bytes, H, cudaMemcpyHostToDevice));
    add_row_number<<<1, dim3(W, H)>>>(image, pitch);
    CHECK(cudaMemcpy2D(&window[1][2], row_bytes, (char *)image + 2 * pitch + 8, pitch, 10, 3, cudaMemcpyDeviceToHost));
    print("window", window, H);

    CHECK(cudaMalloc(&packed, sizeof window));
    CHECK(cudaMemcpy2DAsync(packed, row_bytes, image, pitch, row_bytes, H, cudaMemcpyDeviceToDevice, 0));
    CHECK(cudaMemcpy(window, packed, sizeof window, cudaMemcpyDeviceToHost));
    print("packed", window, H);
    printf("row wider than pitch: %s\n",
           cudaGetErrorName(cudaMemcpy2D(window, 4, image, pitch, row_bytes, H, cudaMemcpyDeviceToHost)));

    cudaPitchedPtr volume;
    cudaMemcpy3DParms copy = {0};
    copy.extent = make_cudaExtent(row_bytes, H, D);
    CHECK(cudaMalloc3D(&volume, copy.extent));
    copy.srcPtr = make_cudaPitchedPtr(host, row_bytes, W, H);
    copy.dstPtr = volume;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
    add_row_number<<<D, dim3(W, H)>>>((short *)volume.ptr, volume.pitch);
    copy.dstPtr = copy.srcPtr;
    copy.srcPtr = volume;
    copy.srcPos = make_cudaPos(4, 1, 1);
    copy.extent = make_cudaExtent(12, 2, 2);
    copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&copy));
    print("second slice", host[1], 3);
    return 0;
}
