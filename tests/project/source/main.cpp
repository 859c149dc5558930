#include <iostream>
#include <vector>

#include "scaling.h"

int main()
{
    std::vector<float> values(100, 1.0F);
    size_t bytes = values.size() * sizeof(float);
    scaling::Range range = {nullptr, 100};
    cudaMalloc(&range.data, bytes);
    cudaMemcpy(range.data, values.data(), bytes, cudaMemcpyHostToDevice);
    scaling::scale(range, dim3(32), 2);
    scaling::scale(range, dim3(64), 0.5);
    cudaMemcpy(values.data(), range.data, bytes, cudaMemcpyDeviceToHost);
    std::cout << checksum(values.data(), range.count) << " after " << scaling::launches() << " launches for "
              << scaling::architecture() << ": " << cudaGetErrorName(cudaFree(range.data)) << std::endl;
}
