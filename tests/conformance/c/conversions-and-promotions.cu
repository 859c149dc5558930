// Integer promotions, usual arithmetic conversions, and the types that C++ gives differently from C.
#include <stdint.h>
#include <stdio.h>

__host__ __device__ unsigned char narrow(int v)
{
    return v;
}
__host__ __device__ float half_of(float v)
{
    return v / 2;
}

__host__ __device__ void run(const char *where, int one)
{
    uint8_t a = 200 * one, b = 100;
    int8_t s = -3 * one;
    unsigned u = one;
    printf("%s: %d %d %d %d\n", where, a + b, (uint8_t)(a + b), ~a, a << 4);
    printf("mixed sign %d %d %d %u\n", -one < u, -1L * one < u, s < a, s + u);
    printf("divide %d %d %d %u %d\n", -7 / (2 * one), -7 % (2 * one), 7 % (-2 * one), -7 / (2 * u), s >> 1);
    printf("widen %lld %lld %llu\n", (long long)(s * u), (long long)s * u, (unsigned long long)s);
    a += 100;
    int i = 7;
    i *= 1.5;
    s /= 2u;
    printf("compound %d %d %d\n", a, i, s);
    bool big = 256 * one, small = 0.25 * one, high = (1LL << 40) * one;
    big += 1;
    printf("bool %d %d %d %d\n", big, small, high, big + small);
    printf("sizes %d %d %d %d %d %d\n", (int)sizeof('a'), (int)sizeof(a < b), (int)sizeof(!i), (int)sizeof(+a),
           (int)sizeof(one ? a : b), (int)sizeof(a << 1LL));
    float f = 16777216.0f * one;
    printf("float %.1f %.1f %.1f\n", f + 1.0f + 1.0f, f + 1.0 + 1.0, (float)(16777217 * one));
    printf("tenth %d %d %.10f\n", 0.1f * one == 0.1, 0.5f * one == 0.5, 0.1f * one);
    printf("truncate %d %d %u %lld\n", (int)(2.9f * one), (int)(-2.9 * one), (unsigned)(3e9 * one),
           (long long)(-1e15 * one));
    printf("unsigned to real %.1f %.1f\n", (float)(0xFFFFFFFFu * u), (double)(0x8000000000000000ull * u));
    printf("conditional %.1f %u\n", one ? 1 : 2.5, one ? -1 : u);
    printf("calls %d %.2f\n", narrow(0x1234 * one), half_of(5 * one));
    int x = 1, y = 2;
    (one ? x : y) = 10; // lvalues in C++, but not in C
    ++ ++y;
    (x += 5) *= 2;
    (i++, y) += 100;
    printf("lvalues %d %d %d\n", x, y, i);
}

__global__ void kernel(int one)
{
    run("device", one);
}

int main()
{
    run("host", 1);
    kernel<<<1, 1>>>(1);
    return cudaDeviceSynchronize();
}
