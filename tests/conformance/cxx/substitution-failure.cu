// Overloads that enable_if tells apart, and angle brackets next to comparisons.
#include <array>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>
#include <utility>
template <int N, typename std::enable_if<(N > 1), int>::type = 0> int f()
{
    return N;
}
template <int N, std::enable_if_t<N <= 1, int> = 0> int f()
{
    return 1;
}
template <class T> std::enable_if_t<std::is_integral<T>::value, int> g(T);
template <class T> std::enable_if_t<!std::is_integral<T>::value, int> g(T);
template <class U> std::enable_if_t<std::is_integral<U>::value, int> g(U)
{
    return 1;
}
template <class U> std::enable_if_t<!std::is_integral<U>::value, int> g(U)
{
    return 2;
}
template <int A, int B> struct Max {
    static constexpr int v = A < B ? B : A;
    static const bool w = A > B, z = A < B;
};
template <int N> struct Log {
    enum { v = 1 + Log<(N >> 1)>::v };
};
template <> struct Log<1> {
    enum { v = 0 };
};
template <class T, int N = 16 / sizeof(T)> struct alignas(sizeof(T) * N) Pack {
    T v[N];
};
constexpr auto table = [] {
    std::array<int, 5> a{};
    for (int i = 0; i < 5; i++)
        a[i] = i * i;
    return a;
}();
struct Cfg {
    int a, b;
    constexpr int s() const { return a + b; }
};
constexpr Cfg cfg{1, 2};
template <const Cfg &C> int use()
{
    return C.s();
}
template <class T> struct Base {
    T v = 1;
    using type = T;
    template <int K> T get() { return K; }
};
template <class T> struct Dv : Base<T> {
    using typename Base<T>::type;
    using Base<T>::v;
    type f() { return v + this->template get<2>() + Base<T>::template get<3>(); }
};
template <bool C, class T = void> using When = typename std::enable_if<C, T>::type;
template <class T, When<sizeof(T) == 4> * = nullptr> int z(T)
{
    return 4;
}
template <class T, When<sizeof(T) != 4> * = nullptr> int z(T)
{
    return 0;
}
template <class F> struct traits;
template <class R, class C, class... A> struct traits<R (C::*)(A...) const> {
    static const int n = sizeof...(A);
};
template <class R, class... A> struct traits<R (*)(A...)> {
    static const int n = -(int)sizeof...(A);
};
template <class T> decltype(auto) first(T &c)
{
    return c[0];
}
template <class A, class B> auto add(A a, B b) -> decltype(a + b)
{
    return a + b;
}
int add(...)
{
    return -1;
}
template <size_t... I> constexpr size_t tot(std::index_sequence<I...>)
{
    return (I + ...);
}
template <class... T> struct Tup;
template <> struct Tup<> {
};
template <class H, class... T> struct Tup<H, T...> : Tup<T...> {
    H h;
    Tup(H h, T... t) : Tup<T...>(t...), h(h) {}
};
template <class T> struct AF : std::false_type {
};
template <class T> int k()
{
    if constexpr (std::is_same_v<T, int>)
        return 1;
    else if constexpr (sizeof(T) == 8)
        return 2;
    else
        static_assert(AF<T>::value, "x");
}
template <class T> void lam()
{
    auto l = [](T x) { return x; };
    struct L {
        T v;
        T g() { return v; }
    };
    printf("%d\n", (int)l(L{3}.g()));
}
template <class T> struct Refused {
    static_assert(sizeof(T) == 0);
};
template <class T, class = std::enable_if_t<sizeof(T) == 0>, class = typename Refused<T>::type> char guarded(T);
long guarded(...);
static_assert(sizeof guarded(1) == sizeof(long), "substitution stops at its first failure");
int main()
{
    printf("%d %d %d %d %d %zu\n", f<4>(), g(1), g(1.0), Max<1, 2>::v, Log<64>::v, alignof(Pack<short>));
    int a[table[3]];
    printf("%zu %d %d %d %d\n", sizeof a, use<cfg>(), Dv<int>().f(), z(1), z('a'));
    auto l = [](int, int) {};
    printf("%d %d\n", traits<decltype(&decltype(l)::operator())>::n, traits<int (*)(int)>::n);
    first(a) = 5;
    printf("%d %f %d %zu\n", a[0], add(1, 2.5), add(cfg, cfg), tot(std::make_index_sequence<5>()));
    Tup<int, char> t(1, 'a');
    printf("%d %d %d\n", t.h, k<int>(), k<long>());
    lam<char>();
    lam<long>();
}
