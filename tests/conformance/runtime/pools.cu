// Memory pools count what is allocated through them, and keep their settings.
#include <stdint.h>
#include <stdio.h>

__global__ void fill(int *values)
{
    values[threadIdx.x] = threadIdx.x;
}

static unsigned long value_of(cudaMemPool_t pool, cudaMemPoolAttr attribute)
{
    uint64_t value = 1;
    cudaDeviceSynchronize();
    cudaMemPoolGetAttribute(pool, attribute, &value);
    return value;
}

int main()
{
    cudaMemPool_t usual, own, current;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    cudaDeviceGetDefaultMemPool(&usual, 0);
    printf("created: %d\n", cudaMemPoolCreate(&own, &properties));

    uint64_t threshold = UINT64_MAX, zero = 0;
    int reuses[2] = {0, 0};
    cudaMemPoolSetAttribute(own, cudaMemPoolAttrReleaseThreshold, &threshold);
    cudaMemPoolSetAttribute(own, cudaMemPoolReuseAllowOpportunistic, reuses);
    cudaMemPoolGetAttribute(usual, cudaMemPoolReuseAllowOpportunistic, reuses);
    cudaMemPoolGetAttribute(own, cudaMemPoolReuseAllowOpportunistic, reuses + 1);
    printf("settings: %lx %lx %d %d\n", value_of(own, cudaMemPoolAttrReleaseThreshold),
           value_of(usual, cudaMemPoolAttrReleaseThreshold), reuses[0], reuses[1]);

    int *first, *second, *third, last;
    cudaMallocFromPoolAsync(&first, 1024, own, 0);
    cudaMallocAsync(&second, 2048, 0);
    cudaDeviceSetMemPool(0, own);
    cudaMallocAsync(&third, 4096, 0);
    fill<<<1, 256>>>(first);
    cudaMemcpy(&last, first + 255, sizeof last, cudaMemcpyDeviceToHost);
    cudaFreeAsync(first, 0);
    printf("used: %d %lu %lu %lu\n", last, value_of(usual, cudaMemPoolAttrUsedMemCurrent),
           value_of(own, cudaMemPoolAttrUsedMemCurrent), value_of(own, cudaMemPoolAttrUsedMemHigh));
    printf("reserved: %d\n", value_of(own, cudaMemPoolAttrReservedMemCurrent) >= 4096);
    printf("marks: %d", cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &threshold));
    printf(" %d", cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &zero));
    printf(" %lu\n", value_of(own, cudaMemPoolAttrUsedMemHigh));

    cudaFree(second), cudaFree(third);
    printf("destroyed: %d", cudaMemPoolDestroy(usual));
    printf(" %d", cudaMemPoolDestroy(own));
    cudaDeviceGetMemPool(&current, 0);
    printf(" %d\n", current == usual);
}
