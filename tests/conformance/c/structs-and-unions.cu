// Structs and unions by value, as kernel arguments, nested, anonymous, and sharing a name with a function.
#include <stdio.h>

struct Vec {
    float v[3];
};
struct Mixed {
    char tag;
    double real;
    short small;
};
typedef struct {
    int kind;
    union {
        int whole;
        float real;
        struct {
            short lo, hi;
        };
    };
} Value;
struct Outer {
    struct Inner {
        int a, b;
    } first, rest[2];
};
struct Big {
    int data[40];
};
struct Empty {
};
struct span {
    int from, to;
};
__host__ __device__ int span(struct span s)
{
    return s.to - s.from;
}

__host__ __device__ Vec scaled(Vec a, float k)
{
    for (int i = 0; i < 3; i++)
        a.v[i] *= k;
    return a;
}
__host__ __device__ Mixed bump(Mixed m)
{
    m.tag++;
    m.real /= 2;
    m.small--;
    return m;
}
__host__ __device__ Outer::Inner swapped(const Outer::Inner *p)
{
    Outer::Inner r = {p->b, p->a};
    return r;
}

__host__ __device__ void run(const char *where, Vec a, Mixed m)
{
    Vec b = scaled(a, 2), c, d;
    c = d = scaled(b, 0.25f);
    printf("%s: %.2f %.2f %.2f %.2f\n", where, a.v[2], b.v[2], c.v[1] + d.v[0], scaled(a, -1).v[0]);
    Mixed n = bump(bump(m));
    printf("mixed %c %.2f %d, picked %c\n", n.tag, n.real, n.small, (n.small < 0 ? m : n).tag);
    Value v = {1, {0}};
    v.real = 1.0f;
    printf("bits %x %x %x\n", v.whole, v.lo, v.hi);
    union {
        unsigned word;
        unsigned char bytes[4];
    };
    word = 0x11223344;
    Outer o = {{1, 2}, {{3, 4}, {5, 6}}};
    o.first = swapped(&o.first);
    struct span s = {3, 10};
    printf("%x %d %d %d %d\n", bytes[1], o.first.a, o.first.b, (o.rest + 1)->b, span(s));
    printf("sizes %d %d %d %d\n", (int)sizeof(Mixed), (int)sizeof(Value), (int)sizeof(Outer), (int)sizeof(Empty));
}

__global__ void kernel(Vec a, Empty, Mixed m)
{
    run("device", a, m);
}

__global__ void own_copy(Big big, int *out)
{
    big.data[39] += threadIdx.x; // each thread changes its own copy
    __syncthreads();
    out[threadIdx.x] = big.data[39] + big.data[threadIdx.x];
}

int main()
{
    Vec a = {{1, 2, 3}};
    Mixed m = {'a', 9, 1};
    run("host", a, m);
    kernel<<<1, 1>>>(a, Empty(), m);
    Big big;
    for (int i = 0; i < 40; i++)
        big.data[i] = i * 100;
    int *out, h[4];
    cudaMalloc(&out, sizeof h);
    own_copy<<<1, 4>>>(big, out);
    cudaDeviceSynchronize();
    cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
    printf("copies %d %d %d %d, original %d\n", h[0], h[1], h[2], h[3], big.data[39]);
    return cudaFree(out);
}
