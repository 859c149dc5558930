// Pointers that a library, printf or a call would follow on the wrong side, and steps back from a variable's start.
// flags: --check=all
// status: 86
// modes: tcc cc
#include <stdio.h>

struct Vector {
    float *values;
};

__constant__ int before[4], weights[4], after[4];

__host__ __device__ int twice(int x) { return 2 * x; }

__global__ void weigh(int *out, int at) { *out = before[0] + weights[at] + after[0]; }

__global__ void fill(int *out) { *out = 0; }

__global__ void greet(const char *name) { printf("[%s]\n", name); }

__global__ void apply(int *out, int (*function)(int)) { *out = function(1); }

int main()
{
    int *out;
    Vector *vector;
    char name[] = "host";
    cudaMalloc(&out, sizeof *out);
    cudaMalloc(&vector, sizeof *vector);
    weigh<<<1, 1>>>(out, -1);
    cudaMalloc(&vector->values, 4);
    sscanf("0", "%d", out);
    printf("%*d%% [%s]\n", 2, 1, (char *)out);
    snprintf(name, 1, "%p %lx", (char *)out, (char *)out);
    fill<<<1, 1>>>((int *)vector + (1 << 28));
    greet<<<1, 1>>>(name);
    cudaDeviceSynchronize();
    apply<<<1, 1>>>(out, twice);
}
