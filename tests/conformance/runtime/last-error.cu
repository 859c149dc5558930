// cudaGetLastError clears the error and cudaPeekAtLastError does not; successes leave it, later errors replace it.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void add_one(int *p)
{
    *p += 1;
}

static void look(const char *when)
{
    cudaError_t first = cudaPeekAtLastError(), second = cudaPeekAtLastError();
    cudaError_t third = cudaGetLastError(), fourth = cudaGetLastError();
    printf("%s: peek %d %d, get %d %d\n", when, first, second, third, fourth);
}

int main()
{
    int *counter, value;
    void *huge;
    look("at the start");
    cudaMalloc(&counter, sizeof(int));
    cudaMemset(counter, 0, sizeof(int));
    add_one<<<1, 1>>>(counter);
    look("good launch");

    cudaSetDevice(-1);
    look("bad call");

    cudaMalloc(&huge, (size_t)1 << 50);
    add_one<<<1, 1>>>(counter);
    printf("synchronize returns %d\n", cudaDeviceSynchronize());
    printf("copy returns %d\n", cudaMemcpy(&value, counter, sizeof value, cudaMemcpyDeviceToHost));
    look("bad call, then good ones");

    cudaMalloc(&huge, (size_t)1 << 50);
    cudaSetDevice(-1);
    look("two bad calls");

    add_one<<<1, 2000>>>(counter);
    printf("bad launch is seen %d, but synchronize returns %d\n", cudaPeekAtLastError() != cudaSuccess,
           cudaDeviceSynchronize());
    add_one<<<1, 1>>>(counter);
    printf("kept over a good launch %d\n", cudaGetLastError() != cudaSuccess);
    look("cleared");
    cudaMemcpy(&value, counter, sizeof value, cudaMemcpyDeviceToHost);
    printf("launches that ran: %d\n", value);
    return cudaDeviceReset();
}
