// Types do not record noexcept, so a specialisation that asks for it is warned of.
#include <cstdio>

template <class F> struct Arity;
template <class R, class... A> struct Arity<R (*)(A...) noexcept> { enum { value = sizeof...(A) }; };
template <class R, class... A> struct Arity<R (*)(A...)> { enum { value = sizeof...(A) }; };

template <class F> struct IsQuiet { enum { value = false }; };
template <class R> struct IsQuiet<R (*)() noexcept> { enum { value = true }; };

int main() { printf("%d %d\n", Arity<void (*)(int, int)>::value, IsQuiet<void (*)() noexcept>::value); }
