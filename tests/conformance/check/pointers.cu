// Pointers to memory that is gone, or that belongs to the other side.
// flags: --check=all
// status: 86
#include <algorithm>
#include <string.h>

struct Matrix {
    int *cells;
};

__device__ int counter;

__global__ void bump(int *value) { ++*value; }

__global__ void follow(const Matrix *matrix) { matrix->cells[0] = 1; }

__device__ int *escape(int seed)
{
    int local[2] = {seed, seed};
    int *pointer = local;
    return pointer;
}

__global__ void lifetimes(int *out)
{
    out[0] = *escape(1);
    int *item = new int(2);
    delete item;
    out[0] = *item;
    delete item;
}

int main()
{
    int *stale, *device, *managed, on_stack = 0;
    Matrix *matrix, shallow = {&on_stack};
    cudaMalloc(&stale, sizeof(int));
    cudaFree(stale);
    cudaMalloc(&device, sizeof(int));
    cudaMalloc(&matrix, sizeof(Matrix));
    cudaMallocManaged(&managed, sizeof(int));
    cudaMemcpy(matrix, &shallow, sizeof shallow, cudaMemcpyHostToDevice);

    bump<<<1, 1>>>(stale);
    follow<<<1, 1>>>(matrix);
    lifetimes<<<1, 1>>>(device);
    cudaDeviceSynchronize();

    bump<<<1, 1>>>(&counter);
    *device = 1;
    counter = 2;
    memcpy(&on_stack, device, sizeof(int));
    on_stack = *std::max_element(device, device + 1) + std::count(device, device + 1, 0);
    cudaFree(managed);
    on_stack = *managed;
    cudaFree(device);
    cudaFree(matrix);
}
