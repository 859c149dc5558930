// Atomic counts may be delayed only where the kernel cannot see that, even through another pointer.
#include <stdio.h>

__global__ void count(int *bins, const int *keys, const int *watched, int *seen)
{
    atomicAdd(&bins[keys[threadIdx.x]], 1);
    __syncthreads();
    seen[threadIdx.x] = watched[0];
}

int main()
{
    int *bins, *keys, *seen;
    cudaMallocManaged(&bins, 4096 * sizeof(int));
    cudaMallocManaged(&keys, 64 * sizeof(int));
    cudaMallocManaged(&seen, 64 * sizeof(int));
    for (int i = 0; i < 64; i++)
        keys[i] = i % 4 * 1024 + 3;
    for (int *watched : {keys, bins + 3}) {
        cudaMemset(bins, 0, 4096 * sizeof(int));
        count<<<1, 64>>>(bins, keys, watched, seen);
        cudaDeviceSynchronize();
        printf("%d %d, saw %d\n", bins[3], bins[3075], seen[63]);
    }
}
