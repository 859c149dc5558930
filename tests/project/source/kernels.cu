#include "scaling.h"
#include "table.cuh"

__managed__ int compiled_for;

__global__ void scale_kernel(float *data, int count, float factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        data[i] = weigh(data[i], i) * factor;
    if (i == 0) {
        launch_count++;
#ifdef __CUDA_ARCH__
        compiled_for = __CUDA_ARCH__;
#endif
    }
}

void scaling::scale(const Range &range, dim3 block, float factor)
{
    scale_kernel<<<(range.count + block.x - 1) / block.x, block>>>(range.data, range.count, factor);
}

int scaling::launches()
{
    int count = 0;
    cudaMemcpyFromSymbol(&count, launch_count, sizeof count);
    return count;
}

int scaling::architecture()
{
    return compiled_for;
}
