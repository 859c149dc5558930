// Full and partial specialisation of classes, functions, members, variables and kernels; explicit instantiation.
#include <cstdio>
#define HD __host__ __device__

template <class A, class B> struct Match {
    enum { id = 0 };
};
template <class A> struct Match<A, A> {
    enum { id = 1 };
};
template <class A, class B> struct Match<A *, B> {
    enum { id = 2 };
};
template <class A> struct Match<A *, A *> {
    enum { id = 3 };
};
template <> struct Match<int, int> {
    enum { id = 4 };
};
template <class A, int N> struct Match<A[N], void> {
    enum { id = 100 + N };
};
typedef int Integer;

template <int N> struct Fibonacci {
    static const int value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value;
};
template <> struct Fibonacci<1> {
    static const int value = 1;
};
template <> struct Fibonacci<0> {
    static const int value = 0;
};

template <class T> HD T halve(T v)
{
    return v / 2;
}
template <> HD int halve<int>(int v)
{
    return (v + 1) / 2;
}
template <> HD unsigned halve(unsigned v)
{
    return v >> 2;
}

template <class T> struct Cell {
    T v;
    HD int kind() const { return 1; }
    HD int never_used() const { return v.no_such_member; } // not instantiated, so not an error
};
template <> HD int Cell<float>::kind() const
{
    return 2;
}
template <class T> constexpr int lanes = 16 / sizeof(T);
template <> constexpr int lanes<char> = 4;

HD void run(const char *where)
{
    printf("%s: %d %d %d %d %d %d %d\n", where, Match<int, char>::id, Match<char, char>::id, Match<int *, char *>::id,
           Match<int *, Integer *>::id, Match<Integer, signed>::id, Match<float[7], void>::id,
           Match<const int, int>::id);
    printf("%d %.1f %d %u %ld\n", Fibonacci<30>::value, halve(9.0), halve(9), halve(9u), halve(9L));
    printf("%d %d %d %d\n", Cell<int>().kind(), Cell<float>().kind(), lanes<short>, lanes<char>);
}

template <class T> __global__ void kernel(T v)
{
    printf("general %d\n", (int)v);
}
template <> __global__ void kernel<bool>(bool)
{
    run("device");
}
template __global__ void kernel<short>(short);

int main()
{
    run("host");
    kernel<<<1, 1>>>(true);
    cudaDeviceSynchronize();
    kernel<short><<<1, 1>>>(12.5);
    return cudaDeviceSynchronize();
}
