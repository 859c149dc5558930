// Templates as kernel libraries use them: traits, tags, packs, CRTP, expression templates and dispatch.
#include <cstdio>
#include <type_traits>
#include <utility>
#define BOTH __host__ __device__

template <class T, int N> struct alignas(sizeof(T) * N) Packed {
    T values[N];
    static constexpr int size = N;
    BOTH T &operator[](int i) { return values[i]; }
    BOTH const T &operator[](int i) const { return values[i]; }
    template <class U> BOTH explicit operator Packed<U, N>() const
    {
        Packed<U, N> result;
        for (int i = 0; i < N; i++)
            result[i] = static_cast<U>(values[i]);
        return result;
    }
    friend BOTH Packed operator-(Packed packed)
    {
        for (T &value : packed.values)
            value = -value;
        return packed;
    }
};

template <class Derived> struct Expression {
    BOTH float at(int i) const { return static_cast<const Derived &>(*this).evaluate(i); }
};
struct Ramp : Expression<Ramp> {
    BOTH float evaluate(int i) const { return i; }
};
template <class L, class R> struct Sum : Expression<Sum<L, R>> {
    L left;
    R right;
    BOTH Sum(L left, R right) : left(left), right(right) {}
    BOTH float evaluate(int i) const { return left.at(i) + right.at(i + 1); }
};
template <class L, class R> BOTH Sum<L, R> operator+(const Expression<L> &left, const Expression<R> &right)
{
    return {static_cast<const L &>(left), static_cast<const R &>(right)};
}

template <class... Ts> struct Tuple {
};
template <class T, class... Ts> struct Tuple<T, Ts...> : Tuple<Ts...> {
    T head;
    BOTH Tuple(T head, Ts... tail) : Tuple<Ts...>(tail...), head(head) {}
};
template <class... Ts> Tuple(Ts...) -> Tuple<Ts...>;
template <int I, class T, class... Ts> BOTH decltype(auto) get(Tuple<T, Ts...> &tuple)
{
    if constexpr (I == 0)
        return (tuple.head);
    else
        return get<I - 1>(static_cast<Tuple<Ts...> &>(tuple));
}

template <class T, class = void> struct Width : std::integral_constant<int, 1> {
};
template <class T> struct Width<T, std::void_t<decltype(T::size)>> : std::integral_constant<int, T::size> {
};
template <class T, int N, int M> struct Width<T[N][M]> : std::integral_constant<int, N * M>{};
template <class T> constexpr int width = Width<T>::value;

template <class F, int... Is> BOTH void unrolled(F &&body, std::integer_sequence<int, Is...>)
{
    (body(std::integral_constant<int, Is>{}), ...);
}
template <int N> struct Halve {
    template <template <class> class Op, class T> static BOTH T reduce(const T *values)
    {
        return Op<T>()(Halve<N / 2>::template reduce<Op>(values),
                       Halve<N - N / 2>::template reduce<Op>(values + N / 2));
    }
};
template <> struct Halve<1> {
    template <template <class> class, class T> static BOTH T reduce(const T *values) { return *values; }
};
template <class T> struct Larger {
    BOTH T operator()(T a, T b) const { return a < b ? b : a; }
};

template <class T> BOTH std::enable_if_t<std::is_integral<T>::value, const char *> kind(T)
{
    return "integer";
}
template <class T, typename std::enable_if<std::is_floating_point<T>::value, int>::type = 0> BOTH const char *kind(T)
{
    return "real";
}
template <class T> BOTH const char *kind(T *)
{
    return "pointer";
}
template <class T> BOTH const char *kind(const T *)
{
    return "constant";
}
BOTH int negate(int x)
{
    return -x;
}
template <int (*F)(int), auto Bias> BOTH auto apply(int x) -> decltype(F(x) + Bias)
{
    return F(x) + Bias;
}

template <class T> struct Outer {
    template <class U> struct Inner;
    template <class U> BOTH int mix(U) const;
};
template <class T> template <class U> struct Outer<T>::Inner {
    enum { bytes = sizeof(T) + sizeof(U) };
};
template <class T> template <class U> BOTH int Outer<T>::mix(U) const
{
    return Inner<U>::bytes;
}
template <> template <> BOTH int Outer<char>::mix(char) const
{
    return -1;
}

template <bool Verbose, class... Arguments> __global__ void kernel(Arguments... arguments)
{
    Packed<float, 4> reals = {{1.5f, -2.5f, 7, 3}};
    auto wholes = static_cast<Packed<short, 4>>(-reals);
    printf("%d %d %g\n", wholes[1], (int)alignof(decltype(wholes)), (Ramp() + Ramp() + Ramp()).at(2));
    Tuple tuple(arguments...);
    get<1>(tuple) *= 2;
    printf("%d %g %c %d\n", get<0>(tuple), get<1>(tuple), get<2>(tuple), (int)sizeof...(Arguments));
    printf("%d %d %d %g\n", width<int>, width<decltype(reals)>, width<int[2][3]>,
           Halve<4>::reduce<Larger>(reals.values));
    unrolled([&](auto i) { printf("%d ", width<Packed<char, 1 << decltype(i)::value>> + wholes[i]); },
             std::make_integer_sequence<int, 3>());
    printf("%s %s %s %s %ld\n", kind('c'), kind(1.0), kind(&wholes), kind("text"), apply<negate, 5L>(2));
    printf("%d %d %d\n", Outer<int>().mix(1.0), Outer<char>().mix('c'), Verbose);
}

template <class F> void dispatch(bool flag, F launch)
{
    flag ? launch(std::true_type()) : launch(std::false_type());
}

int main(int count, char **)
{
    dispatch(count == 1, [&](auto flag) { kernel<flag.value><<<1, 1>>>(count, 1.25, 'x'); });
    return cudaDeviceSynchronize();
}
