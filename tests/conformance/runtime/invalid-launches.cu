// Launches beyond the device's limits set an error and run nothing; launches at the limits run.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__device__ int threads_run;

__global__ void count()
{
    atomicAdd(&threads_run, 1);
}
__global__ void __launch_bounds__(64) bounded()
{
    atomicAdd(&threads_run, 1);
}

static void outcome(const char *name)
{
    cudaError_t launch = cudaGetLastError(), sync = cudaDeviceSynchronize();
    int ran, zero = 0;
    cudaMemcpyFromSymbol(&ran, threads_run, sizeof ran);
    cudaMemcpyToSymbol(threads_run, &zero, sizeof zero);
    printf("%s: %d %s (%s), sync %d, ran %d\n", name, launch, cudaGetErrorName(launch), cudaGetErrorString(launch),
           sync, ran);
}

int main()
{
    cudaDeviceProp p;
    int warp;
    cudaGetDeviceProperties(&p, 0);
    cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0);
    printf("warp %d %d, threads %d, block %d %d %d, grid %d %d %d, shared %zu, constant %zu\n", p.warpSize, warp,
           p.maxThreadsPerBlock, p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2], p.maxGridSize[0],
           p.maxGridSize[1], p.maxGridSize[2], p.sharedMemPerBlock, p.totalConstMem);
    count<<<1, 1024>>>();
    outcome("1024 threads");
    count<<<1, 1025>>>();
    outcome("1025 threads");
    count<<<1, dim3(32, 33)>>>();
    outcome("32 x 33 threads");
    count<<<1, dim3(1, 1, 65)>>>();
    outcome("depth 65");
    count<<<0, 32>>>();
    outcome("no blocks");
    count<<<1, 0>>>();
    outcome("no threads");
    count<<<dim3(1, 65535), 1>>>();
    outcome("65535 rows of blocks");
    count<<<dim3(1, 65536), 1>>>();
    outcome("65536 rows of blocks");
    count<<<1, 1, 48 * 1024>>>();
    outcome("48 KiB shared");
    count<<<1, 1, 48 * 1024 + 1>>>();
    outcome("more shared");
    bounded<<<1, 65>>>();
    outcome("beyond launch bounds");
    count<<<2, 3>>>();
    outcome("afterwards");
    return 0;
}
