// Parameter packs: recursion, folds in both directions, expansion patterns, index sequences and variadic kernels.
#include <cstdio>
#include <utility>
#define HD __host__ __device__

HD void print()
{
    printf("\n");
}
HD void one(int v)
{
    printf(" %d", v);
}
HD void one(double v)
{
    printf(" %.2f", v);
}
HD void one(const char *v)
{
    printf(" %s", v);
}
template <class First, class... Rest> HD void print(First first, Rest... rest)
{
    one(first);
    print(rest...);
}

template <class... T> HD int left(T... v)
{
    return (... - v);
}
template <class... T> HD int right(T... v)
{
    return (v - ...);
}
template <class... T> HD auto seeded(T... v)
{
    return (100 + ... + v);
}
template <class... T> HD bool all(T... v)
{
    return (v && ...);
}
template <class... T> HD void bump(T &...v)
{
    int n = 0;
    ((v += ++n), ...);
}
template <class... T> HD void patterns(T... v)
{
    print(int(sizeof...(T)), int(sizeof(T))..., (v * seeded(v...))...);
}
template <int... N> struct Shape {
    static constexpr int rank = sizeof...(N), size = (N * ... * 1);
};
template <int... N> HD int digits()
{
    int list[] = {N * 2 ..., 0}, r = 0;
    for (int v : list)
        r = r * 10 + v;
    return r;
}
template <size_t... I> HD void reversed(const int *v, std::index_sequence<I...>)
{
    print(v[sizeof...(I) - 1 - I]...);
}

template <class... T> struct Tuple {
};
template <class H, class... T> struct Tuple<H, T...> {
    H head;
    Tuple<T...> tail;
};
template <int I, class H, class... T> HD auto &get(Tuple<H, T...> &t)
{
    if constexpr (I == 0)
        return t.head;
    else
        return get<I - 1>(t.tail);
}

HD void run(const char *where)
{
    print(where, left(10, 3, 2), right(10, 3, 2), seeded(), seeded(1, 0.5), all(), all(1, 0));
    int a = 10, v[] = {1, 2, 3, 4};
    double b = 0.5;
    bump(a, b, v[0]);
    print(a, b, Shape<2, 3, 4>::rank, Shape<2, 3, 4>::size, Shape<>::size, digits<1, 2, 4>());
    patterns(short(2), 0.25);
    reversed(v, std::make_index_sequence<4>());
    Tuple<int, double, const char *> t = {1, {2.5, {"three", {}}}};
    get<1>(t) *= 2;
    print(get<0>(t), get<1>(t), get<2>(t));
}

template <class... T> __global__ void echo(T... v)
{
    print(v...);
}
__global__ void report()
{
    run("device");
}
template <class... P, class... A> void launch(void (*kernel)(P...), A &&...args)
{
    kernel<<<1, 1>>>(std::forward<A>(args)...);
    cudaDeviceSynchronize();
}

int main()
{
    run("host");
    launch(report);
    launch(echo<int, double>, 2.75, 3);
    echo<<<1, 1>>>(1, 2.5f, 'a');
    return cudaDeviceSynchronize();
}
