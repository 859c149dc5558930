// What CUDA C spells in its own way, and names that NVRTC has for itself.
#include <stdio.h>

struct __attribute__((packed)) Packed {
    char tag;
    int value;
};

struct Message {
    int length;
    short items[0];
};

struct Grid {
    int cells[2][2];
};

struct __align__(8) Pair
{
    int a, b;
};

struct Shape {
    __device__ virtual int corners() const { return 0; }
    __device__ int faces() const { return 1; }
};

struct Square : Shape {
    __device__ int corners() const override { return 4; }
};

__device__ int twice(int x)
{
    return 2 * x;
}

__device__ int table[4] = {1, 2, 3};
__device__ int *inside = table + 2;
__device__ int (*operation)(int) = twice;
__constant__ float limits[2] = {INFINITY, -0.5f};
__constant__ Packed packed = {'p', 77};
__device__ const char *const words[] = {"zero", "one"};
__device__ Pair pair = {5, 6};
__managed__ long total = 40;

extern "C" __global__ void spell(Message *message, Packed *bytes, int min)
{
    int max = min + 1, sqrtf = 9;
    printf("%d %d %g\n", max, sqrtf, __fsqrt_rn(sqrtf));
    printf("%d %d %g %g %c %d %s\n", *inside, operation(min), limits[0], limits[1], packed.tag, packed.value, words[1]);
    message->items[1] = 8;
    bytes[1].value = 0x01020304;
    printf("%d %x\n", ((short *)message)[3], bytes[1].value);
    switch (min) {
    case 0 ... 2: printf("low\n"); break;
    case 3 ... 9: printf("middle\n"); break;
    default: printf("high\n");
    }
    Grid grid = {{{1, 2}, {3, min}}}, zeros = {};
    int row[2] = {min, 7};
    auto last = [row] { return row[1]; };
    Square square;
    const Shape &shape = square;
    Pair loaded = __ldg((int2 *)&pair).y == 6 ? pair : Pair{};
    printf("%d %d %d %d %d\n", grid.cells[1][1], zeros.cells[1][0], last(), shape.corners(), loaded.a);
    int (Shape::*methods[])() const = {&Shape::corners, &Shape::faces};
    printf("%d %d\n", (shape.*methods[min % 2])(), (shape.*methods[max % 2])());
    atomicMax((long long *)&total, 42LL);
}

int main()
{
    char *memory;
    cudaMalloc(&memory, 128);
    total++;
    spell<<<1, 1>>>((Message *)memory, (Packed *)(memory + 64), 4);
    cudaDeviceSynchronize();
    printf("%ld\n", total);
}
