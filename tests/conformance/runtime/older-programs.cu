// Names that older programs count on.
#include <argp.h>
#include <cuda.h>
#include <error.h>
#include <stdio.h>

struct Team {
    pthread_barrier_t *barrier; // <stdlib.h> brings glibc's thread types
};

int main()
{
    size_t free, total;
    int count;
    cudaFree(nullptr);
    printf("%d\n", cuInit(0) == CUDA_SUCCESS && cuDeviceGetCount(&count) == CUDA_SUCCESS && count > 0);
    printf("%d\n", cuMemGetInfo(&free, &total) == CUDA_SUCCESS && free > 0 && free <= total);
    printf("%d %s\n", cudaErrorApiFailureBase, cudaGetErrorName(cudaErrorTextureNotBound));
}
