// A shared address that was kept in 32 bits still leads to its own variable.
// flags: --check=all
// status: 86
// modes: tcc cc
#include <stdio.h>

__device__ void put(unsigned address, int value) { asm volatile("st.shared.b32 [%0], %1;" ::"r"(address), "r"(value)); }

__global__ void both_kinds(int *out)
{
    __shared__ int first[4], second[4];
    extern __shared__ int dynamic[];
    put(__cvta_generic_to_shared(first + 3), 1);
    put(__cvta_generic_to_shared(second), 20);
    put(__cvta_generic_to_shared(dynamic + 1), 300);
    *out = first[3] + second[0] + dynamic[1];
}

__global__ void overrun(int *out)
{
    __shared__ int tile[4];
    put(__cvta_generic_to_shared(tile) + sizeof tile, 1);
}

__global__ void no_room(int *out)
{
    __shared__ int tile[64];
    extern __shared__ int dynamic[];
    tile[0] = 1;
    dynamic[0] = tile[0];
}

int main()
{
    int *out;
    cudaMallocManaged(&out, sizeof *out);
    both_kinds<<<1, 1, 8>>>(out);
    overrun<<<1, 1>>>(out);
    no_room<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    printf("%d\n", *out);
    cudaFree(out);
}
