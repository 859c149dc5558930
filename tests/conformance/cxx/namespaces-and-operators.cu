// Qualified definitions, friends, inherited constructors, operators, and addresses as template arguments.
#include <cstdio>
namespace a
{
inline namespace v1
{
struct X {
    int v;
};
int f(X)
{
    return 1;
}
template <class T> int g(T)
{
    return 0;
}
} // namespace v1
namespace b::c
{
int k = 3;
enum class E { P, Q };
} // namespace b::c
template <> int g<int>(int)
{
    return 9;
}
struct Y;
} // namespace a
namespace ab = a::b::c;
struct a::Y {
    static int s;
    int m();

  private:
    int p = 4;
    friend int peek(Y);
    friend struct Z;
};
int a::Y::s = ab::k;
int a::Y::m()
{
    return s + p;
}
int a::peek(Y y)
{
    return y.p;
}
struct Base {
    Base(int a, int b = 2) : s(a + b) {}
    virtual ~Base() = default;
    virtual int f() const { return s; }
    int g(int) { return 1; }

  protected:
    int s;
};
struct Der final : Base {
    using Base::Base;
    using Base::g;
    int g(double) { return 2; }
    int f() const override { return Base::f() * 2; }
};
struct R {
    int f() & { return 1; }
    int f() && { return 2; }
    explicit operator bool() const { return true; }
    template <class T> operator T *() const { return nullptr; }
    R &operator++() { return *this; }
    R operator++(int) { return *this; }
    int operator()(int a, int b = 1) { return a + b; }
    R *operator->() { return this; }
    static void *operator new(size_t n)
    {
        puts("new");
        return malloc(n);
    }
    static void operator delete(void *p)
    {
        puts("del");
        free(p);
    }
};
constexpr long double operator"" _k(long double x)
{
    return x * 1000;
}
constexpr unsigned long long operator""_KB(unsigned long long x)
{
    return x << 10;
}
template <class T> int o(T)
{
    return 1;
}
template <class T> int o(T *)
{
    return 2;
}
template <class T> int o(const T *)
{
    return 3;
}
int o(int)
{
    return 4;
}
template <class T, int N> int len(T (&)[N])
{
    return N;
}
template <int (*F)(int)> int call()
{
    return F(1);
}
int id(int x)
{
    return x;
}
template <class C, int C::*M> int mem(C c)
{
    return c.*M;
}
template <const char *S> void ps()
{
    puts(S);
}
static const char nm[] = "nm";
int main()
{
    printf("%d %d %d %d\n", f(a::X{}), a::g(1), a::Y().m(), peek(a::Y()));
    Der d(1);
    Base &b = d;
    printf("%d %d %d\n", b.f(), d.g(1), d.g(1.0));
    R r;
    int *p = r;
    printf("%d %d %d %d %d\n", r.f(), R().f(), !r, p == 0, r++(1));
    delete new R;
    printf("%Lf %llu\n", 1.5_k, 2_KB);
    int x[4];
    const int *c = x;
    printf("%d%d%d%d%d\n", o(1.0), o(x), o(c), o(1), len(x));
    int (Base::*pm)() const = &Base::f;
    printf("%d %d %d\n", (b.*pm)(), call<id>(), mem<a::X, &a::X::v>({8}));
    ps<nm>();
}
