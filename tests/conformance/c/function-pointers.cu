// Function pointers: tables, callbacks, functions returning them, device pointers, and launching through a pointer.
#include <stdio.h>

typedef int Binary(int, int);
__host__ __device__ int add(int a, int b)
{
    return a + b;
}
__host__ __device__ int sub(int a, int b)
{
    return a - b;
}
__host__ __device__ int mul(int a, int b)
{
    return a * b;
}
__host__ __device__ int (*choose(char op))(int, int)
{
    return op == '+' ? add : op == '-' ? &sub : op == '*' ? *mul : NULL;
}
__host__ __device__ int fold(int f(int, int), const int *v, int n)
{
    return n == 1 ? *v : f(fold(f, v, n - 1), v[n - 1]);
}
struct Step {
    Binary *apply;
    int operand;
};

__host__ __device__ void run(const char *where)
{
    int (*table[])(int, int) = {add, sub, mul}, v[] = {9, 2, 3};
    Binary **p = table, *(*chooser)(char) = choose;
    printf("%s: %d %d %d %d\n", where, table[0](7, 2), (*table[1])(7, 2), (***p[2])(7, 2), chooser('-')(1, 5));
    printf("fold %d %d, compare %d %d\n", fold(sub, v, 3), fold(choose('*'), v, 3), choose('+') == *p, !choose('?'));
    Step steps[] = {{add, 4}, {mul, 3}, {sub, 1}, {0, 0}};
    int x = 1;
    for (Step *s = steps; s->apply; s++)
        x = s->apply(x, s->operand);
    printf("steps %d\n", x);
}

__device__ int plus_thread(int a, int b)
{
    return a * b + threadIdx.x;
}
__device__ Binary *device_table[2] = {add, plus_thread};
__global__ void report()
{
    run("device");
}
__global__ void by_table(int *out, Binary *)
{
    out[threadIdx.x] = device_table[threadIdx.x % 2](10, 3);
}
__global__ void by_argument(int *out, Binary *f)
{
    out[threadIdx.x] = f(100, 2);
}

int main()
{
    run("host");
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
    Binary *fetched[2];
    cudaMemcpyFromSymbol(fetched, device_table, sizeof fetched);
    void (*kernels[2])(int *, Binary *) = {by_table, by_argument};
    int *d, h[4];
    cudaMalloc(&d, sizeof h);
    for (int k = 0; k < 2; k++) {
        kernels[k]<<<1, 4>>>(d, fetched[1]);
        cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
        printf("kernel %d: %d %d %d %d\n", k, h[0], h[1], h[2], h[3]);
    }
    return cudaFree(d);
}
