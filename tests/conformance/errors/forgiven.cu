// Slips that nvcc lets pass in device code.
#include <cstdio>

int on_host() { return 1; }
inline float cbrtf(float) { return -1; } // kernels keep the library's
static __device__ int unused() { return on_host(); }
struct Cell {
    __device__ int value;
    __device__ int also_unused() { return on_host(); }
};

template <class T> __device__ T store(Cell &cell, T value)
{
    cell.value = value;
    return;
}

__global__ void kernel(int choice)
{
    Cell cell;
    bool seen = false;
    store(cell, 2.5);
    store(cell, choice);
    switch (choice) {
    case 3: seen++; goto end;
    default:
    }
    cell.value = 0;
end:
    printf("%d %d %g\n", cell.value, seen, cbrtf(choice + 5));
}

int main()
{
    kernel<<<1, 1>>>(3);
    return cudaDeviceSynchronize();
}
