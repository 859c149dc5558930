// Longer names of calls.
#include <cublas_v2.h>
#include <stdio.h>

__global__ void empty() {}

int main()
{
    cudaMemPool_t pool, usual;
    cudaDeviceGetMemPool(&pool, 0);
    cudaDeviceGetDefaultMemPool(&usual, 0);
    cudaEvent_t event;
    cudaEventCreate(&event);
    printf("%d %d\n", pool == usual, cudaEventRecordWithFlags(event));

    int grid, block, blocks;
    cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, empty, [](int size) { return 96 * size; });
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, empty, block, 96 * block, cudaOccupancyDefault);
    printf("%d %d %d\n", block, blocks, grid % blocks);

    float values[] = {1, 2, 3, 4}, *on_device, two = 2;
    cudaMalloc(&on_device, sizeof values);
    cublasHandle_t handle;
    cublasCreate_v2(&handle);
    cublasSetVectorAsync(2, sizeof(float), values, 2, on_device, 1, 0);
    cublasSscal_v2(handle, 2, &two, on_device, 1);
    cublasGetMatrixAsync(2, 1, sizeof(float), on_device, 2, values, 2, 0);
    cudaStreamSynchronize(0);
    printf("%g %g %g\n", values[0], values[1], values[2]);
    return cublasDestroy_v2(handle);
}
