// Accesses outside their object, in every kind of memory. Each is reported once, and dropped.
// flags: --check=all
// status: 86
#include <stdio.h>
#include <string.h>

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int first[8], second[8];

struct Span {
    int *items;
    __device__ int &operator[](int i) const { return items[i]; }
};

__global__ void global(int *a, int *b, Span span)
{
    a[threadIdx.x + 1] = 1;
    a[(int)threadIdx.x - 1] = 2;
    a[b - a] = 3;
    span[8] = 4;
    atomicAdd(a + 8, 5);
    memset(a + 4, 0, 5 * sizeof(int));
}

__global__ void variables(int *out, int i)
{
    __shared__ int below[4], tile[2][2], above[4];
    extern __shared__ int dynamic[];
    int local[4] = {}, neighbour = 0, *scalar = &neighbour;
    below[0] = above[0] = 0;
    tile[i / 2][0] = 1;
    dynamic[i] = 2;
    local[i] = 3;
    scalar[1] = 4;
    first[i + 4] = 5;
    out[0] = weights[i];
    out[1] = "abc"[i];
    *const_cast<int *>(weights) = 6;
    printf("untouched: %d %d %d %d %d\n", below[0], above[0], neighbour, second[0], weights[0]);
}

__global__ void heap(int *null)
{
    int *items = new int[3];
    items[3] = 1;
    free(items + 1);
    delete[] items;
    null[2] = 2;
}

__global__ void alignment(float *data)
{
    *reinterpret_cast<float4 *>(data + 2) = make_float4(1, 2, 3, 4);
    *reinterpret_cast<int *>(reinterpret_cast<char *>(data) + 1) = 5;
    *reinterpret_cast<float2 *>(data + 2) = make_float2(6, 7);
}

int main()
{
    int *a, *b, *managed;
    cudaMalloc(&a, 8 * sizeof(int));
    cudaMalloc(&b, 8 * sizeof(int));
    cudaMallocManaged(&managed, 8 * sizeof(int));
    global<<<1, 1>>>(a + 7, b, Span{b});
    global<<<1, 1>>>(a, b, Span{b});
    variables<<<1, 1, 4 * sizeof(int)>>>(a, 4);
    heap<<<1, 1>>>(nullptr);
    alignment<<<1, 1>>>(reinterpret_cast<float *>(a));
    cudaDeviceSynchronize();
    managed[8] = 1;
    cudaFree(a);
    cudaFree(b);
    cudaFree(managed);
}
