// Constexpr functions and objects evaluated at compile time: array bounds, template arguments, labels and tables.
#include <cstdio>
#define HD __host__ __device__

HD constexpr int factorial(int n)
{
    return n < 2 ? 1 : n * factorial(n - 1);
}
HD constexpr unsigned next_power(unsigned n)
{
    unsigned p = 1;
    while (p < n)
        p <<= 1;
    return p;
}
template <class T> HD constexpr T ceil_div(T a, T b)
{
    return (a + b - 1) / b;
}
HD constexpr unsigned hash(const char *s)
{
    unsigned h = 2166136261u;
    for (; *s; ++s)
        h = (h ^ *s) * 16777619u;
    return h;
}
HD constexpr double root(double x)
{
    double r = x;
    for (int i = 0; i < 20; i++)
        r = (r + x / r) / 2;
    return r;
}
HD constexpr void order(int &a, int &b)
{
    if (a > b) {
        int t = a;
        a = b;
        b = t;
    }
}
HD constexpr int median(int a, int b, int c)
{
    order(a, b);
    order(b, c);
    order(a, b);
    return b;
}

struct Extent {
    int w, h;
    HD constexpr Extent(int w, int h) : w(w), h(h) {}
    HD constexpr int area() const { return w * h; }
    HD constexpr Extent operator+(int pad) const { return Extent(w + pad, h + pad); }
};
template <int N> struct Squares {
    int v[N];
    HD constexpr Squares() : v()
    {
        for (int i = 0; i < N; i++)
            v[i] = i * i;
    }
};
template <long long N> struct Constant {
    static constexpr long long value = N;
};
constexpr Extent tile(3, 2);
constexpr int primes[] = {2, 3, 5, 7};
__constant__ Squares<8> squares = Squares<8>();
static_assert(factorial(5) == 120 && (tile + 2).area() == 20, "evaluated by the compiler");
static_assert(Squares<6>().v[5] == 25);

HD void run(const char *where, int n)
{
    char a[factorial(4)], b[next_power(33)], c[ceil_div(10, 4)][primes[2]], d[int(root(200))];
    printf("%s: %d %d %d %d\n", where, (int)sizeof a, (int)sizeof b, (int)sizeof c, (int)sizeof d);
    printf("%lld %lld %lld\n", Constant<hash("kernel")>::value, Constant<median(9, 2, 5)>::value,
           Constant<ceil_div(1LL << 40, 3LL)>::value);
    printf("at run time %d %u %d\n", factorial(n), next_power(n), Extent(n, 2).area());
    switch (hash(n > 5 ? "big" : "small")) {
    case hash("big"): printf("big\n"); break;
    case hash("small"): printf("small\n"); break;
    }
}

__global__ void kernel(int n)
{
    __shared__ int padded[(tile + 2).area()];
    run("device", n);
    printf("%d %d\n", (int)sizeof padded, squares.v[n]);
}

int main()
{
    run("host", 5);
    kernel<<<1, 1>>>(7);
    return cudaDeviceSynchronize();
}
