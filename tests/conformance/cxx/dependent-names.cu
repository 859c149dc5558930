// Dependent names: typename, the template keyword, dependent bases, two-phase lookup and static polymorphism.
#include <cstdio>
#define HD __host__ __device__

HD int origin()
{
    return 1;
}
HD int pick(double)
{
    return 10;
}
template <class T> struct Base {
    typedef T value_type;
    T stored;
    HD int origin() const { return 2; }
    template <int N> HD T times() const { return stored * N; }
    template <class U> struct Rebind {
        using type = Base<U>;
    };
    template <int N> HD static int constant() { return N + sizeof(T); }
};

template <class T> struct Derived : Base<T> {
    using typename Base<T>::value_type;
    using Base<T>::stored;
    HD explicit Derived(value_type v) { stored = v; }
    HD int unqualified() const { return origin(); } // the global one: a dependent base is not searched
    HD int qualified() const { return this->origin() * 10 + Base<T>::origin(); }
    HD Derived doubled() const { return Derived(this->template times<2>()); }
};

template <class T> HD int early(T v)
{
    return pick(v) + late(v, v);
}
HD int pick(int)
{
    return 20;
} // declared too late for early()
struct Number {
    HD operator int() const { return 0; }
};
template <class T> HD int later(T v)
{
    return pick(+v);
}
namespace other
{
struct Tag {
    HD operator int() const { return 0; }
};
HD int late(Tag, Tag)
{
    return 300;
}
} // namespace other

struct HasType {
    typedef int item;
};
struct HasValue {
    static const int item = 6;
};
template <class T> HD int as_type(int x)
{
    typename T::item *p = &x;
    return *p;
}
template <class T> HD int as_value(int p)
{
    return T::item * p;
}
template <class B> HD double rebound(const B &b)
{
    typename B::template Rebind<double>::type wide = {b.template times<3>() + 0.5};
    return wide.stored + B::template constant<100>();
}

template <class Self> struct Shape {
    HD int twice() const { return 2 * static_cast<const Self *>(this)->area(); }
};
struct Square : Shape<Square> {
    int side = 5;
    HD int area() const { return side * side; }
};

HD void run(const char *where)
{
    Derived<short> d(7);
    printf("%s: %d %d %d\n", where, d.unqualified(), d.qualified(), d.doubled().stored);
    printf("lookup %d %d\n", early(other::Tag()), later(Number()));
    printf("%d %d %.1f %d\n", as_type<HasType>(4), as_value<HasValue>(4), rebound(d), Square().twice());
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
