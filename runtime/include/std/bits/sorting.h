// Sorting, and the algorithms on sorted ranges. Pivots are chosen as libstdc++ chooses them, so ties fall alike.
#pragma once
#include <bits/heap.h>
#include <vector>

namespace std
{
inline namespace __simt
{

template <class It, class T, class Less = __less>
constexpr It upper_bound(It first, It last, const T &value, Less less = Less())
{
    return std::partition_point(first, last, [&](decltype(*first) item) { return !less(value, item); });
}
template <class It, class T, class Less = __less>
constexpr pair<It, It> equal_range(It first, It last, const T &value, Less less = Less())
{
    return pair<It, It>(std::lower_bound(first, last, value, less), std::upper_bound(first, last, value, less));
}
template <class It, class T, class Less = __less>
constexpr bool binary_search(It first, It last, const T &value, Less less = Less())
{
    first = std::lower_bound(first, last, value, less);
    return first != last && !less(value, *first);
}
template <class It, class Less = __less> constexpr It is_sorted_until(It first, It last, Less less = Less())
{
    if (first != last) {
        for (It previous = first; ++first != last && !less(*first, *previous);)
            previous = first;
    }
    return first;
}
template <class It, class Less = __less> constexpr bool is_sorted(It first, It last, Less less = Less())
{
    return std::is_sorted_until(first, last, less) == last;
}

template <class A, class B, class Out, class Less = __less>
constexpr Out merge(A a, A a_last, B b, B b_last, Out out, Less less = Less())
{
    for (; a != a_last && b != b_last; ++out) {
        if (less(*b, *a))
            *out = *b, ++b;
        else
            *out = *a, ++a;
    }
    return std::copy(b, b_last, std::copy(a, a_last, out));
}
template <class It, class Less = __less> void inplace_merge(It first, It middle, It last, Less less = Less())
{
    vector<__value_of<It>> held(std::make_move_iterator(first), std::make_move_iterator(middle));
    for (__value_of<It> *left = held.data(), *end = left + held.size(); left != end; ++first) {
        if (middle != last && less(*middle, *left))
            *first = std::move(*middle), ++middle;
        else
            *first = std::move(*left++);
    }
}

// Walks two sorted ranges, and keeps what is only in the first, in both, or only in the second.
template <class A, class B, class Out, class Less>
constexpr Out __combine(A a, A a_last, B b, B b_last, Out out, Less &less, bool first, bool both, bool second)
{
    while (a != a_last || b != b_last) {
        bool in_a = b == b_last || (a != a_last && !less(*b, *a));
        bool in_b = !in_a || (b != b_last && !less(*a, *b));
        if (in_a && (in_b ? both : first))
            *out = *a, ++out;
        else if (!in_a && second)
            *out = *b, ++out;
        if (in_a)
            ++a;
        if (in_b)
            ++b;
    }
    return out;
}
#define __SIMT_SET_OPERATION(name, ...) \
    template <class A, class B, class Out, class Less = __less> \
    constexpr Out name(A a, A a_last, B b, B b_last, Out out, Less less = Less()) \
    { \
        return std::__combine(a, a_last, b, b_last, out, less, __VA_ARGS__); \
    }
__SIMT_SET_OPERATION(set_union, true, true, true)
__SIMT_SET_OPERATION(set_intersection, false, true, false)
__SIMT_SET_OPERATION(set_difference, true, false, false)
__SIMT_SET_OPERATION(set_symmetric_difference, true, false, true)

template <class A, class B, class Less = __less>
constexpr bool includes(A a, A a_last, B b, B b_last, Less less = Less())
{
    for (; a != a_last && b != b_last && !less(*b, *a); ++a) {
        if (!less(*a, *b))
            ++b;
    }
    return b == b_last;
}

template <class It, class Less> constexpr void __insertion_sort(It first, It last, Less &less)
{
    for (It next = first; next != last; ++next) {
        __value_of<It> value = std::move(*next);
        It hole = next;
        for (; hole != first && less(value, *(hole - 1)); --hole)
            *hole = std::move(*(hole - 1));
        *hole = std::move(value);
    }
}
// Splits a range around the median of three of its elements, which also keep the scans inside it.
template <class It, class Less> constexpr It __split(It first, It last, Less &less)
{
    It a = first + 1, b = first + (last - first) / 2, c = last - 1;
    if (less(*a, *b))
        std::iter_swap(first, less(*b, *c) ? b : less(*a, *c) ? c : a);
    else
        std::iter_swap(first, less(*a, *c) ? a : less(*b, *c) ? c : b);
    for (It low = a, high = c;; ++low, --high) {
        while (less(*low, *first))
            ++low;
        while (less(*first, *high))
            --high;
        if (!(low < high))
            return low;
        std::iter_swap(low, high);
    }
}
// The number of splits after which quicksort gives way to a heap.
constexpr int __split_limit(ptrdiff_t count) { return count > 1 ? 2 + __split_limit(count / 2) : 0; }

template <class It, class Less = __less> constexpr void partial_sort(It first, It middle, It last, Less less = Less())
{
    std::make_heap(first, middle, less);
    for (It it = middle; first != middle && it != last; ++it) {
        if (less(*it, *first))
            std::__replace_top(first, middle, it, less);
    }
    std::sort_heap(first, middle, less);
}
template <class In, class It, class Less = __less>
constexpr It partial_sort_copy(In first, In last, It out, It out_last, Less less = Less())
{
    It end = out;
    for (; first != last && end != out_last; ++first, ++end)
        *end = *first;
    std::make_heap(out, end, less);
    for (; first != last && end != out; ++first) {
        if (__value_of<In> value = *first; less(value, *out))
            std::__sift_down(out, 0, end - out, value, less);
    }
    return std::sort_heap(out, end, less), end;
}
template <class It, class Less> constexpr void __introsort(It first, It last, int splits, Less &less)
{
    while (last - first > 16) {
        if (splits-- == 0)
            return std::partial_sort(first, last, last, less);
        It cut = std::__split(first, last, less);
        std::__introsort(cut, last, splits, less);
        last = cut;
    }
    std::__insertion_sort(first, last, less);
}
// A pointer in place of its wrapper, which is much quicker where nothing is inlined.
template <class It> constexpr It __bare(It it) { return it; }
template <class T> constexpr T *__bare(__pointer_iterator<T> it) { return it.base(); }

template <class It, class Less = __less> constexpr void sort(It first, It last, Less less = Less())
{
    std::__introsort(std::__bare(first), std::__bare(last), __split_limit(last - first), less);
}
template <class It, class Less = __less> void stable_sort(It first, It last, Less less = Less())
{
    if (last - first <= 16)
        return std::__insertion_sort(std::__bare(first), std::__bare(last), less);
    It middle = first + (last - first) / 2;
    std::stable_sort(first, middle, less);
    std::stable_sort(middle, last, less);
    std::inplace_merge(std::__bare(first), std::__bare(middle), std::__bare(last), less);
}
template <class It, class Less = __less> constexpr void nth_element(It first, It nth, It last, Less less = Less())
{
    if (nth == last)
        return;
    for (int splits = __split_limit(last - first); last - first > 3; splits--) {
        if (splits == 0)
            return std::partial_sort(first, nth + 1, last, less);
        It cut = std::__split(first, last, less);
        if (cut <= nth)
            first = cut;
        else
            last = cut;
    }
    std::__insertion_sort(first, last, less);
}

}
}
