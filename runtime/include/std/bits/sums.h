// The part of <numeric> that <random> brings along. Kernels often have the names of the rest.
#pragma once
#include <bits/iterator_base.h>
#include <bits/operators.h>

namespace std
{
inline namespace __simt
{

template <class Out, class T> constexpr void iota(Out first, Out last, T value)
{
    for (; first != last; ++first, ++value)
        *first = value;
}
template <class In, class T, class Add = plus<>> constexpr T accumulate(In first, In last, T sum, Add add = Add())
{
    for (; first != last; ++first)
        sum = add(sum, *first);
    return sum;
}
template <class A, class B, class T, class Add = plus<>, class Multiply = multiplies<>>
constexpr T inner_product(A first, A last, B other, T sum, Add add = Add(), Multiply multiply = Multiply())
{
    for (; first != last; ++first, ++other)
        sum = add(sum, multiply(*first, *other));
    return sum;
}
template <class In, class Out, class Subtract = minus<>>
constexpr Out adjacent_difference(In first, In last, Out out, Subtract subtract = Subtract())
{
    if (first == last)
        return out;
    __value_of<In> previous = *first;
    *out = previous;
    while (++first != last) {
        __value_of<In> current = *first;
        *++out = subtract(current, previous);
        previous = current;
    }
    return ++out;
}
template <class In, class Out, class Add = plus<>>
constexpr Out partial_sum(In first, In last, Out out, Add add = Add())
{
    if (first == last)
        return out;
    __value_of<In> sum = *first;
    for (*out = sum; ++first != last; *++out = sum)
        sum = add(sum, *first);
    return ++out;
}

}
}
