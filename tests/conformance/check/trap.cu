// A trap is placed at the user's call.
// flags: --check
// modes: tcc
#include <stdio.h>

__global__ void stop() { __trap(); }

int main()
{
    stop<<<1, 1>>>();
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
