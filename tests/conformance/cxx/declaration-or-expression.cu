// Statements that could be declarations or expressions, and angle brackets that could be comparisons.
#include <cstdio>
#define HD __host__ __device__

struct T {
    int v;
    HD T(int v = -1) : v(v) { printf(" T(%d)", v); }
    HD T(int a, int b) : v(a * b) { printf(" T(%d,%d)", a, b); }
    HD T *operator->() { return this; }
    HD int operator<<(int n) const { return v << n; }
};
template <int N> HD int f(int v)
{
    return N * 100 + v;
}
template <class U> HD int kind()
{
    return 1;
}
template <int N> HD int kind()
{
    return 2;
}
HD int two(int a, int b)
{
    return a * 10 + b;
}
HD int two(int a)
{
    return -a;
}
struct Late {
    HD int get() { return item<3>(4) + Inner(5).v; } // both names are declared below
    template <int N> HD int item(int v) { return N * v; }
    struct Inner {
        int v;
        HD Inner(int v) : v(v) {}
    };
};

HD void run(const char *where)
{
    int a = 3, b = 4;
    printf("%s:", where);
    {
        T(a);
        printf(" declared %d", a.v);
    }
    {
        T(a)->v++;
        T(a, b);
        (T(a));
        T(b) << 1;
    }
    {
        T(c) = 7;
        T(*p) = &c;
        T(d)[2] = {8};
        printf(" %d %d\n", p->v, d[1].v);
    }
    {
        T object((int(a))), braces{int(b)}, plain{};
        printf(" %d\n", object.v + braces.v + plain.v);
    }
    {
        int(x), (y) = 5;
        x = int(2.5) + int();
        printf("%d %d", x, y);
    }
    {
        int T = 6;
        T *a;
        T *= a;
        printf(" %d\n", (T)-a);
    }
    printf("%d %d", two(f<1>(2)), f<2>(a) > 3);
    {
        int f = 0;
        printf(" %d %d\n", f<1>(2), two(f<a, b>(2)));
    }
    printf("%d %d %d\n", kind<int()>(), kind<int(1)>(), kind<int{}>());
    typedef short S;
    printf("%d %d %d %d\n", (S) + a, (a) + b, (int)sizeof(S) * a, (int)sizeof(a) * b);
    printf("%d %d %d\n", (int)sizeof(S(a)), (S)(a) * (b), (S) * &a);
    if (int *p = &a)
        *p += 1;
    if (S(a) == b)
        printf("equal ");
    for (S(i) = 0; S(i) < 2; i++)
        printf("%d ", i);
    printf("%d\n", Late().get());
}

__global__ void kernel()
{
    run("device");
}

int main()
{
    run("host");
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
