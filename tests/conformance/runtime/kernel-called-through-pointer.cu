// A kernel that is called through a pointer, with no configuration, does not run.
#include <stdio.h>

__global__ void kernel(int *value)
{
    *value += 1;
}

void function(int *value)
{
    *value += 10;
}

template <class Function> void call(Function function, int *value)
{
    function(value);
    cudaDeviceSynchronize();
    printf("%d %s\n", *value, cudaGetErrorName(cudaGetLastError()));
}

int main()
{
    int *value;
    cudaMallocManaged(&value, sizeof *value);
    *value = 0;
    call(kernel, value);
    call(function, value);
    cudaFree(value);
}
