// Member templates, out-of-class definitions, nested classes, friends and class template argument deduction.
#include <cstdio>
#define HD __host__ __device__

template <class T, int N> class Vec
{
  public:
    struct Range {
        T low, high;
    };
    HD explicit Vec(T first);
    template <class U> HD Vec(const Vec<U, N> &other) : converted(true)
    {
        for (int i = 0; i < N; i++)
            v[i] = static_cast<T>(other.v[i]);
    }
    template <int I> HD T get() const
    {
        static_assert(I < N, "in range");
        return v[I];
    }
    template <int M> HD Vec<T, N + M> join(const Vec<T, M> &tail) const;
    HD Range range() const;
    HD bool was_converted() const { return converted; } // uses a member declared further down
    friend HD T dot(const Vec &a, const Vec &b)
    {
        T s = T();
        for (int i = 0; i < N; i++)
            s += a.v[i] * b.v[i];
        return s;
    }

  private:
    template <class, int> friend class Vec;
    T v[N];
    bool converted = false;
};

template <class T, int N> HD Vec<T, N>::Vec(T first)
{
    for (int i = 0; i < N; i++)
        v[i] = first + i;
}
template <class T, int N> HD typename Vec<T, N>::Range Vec<T, N>::range() const
{
    return {v[0], v[N - 1]};
}
template <class U, int K> template <int M> HD Vec<U, K + M> Vec<U, K>::join(const Vec<U, M> &tail) const
{
    Vec<U, K + M> r(0);
    for (int i = 0; i < K + M; i++)
        r.v[i] = i < K ? v[i] : tail.v[i - K];
    return r;
}

struct Anything {
    template <class T> HD operator T() const { return T(sizeof(T)); }
};
template <class T> struct Holder {
    T value;
    HD Holder(T v) : value(v) {}
};

HD void run(const char *where)
{
    Vec<float, 3> f(1.5f);
    Vec<int, 3> i = f;
    Vec<float, 3> copy = f; // the implicit copy constructor, not the template
    printf("%s: %d %.1f %d %d\n", where, i.get<2>(), copy.get<2>(), i.was_converted(), copy.was_converted());
    auto joined = i.join(Vec<int, 2>(40));
    printf("%d %d %d\n", joined.get<3>(), joined.range().low, joined.range().high);
    printf("%d %.2f\n", dot(i, i), dot(f, copy));
    short s = Anything();
    double d = Anything();
    Holder h(2.5f);
    printf("%d %.1f %.1f %d\n", s, d, h.value, (int)sizeof h);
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
