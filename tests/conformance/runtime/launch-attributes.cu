// cudaLaunchKernelEx converts its arguments, and heeds the attributes that change what a launch means.
#include <cooperative_groups.h>
#include <initializer_list>
#include <stdio.h>

struct Step {
    int size;
    __host__ __device__ Step(int size) : size(size) {}
};

template <class T> __global__ void add(T *values, T amount, Step step)
{
    extern __shared__ int staged[];
    cudaGridDependencySynchronize();
    staged[threadIdx.x] = step.size;
    values[blockIdx.x * blockDim.x + threadIdx.x] += amount * staged[threadIdx.x];
    cudaTriggerProgrammaticLaunchCompletion();
}

__global__ void reverse(float *values)
{
    float own = values[blockIdx.x];
    cooperative_groups::this_grid().sync();
    values[gridDim.x - 1 - blockIdx.x] = own + blockIdx.x;
}

__global__ void nothing() {}

int main()
{
    float *values;
    cudaInitDevice(0, cudaDeviceScheduleAuto, cudaInitDeviceFlagsAreValid);
    cudaMallocManaged(&values, 8 * sizeof(float));
    cudaMemset(values, 0, 8 * sizeof(float));
    cudaLaunchConfig_t config = {0};
    config.gridDim = 4, config.blockDim = 2, config.dynamicSmemBytes = 2 * sizeof(int);
    cudaStreamCreate(&config.stream);
    printf("plain: %d", cudaLaunchKernelEx(&config, add<float>, values, 2, 3));
    printf(" %d\n", cudaLaunchKernelEx(&config, nothing));

    cudaLaunchAttribute attribute;
    config.attrs = &attribute, config.numAttrs = 1;
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
    printf("dependent: %d\n", cudaLaunchKernelEx(&config, add<float>, values, 0.5, Step(2)));

    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim.y = attribute.val.clusterDim.z = 1;
    for (unsigned size : {2, 3}) {
        attribute.val.clusterDim.x = size;
        puts(cudaGetErrorName(cudaLaunchKernelEx(&config, nothing)));
    }

    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    config.blockDim = 1;
    void *arguments[] = {&values};
    printf("cooperative: %d", cudaLaunchKernelExC(&config, (void *)reverse, arguments));
    config.gridDim = 1 << 20;
    printf(" %s\n", cudaGetErrorName(cudaLaunchKernelEx(&config, reverse, values)));
    cudaDeviceSynchronize();
    printf("%g %g %g\n", values[0], values[3], values[7]);

    size_t bytes;
    int blocks;
    cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 8, 128);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 128, bytes / 2);
    printf("room: %d\n", bytes > 16 << 10 && bytes < 32 << 10 && blocks > 8);

    unsigned long long ids[2];
    int device = -1;
    cudaStreamGetId(0, ids), cudaStreamGetId(config.stream, ids + 1), cudaStreamGetDevice(config.stream, &device);
    printf("stream: %d %d\n", ids[0] != ids[1], device);
}
