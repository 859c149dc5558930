// What generated kernels have in common: see kernels.py.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const unsigned FULL = 0xffffffffu, MOST_THREADS = 160, MOST_BLOCKS = 4, INPUTS = 4096, ROW = 12, COUNTERS = 8;
const unsigned SLOTS = MOST_THREADS * MOST_BLOCKS;

struct Memory {
    unsigned input[INPUTS], results[SLOTS], marks[SLOTS], rows[SLOTS * ROW], counters[COUNTERS];
};

struct Pair {
    unsigned low;
    float weight;
    __device__ void add(unsigned x) { low += x, weight = weight * 0.5f + (x & 63); }
    __device__ unsigned mixed() const { return low ^ (unsigned)weight; }
};

union Word {
    unsigned whole;
    float real;
    unsigned short halves[2];
    unsigned char bytes[4];
};

struct Box {
    uint2 pair;
    unsigned list[3];
    Word word;
    __device__ unsigned &operator[](unsigned i) { return list[i % 3]; }
    __device__ unsigned sum() const { return pair.x + pair.y * 3 + list[0] * 5 + list[1] * 7 + list[2] + word.whole; }
};

__device__ inline Box rotated(Box box, unsigned x)
{
    if (x & 1)
        return box;
    return {{box.pair.y, x}, {box.list[1], box.list[2], box.pair.x}, box.word};
}

__device__ __noinline__ void bump(unsigned *cell, unsigned x)
{
    *cell = *cell * 5 + x;
}

struct Settings {
    unsigned bias, table[4];
};

__device__ inline void exchange(unsigned &a, unsigned &b)
{
    unsigned old = a;
    a = b;
    b = old;
}

__device__ inline const unsigned &lesser(const unsigned &a, const unsigned &b)
{
    return b < a ? b : a;
}

// A shuffle's result is defined only if its source took part.
__device__ inline unsigned from_present(unsigned present, unsigned source, unsigned value)
{
    return present >> (source & 31) & 1 ? value : 0;
}

typedef void Kernel(const unsigned *in, unsigned *out, unsigned *marks, unsigned *rows, unsigned *counters, unsigned p,
                    Settings settings);

inline void run(const char *name, Kernel *kernel, dim3 grid, dim3 block, unsigned p)
{
    static Memory host, *device;
    if (!device)
        cudaMalloc(&device, sizeof host);
    for (unsigned i = 0; i < INPUTS; i++)
        host.input[i] = (i + p) * 2654435761u >> 7;
    cudaMemset(device, 0, sizeof host);
    cudaMemcpy(device, &host, sizeof host.input, cudaMemcpyHostToDevice);
    Settings settings = {p * 7, {3, p, 1, 8}};
    kernel<<<grid, block>>>(device->input, device->results, device->marks, device->rows, device->counters, p, settings);
    if (cudaGetLastError() || cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost))
        exit(1);
    unsigned long sum = 0;
    for (unsigned i = INPUTS; i < sizeof host / sizeof(unsigned); i++)
        sum = sum * 1000003 + ((unsigned *)&host)[i];
    printf("%s <<<%u, %ux%ux%u>>>: %016lx\n", name, grid.x * grid.y, block.x, block.y, block.z, sum);
}
