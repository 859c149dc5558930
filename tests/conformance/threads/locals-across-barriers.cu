// Scalars, arrays, structures and address-taken locals keep their values, addresses and alignment across barriers.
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

const int N = 40;
struct __align__(16) Record
{
    char tag;
    double weight;
    short parts[3];
};

__device__ void add_to(int *p, int v)
{
    *p += v;
}

__global__ void kinds(int *out)
{
    __shared__ int s[N];
    const int t = threadIdx.x;
    char c = 'a' + t % 26;
    bool odd = t & 1;
    long long wide = (long long)t << 35;
    int grid[2][3] = {{t, 1, 2}, {3}}, x = 1, y = 2, late;
    Record record = {c, t * 0.5, {1, 2, 3}};
    int *chosen = odd ? &x : &y, *inside = &grid[t % 2][t % 3];
    int &alias = grid[1][2];
    s[t] = t * 11;
    __syncthreads();
    add_to(chosen, s[N - 1 - t]);
    *inside += 50;
    record.parts[t % 3] += x;
    late = y;
    {
        int x = -t, y = t % 7;
        __syncthreads();
        alias += x * y;
    }
    __syncthreads();
    int *row = out + 4 * t;
    row[0] = x * 1000 + y + late;
    row[1] = grid[0][0] + 3 * grid[0][2] + 5 * grid[1][1] + 7 * grid[1][2];
    row[2] = record.tag + (int)(record.weight * 2) + record.parts[0] + 2 * record.parts[1] + (int)(wide >> 33);
    row[3] = (chosen == &x) + 10 * (int)((size_t)&record % 16) + 100 * (int)sizeof grid;
}

// A value read before a barrier must not be read or computed again after it.
__global__ void stale_reads(int *out, const int *same_memory)
{
    __shared__ int s[N];
    int t = threadIdx.x, base = t + 1;
    s[t] = t;
    out[t] = 100 + t;
    __syncthreads();
    const int neighbour = s[(t + 1) % N], first = s[0], global = same_memory[N - 1 - t], twice = base * 2;
    __syncthreads();
    s[t] = -5;
    out[t] = -7;
    base = 0;
    __syncthreads();
    out[t] = neighbour * 10000 + global * 10 + first + twice + base;
}

// Four megabytes of private data in one block.
__global__ void __launch_bounds__(1024) large_arrays(int *out)
{
    __shared__ int s[1024];
    int table[1024], t = threadIdx.x;
    for (int i = 0; i < 1024; i++)
        table[i] = i * t;
    s[t] = t * 37 % 1024;
    __syncthreads();
    out[t] = table[s[1023 - t]];
}

int main()
{
    int *out = zeros(1024);
    kinds<<<1, N>>>(out);
    show("kinds", out, 4 * N);
    stale_reads<<<1, N>>>(out, out);
    show("stale reads", out, N);
    large_arrays<<<1, 1024>>>(out);
    show("large arrays", out, 1024);
    return 0;
}
