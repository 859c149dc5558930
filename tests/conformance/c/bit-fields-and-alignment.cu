// Bit-fields, padding, alignas, __align__ and packing give the same layout on host and device.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct Flags {
    unsigned low : 3;
    signed int delta : 5;
    unsigned : 4;
    bool on : 1;
    unsigned : 0;
    unsigned next : 20;
};
struct WideBits {
    uint64_t address : 40, tag : 24;
};
struct Padded {
    char a;
    int b;
    char c;
    double d;
    char e;
};
struct alignas(16) Aligned {
    float x, y, z;
};
struct __align__(8) Pair
{
    short a, b;
};
struct Holder {
    char c;
    Aligned v;
    Pair p;
    alignas(32) char tail;
};
struct __attribute__((packed)) Packed {
    char a;
    int b;
    short c;
};
#pragma pack(push, 2)
struct Two {
    char a;
    int b;
    char c;
};
#pragma pack(pop)
struct After {
    char a;
    int b;
    char c;
};

__host__ __device__ void run(const char *where, Flags f)
{
    printf("%s: %d %d %d %d\n", where, f.low, f.delta, f.on, f.next);
    f.low += 3;
    f.delta = -f.delta - 20;
    f.on = 4;
    int stored = (f.next = 0x123456);
    printf("wrapped %d %d %d %x, promoted %d\n", f.low, f.delta, f.on, stored, f.low - 7 < 0);
    WideBits w = {0xFFFFFFFFFFull, 0xABCDEF};
    w.address += 2;
    printf("wide %llx %llx\n", (unsigned long long)w.address, (unsigned long long)w.tag);
    printf("sizes %d %d %d %d %d %d %d %d %d\n", (int)sizeof(Flags), (int)sizeof w, (int)sizeof(Padded),
           (int)sizeof(Aligned), (int)sizeof(Pair), (int)sizeof(Holder), (int)sizeof(Packed), (int)sizeof(Two),
           (int)sizeof(After));
    printf("offsets %d %d %d %d %d\n", (int)offsetof(Padded, d), (int)offsetof(Holder, v), (int)offsetof(Holder, p),
           (int)offsetof(Holder, tail), (int)offsetof(Packed, c));
    printf("alignments %d %d %d %d\n", (int)alignof(Padded), (int)alignof(Holder), (int)alignof(Packed),
           (int)alignof(Pair[3]));
    char odd = 1;
    Aligned local[2] = {{1, 2, 3}, {4, 5, 6}};
    Packed packed[2] = {{1, 70000, 3}, {4, -5, 6}};
    packed[odd].b *= packed[0].b;
    printf("local %d %.0f packed %d\n", (int)((uintptr_t)&local[odd] % 16), local[odd].z, packed[1].b);
}

__global__ void kernel(char, Flags f, Aligned v)
{
    __shared__ char before[3];
    __shared__ Holder holder;
    before[0] = 1;
    holder.v = v;
    run("device", f);
    printf("shared %d %.0f\n", (int)((uintptr_t)&holder % 32), holder.v.y + before[0]);
}

int main()
{
    Flags f = {6, -7, false, 99999};
    Aligned v = {7, 8, 9};
    run("host", f);
    kernel<<<1, 1>>>('x', f, v);
    return cudaDeviceSynchronize();
}
