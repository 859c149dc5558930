// A template's definition finds its declaration, though it renames or respells what deduction cannot see into.
#include <cstdio>
#include <type_traits>
using std::enable_if_t;
using std::is_integral_v;

template <class A, class B> auto product(A a, B b) -> decltype(a * b);
int early()
{
    return product(2, 3);
}
template <class X, class Y> auto product(X x, Y y) -> decltype(x * y)
{
    return x * y;
}

template <class T> struct Parser {
    using Result = T;
    template <class U> enable_if_t<is_integral_v<U>, Result> read(U);
    template <class U> enable_if_t<!is_integral_v<U>, Result> read(U);
};
template <class T> template <class U> enable_if_t<is_integral_v<U>, T> Parser<T>::read(U)
{
    return 1;
}
template <class T> template <class U> enable_if_t<!is_integral_v<U>, T> Parser<T>::read(U)
{
    return 2;
}

template <class T, class = void> struct Kind {
    static const char *name();
};
template <class T> struct Kind<T, enable_if_t<is_integral_v<T>>> {
    static const char *name();
};
template <class T> struct Kind<T, enable_if_t<std::is_pointer_v<T>>> {
    static const char *name();
};
template <class T> const char *Kind<T, enable_if_t<std::is_pointer_v<T>>>::name()
{
    return "pointer";
}
template <class T> const char *Kind<T, enable_if_t<is_integral_v<T>>>::name()
{
    return "integer";
}
template <class T, class Unused> const char *Kind<T, Unused>::name()
{
    return "other";
}

int main()
{
    printf("%d %d %d\n", early(), Parser<int>().read(1), Parser<int>().read(1.0));
    printf("%s %s %s\n", Kind<int>::name(), Kind<int *>::name(), Kind<float>::name());
}
