// What the kernels of indexing.py have in common.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;
#define EACH_TYPE(F) F(i8) F(u8) F(i16) F(u16) F(i32) F(u32) F(i64) F(u64) F(f32) F(f64)

// An index may be negative by MARGIN. Each thread may write up to SLOTS elements.
const int MARGIN = 4096, INPUTS = 8 * MARGIN, MOST_THREADS = 1280, SLOTS = 20;

struct Memory {
#define OUTPUT(T) alignas(32) T out_##T[MOST_THREADS * SLOTS];
#define INPUT(T) alignas(32) T in_##T[MARGIN + INPUTS];
    EACH_TYPE(OUTPUT)
    u64 sums[MOST_THREADS];
    u32 counters[4];
    u8 pixels[12 * MOST_THREADS];
    EACH_TYPE(INPUT)
};

template <class T, int N> struct Record {
    T parts[N];
};

// A NaN's sign and payload depend on the order of operands.
template <class T> __host__ __device__ u64 bits(T value)
{
    u64 word = 0;
    memcpy(&word, &value, sizeof value);
    return value != value ? 1 : word;
}

static Memory host, *device;

template <class T> T input(unsigned i)
{
    const double odd[] = {0, -0.0, 1, -1, 0.5, 1e10, -3e9, 1e-40, INFINITY, NAN, 2147483648.0, 255.5};
    u64 random = (i + 1) * 0x9e3779b97f4a7c15;
    random = (random ^ random >> 29) * 0xbf58476d1ce4e5b9;
    if (T(0.5) == 0)
        return T(i64(random) >> (random >> 20) % 64);
    return T(random % 97 ? i32(random >> 32) / 1e8 : odd[(random >> 20) % 12]);
}

inline Memory *prepared()
{
    if (!device) {
        cudaMalloc(&device, sizeof host);
#define FILL(T) \
    for (int i = 0; i < MARGIN + INPUTS; i++) \
        host.in_##T[i] = input<T>(i);
        EACH_TYPE(FILL)
        cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
    }
    cudaMemset(device, 0, offsetof(Memory, in_i8));
    return device;
}

inline void report(const char *name)
{
    if (cudaGetLastError() || cudaMemcpy(&host, device, offsetof(Memory, in_i8), cudaMemcpyDeviceToHost))
        exit(1);
    u64 sum = 0;
#define ADD(array) \
    for (auto value : host.array) \
        sum = sum * 1000003 + bits(value);
#define ADD_OUTPUT(T) ADD(out_##T)
    EACH_TYPE(ADD_OUTPUT) ADD(sums) ADD(counters) ADD(pixels);
    printf("%s: %016llx\n", name, sum);
}
