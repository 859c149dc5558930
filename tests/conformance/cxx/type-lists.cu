// Packs, folds, template parameters of every kind, and loops that unroll at compile time.
#include <cstdio>
#include <tuple>
#include <type_traits>
#include <utility>
template <class...> struct list {
};
template <class L> struct length;
template <class... T> struct length<list<T...>> : std::integral_constant<int, sizeof...(T)> {
};
template <class A, class B> struct cat;
template <class... A, class... B> struct cat<list<A...>, list<B...>> {
    using type = list<A..., B...>;
};
template <template <class> class F, class L> struct map;
template <template <class> class F, class... T> struct map<F, list<T...>> {
    using type = list<F<T>...>;
};
template <class T> using ptr = T *;
template <int N, class L> struct at;
template <int N, class H, class... T> struct at<N, list<H, T...>> : at<N - 1, list<T...>> {
};
template <class H, class... T> struct at<0, list<H, T...>> {
    using type = H;
};
template <class T, class = void> struct has_size : std::false_type {
};
template <class T> struct has_size<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {
};
template <class T> struct has_x {
    template <class U> static char t(decltype(&U::x));
    template <class U> static long t(...);
    enum { value = sizeof(t<T>(0)) == 1 };
};
struct S {
    int size() const { return 1; }
    int x;
};
template <class F, class T, size_t... I> auto app(F f, T &&t, std::index_sequence<I...>)
{
    return f(std::get<I>(std::forward<T>(t))...);
}
template <class... A> constexpr int sum(A... a)
{
    return (0 + ... + a);
}
template <class... A> void pr(A &&...a)
{
    ((printf("%d ", (int)a)), ...);
    int d[] = {0, (printf("[%d]", (int)a), 0)...};
    (void)d;
    puts("");
}
template <auto V> struct K {
    static constexpr auto v = V;
};
template <class T> constexpr T pi = T(3.14159);
template <class T> constexpr bool is_p = false;
template <class T> constexpr bool is_p<T *> = true;
template <int B, int E, class F> void sfor(F &&f)
{
    if constexpr (B < E) {
        f(std::integral_constant<int, B>{});
        sfor<B + 1, E>(f);
    }
}
template <int N> int sq()
{
    return N * N;
}
int main()
{
    using L = cat<list<int, char>, list<double>>::type;
    printf("%d %d\n", length<L>::value, (int)sizeof(at<2, L>::type));
    static_assert(std::is_same<map<ptr, L>::type, list<int *, char *, double *>>::value, "");
    printf("%d %d %d %d\n", has_size<S>::value, has_size<int>::value, has_x<S>::value, has_x<int>::value);
    printf("%d\n", app([](auto... a) { return sum(a...); }, std::make_tuple(1, 2, 3), std::make_index_sequence<3>{}));
    pr();
    pr(1, 2.5, 'a');
    printf("%d %c %f %d %d\n", K<5>::v, K<'x'>::v, pi<float>, is_p<int *>, is_p<int>);
    int t = 0;
    sfor<0, 4>([&](auto i) {
        constexpr int k = i;
        t += sq<k>() + sq<decltype(i)::value>() + sq<i>() + sq<i.value>() + sq<i()>();
        sfor<0, 2>([&](auto j) { t += sq<decltype(i)::value + j>() + i; });
    });
    printf("%d\n", t);
}
