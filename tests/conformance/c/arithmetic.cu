// Promotions, compound assignments, pointer arithmetic, and bit-fields that share and straddle bytes.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#define BOTH __host__ __device__

enum Colour { RED, GREEN, BLUE = 3 };
struct Flags {
    unsigned low : 3;
    int middle : 7;
    bool on : 1;
    unsigned : 0;
    char letter;
    unsigned long long wide : 41;
    Colour colour : 2;
    long long last : 13;
};
struct __attribute__((packed)) Tight {
    char tag;
    unsigned a : 5, b : 30;
    int whole;
};
union Word {
    uint32_t all;
    struct {
        uint32_t mantissa : 23, exponent : 8, sign : 1;
    };
    float real;
};
__device__ Flags preset = {5, -9, true, 'p', 1ULL << 40, BLUE, -2};

BOTH void bit_fields(Flags flags)
{
    int stored = flags.low = 13, old = flags.middle--;
    flags.on = 4;
    flags.wide += 0x1ffffffffffULL;
    flags.last <<= 11;
    printf("%d %d %d %d %c %llx %d %d %d %d\n", stored, old, flags.middle, flags.on, flags.letter,
           (unsigned long long)flags.wide, flags.colour, (int)flags.last, flags.low - 6 < 0, (int)sizeof flags);
    Tight tight[2] = {{'t', 31, 0x2aaaaaaa, -1}};
    int index = 0;
    tight[index++].b ^= 0x3fffffff;
    printf("%d %x %d %d %d\n", tight[0].a, tight[0].b, tight[0].whole, index, (int)offsetof(Tight, whole));
    volatile Word word = {0};
    word.exponent = 128;
    word.sign = 1;
    word.mantissa |= 1 << 22;
    printf("%x %.1f\n", word.all, word.real);
}

BOTH void numbers(int one)
{
    unsigned char byte = 200;
    signed char small = -100;
    short half = 30000;
    bool truth = one;
    float real = 1;
    byte += 100, small -= 100, half *= 2.5f * 0.4f, truth += 1, real /= 3;
    byte >>= 1LL, small /= 2u;
    int whole = 7;
    whole *= 1.5, whole %= 4u;
    printf("%d %d %d %d %.9f %d\n", byte, small, half, truth, real, whole);
    printf("%d %d %d %lld %u\n", -one<1u, -one<1L, (unsigned short)(char)-one, -7LL * one / 2, ~0u>> one);
    printf("%d %d %.1f %llu %d\n", -7 * one % 3, -8 * one >> 1, (double)(~0ULL * one), (unsigned long long)(1e19 * one),
           (bool)(0.25 * one));
    printf("%g %g %d\n", -(0.0 * one), 16777217 * one + 0.0f, (int)sizeof(one ? 'a' : 1.0f));
}

BOTH void pointers()
{
    int grid[3][4] = {{1, 2}, {3}, 4, 5, 6}, *cell = grid[1], (*row)[4] = grid;
    unsigned back = 1;
    *cell++ += 10;
    row += 2;
    printf("%d %d %d %d %d\n", cell[-1], *(cell - back), 1 [*row], (int)(row - grid), (int)(cell - &grid[2][3]));
    char text[8] = "abc", *end = text;
    while (*end)
        *end++ -= 32;
    printf("%s %d %c %d\n", text, text[7], "xyz"[back], (int)((char *)(&grid + 1) - (char *)grid));
}

__global__ void kernel(int one)
{
    bit_fields(preset);
    numbers(one);
    pointers();
}

int main(int count, char **)
{
    bit_fields(Flags{1, 63, false, 'h', 2, GREEN, 1});
    numbers(count);
    pointers();
    long double third = 1.0L / (2 + count);
    printf("%.20Lf %d\n", third, third == 1.0 / 3);
    kernel<<<1, 1>>>(count);
    return cudaDeviceSynchronize();
}
