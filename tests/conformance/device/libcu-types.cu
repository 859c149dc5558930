// optional, variant and span, as arguments of a kernel and within it.
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/variant>
#include <stdio.h>

__global__ void show(cuda::std::span<int> numbers, cuda::std::optional<int> given)
{
    cuda::std::variant<int, float> either = 1.5f;
    if (threadIdx.x == 1)
        either = given.value(), given.reset();
    double value = cuda::std::visit([](auto held) -> double { return held; }, either);
    printf("%g %d\n", value, cuda::std::accumulate(numbers.begin(), numbers.end(), given.value_or(100)));
}

int main()
{
    int *numbers;
    cudaMallocManaged(&numbers, 2 * sizeof(int));
    numbers[0] = 10, numbers[1] = 20;
    show<<<1, 2>>>({numbers, 2}, 7);
    cudaDeviceSynchronize();
}
