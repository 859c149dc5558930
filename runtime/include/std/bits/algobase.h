// The basic algorithms, which nearly every header of the library brings along.
#pragma once
#include <bits/iterator_base.h>

namespace std
{
inline namespace __simt
{

// The comparisons that an algorithm uses when it is given none.
struct __less {
    template <class A, class B> constexpr bool operator()(A &&a, B &&b) const { return a < b; }
};
struct __equal {
    template <class A, class B> constexpr bool operator()(A &&a, B &&b) const { return a == b; }
};

template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> constexpr const T &min(const T &a, const T &b, Less less) { return less(b, a) ? b : a; }
template <class T, class Less> constexpr const T &max(const T &a, const T &b, Less less) { return less(a, b) ? b : a; }

template <class A, class B> constexpr void iter_swap(A a, B b) { swap(*a, *b); }
template <class A, class B> constexpr B swap_ranges(A first, A last, B other)
{
    for (; first != last; ++first, ++other)
        std::iter_swap(first, other);
    return other;
}
template <class In, class Out> constexpr Out copy(In first, In last, Out out)
{
    for (; first != last; ++first, ++out)
        *out = *first;
    return out;
}
template <class In, class Out> constexpr Out copy_backward(In first, In last, Out out)
{
    while (first != last)
        *--out = *--last;
    return out;
}
template <class In, class Out> constexpr Out move(In first, In last, Out out)
{
    for (; first != last; ++first, ++out)
        *out = std::move(*first);
    return out;
}
template <class In, class Out> constexpr Out move_backward(In first, In last, Out out)
{
    while (first != last)
        *--out = std::move(*--last);
    return out;
}
template <class Out, class T> constexpr void fill(Out first, Out last, const T &value)
{
    for (; first != last; ++first)
        *first = value;
}
template <class Out, class Count, class T> constexpr Out fill_n(Out out, Count count, const T &value)
{
    for (long left = count; left > 0; left--, ++out)
        *out = value;
    return out;
}

// The fourth argument of mismatch and equal is a comparison, or the end of the second range.
template <class A, class B, class Equal>
constexpr pair<A, B> mismatch(A first, A last, B other, B other_last, Equal equal)
{
    while (first != last && other != other_last && equal(*first, *other))
        ++first, ++other;
    return pair<A, B>(first, other);
}
template <class A, class B, class Equal = __equal>
constexpr pair<A, B> mismatch(A first, A last, B other, Equal equal = Equal())
{
    if constexpr (__is_same(B, Equal)) {
        return std::mismatch(first, last, other, equal, __equal());
    } else {
        while (first != last && equal(*first, *other))
            ++first, ++other;
        return pair<A, B>(first, other);
    }
}
template <class A, class B> constexpr bool equal(A first, A last, B other)
{
    return std::mismatch(first, last, other).first == last;
}
template <class A, class B, class Equal> constexpr bool equal(A first, A last, B other, Equal equal)
{
    if constexpr (__is_same(B, Equal))
        return std::distance(first, last) == std::distance(other, equal) && std::equal(first, last, other);
    else
        return std::mismatch(first, last, other, equal).first == last;
}
template <class A, class B, class Equal> constexpr bool equal(A first, A last, B other, B other_last, Equal equal)
{
    return std::distance(first, last) == std::distance(other, other_last) && std::equal(first, last, other, equal);
}
template <class A, class B, class Less = __less>
constexpr bool lexicographical_compare(A first, A last, B other, B other_last, Less less = Less())
{
    for (; first != last && other != other_last; ++first, ++other) {
        if (less(*first, *other))
            return true;
        if (less(*other, *first))
            return false;
    }
    return other != other_last;
}

template <class It, class Test> constexpr It partition_point(It first, It last, Test test)
{
    for (ptrdiff_t count = std::distance(first, last); count > 0;) {
        It middle = std::next(first, count / 2);
        if (test(*middle)) {
            first = ++middle;
            count -= count / 2 + 1;
        } else {
            count /= 2;
        }
    }
    return first;
}
template <class It, class T, class Less = __less>
constexpr It lower_bound(It first, It last, const T &value, Less less = Less())
{
    return std::partition_point(first, last, [&](decltype(*first) item) { return less(item, value); });
}

}
}
