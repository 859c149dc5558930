// Barriers in nested branches and in a switch, under conditions that are the same across a block.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static int *zeros(int n)
{
    int *device;
    cudaMalloc((void **)&device, n * sizeof(int));
    cudaMemset(device, 0, n * sizeof(int));
    return device;
}

// Prints a few values of a device array and a checksum of all of it.
static void show(const char *name, const int *device, int n)
{
    int *v = (int *)malloc(n * sizeof(int));
    if (cudaGetLastError() || cudaMemcpy(v, device, n * sizeof(int), cudaMemcpyDeviceToHost))
        exit(1);
    unsigned sum = 0;
    for (int i = 0; i < n; i++)
        sum = sum * 1000003u + v[i];
    printf("%s: %d %d .. %d .. %d, checksum %u\n", name, v[0], v[1 % n], v[n / 2], v[n - 1], sum);
    free(v);
}

const int N = 45;
#define EXCHANGE(from) \
    do { \
        s[t] = v; \
        __syncthreads(); \
        v += s[(from) % N]; \
        __syncthreads(); \
    } while (0)

__global__ void nested(int *out, int a, int b)
{
    __shared__ int s[N];
    int t = threadIdx.x, v = t, visits = 0;
    for (int outer = 0; outer < 2; outer++)
        for (int inner = 0; inner < 2; inner++) {
            if (blockIdx.x % 2 == 0) {
                if (a > b)
                    EXCHANGE(t + 1);
                else if (inner == 1)
                    EXCHANGE(t + 7);
                else
                    v ^= 5;
            } else {
                if (t % 3 == 0)
                    v += 100;
                if (a > 0)
                    EXCHANGE(N - 1 - t);
            }
            visits++;
        }
    out[blockIdx.x * N + t] = v * 10 + visits;
}

// The conditions mention the thread index or memory, yet all threads agree; one of them changes in the branch.
__global__ void uniform_by_value(int *out, int n)
{
    __shared__ int s[N], flag;
    int t = threadIdx.x, v = t * t;
    if (t == N - 1)
        flag = blockIdx.x;
    __syncthreads();
    if (flag) {
        __syncthreads();
        if (t == 0)
            flag = 0;
        EXCHANGE(t + 2);
    } else {
        EXCHANGE(t + 40);
    }
    if (blockIdx.x * N + t < n)
        EXCHANGE(t * 2);
    out[blockIdx.x * N + t] = v + flag;
}

__global__ void in_switch(int *out)
{
    __shared__ int s[N];
    int t = threadIdx.x, v = t + 1;
    for (int step = 0; step < 3; step++) {
        switch ((blockIdx.x + step) % 5) {
        case 0: EXCHANGE(t + 1); // falls through
        case 1: EXCHANGE(t + 2); break;
        default: v *= 3; continue;
        case 3:
            switch (t % 3) {
            case 0: v += 7; break;
            case 1: v -= 2;
            }
            EXCHANGE(t + 3);
        }
        v++;
    }
    out[blockIdx.x * N + t] = v;
}

int main()
{
    int *out = zeros(5 * N);
    nested<<<2, N>>>(out, 2, 1);
    show("nested 2 1", out, 2 * N);
    nested<<<2, N>>>(out, 0, 1);
    show("nested 0 1", out, 2 * N);
    uniform_by_value<<<3, N>>>(out, 2 * N);
    show("uniform by value", out, 3 * N);
    in_switch<<<5, N>>>(out);
    show("switch", out, 5 * N);
    return 0;
}
