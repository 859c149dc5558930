// One full-mask shuffle whose halves arrive from different statements, and full masks that name lanes which only exit.
#include <stdio.h>
#define FULL 0xffffffffu

__global__ void early_return(int *out, int split)
{
    int lane = threadIdx.x;
    if (lane < split) {
        out[lane] = __shfl_xor_sync(FULL, lane * 3, 16);
        return;
    }
    out[lane] = -__shfl_xor_sync(FULL, lane + 100, 16);
}

__global__ void two_ifs(int *out, int low, int high)
{
    int lane = threadIdx.x, v = 0;
    if (lane < low)
        v = __shfl_sync(FULL, lane * 5, 31 - lane);
    if (lane >= high)
        v = 1000 + __shfl_sync(FULL, lane * 7, 31 - lane);
    out[lane] = v;
}

__global__ void ragged(int *out, int n)
{
    int lane = threadIdx.x;
    out[lane] = -1;
    if (lane < n)
        out[lane] = __shfl_sync(FULL, lane * lane, n - 1 - lane);
}

static void show(const char *name, const int *d)
{
    int h[32];
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%s:", name);
    for (int i = 0; i < 32; i++)
        printf(" %d", h[i]);
    printf("\n");
}

int main()
{
    int *d;
    cudaMalloc(&d, 32 * sizeof(int));
    early_return<<<1, 32>>>(d, 16);
    show("early_return", d);
    two_ifs<<<1, 32>>>(d, 12, 12);
    show("two_ifs", d);
    ragged<<<1, 32>>>(d, 21);
    show("ragged", d);
    return 0;
}
