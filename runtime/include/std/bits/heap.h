// Binary heaps. Equal elements come out in the order that libstdc++ gives them.
#pragma once
#include <bits/algobase.h>

namespace std
{
inline namespace __simt
{

// Puts `value` into the hole at `hole`, or into an ancestor no higher than `top`.
template <class It, class T, class Less>
constexpr void __sift_up(It heap, ptrdiff_t hole, ptrdiff_t top, T &value, Less &less)
{
    for (; hole > top && less(heap[(hole - 1) / 2], value); hole = (hole - 1) / 2)
        heap[hole] = std::move(heap[(hole - 1) / 2]);
    heap[hole] = std::move(value);
}
// Moves the hole at `top` down to a leaf along the larger children, then lets `value` rise from there.
template <class It, class T, class Less>
constexpr void __sift_down(It heap, ptrdiff_t top, ptrdiff_t size, T &value, Less &less)
{
    ptrdiff_t hole = top;
    for (ptrdiff_t child = 2 * hole + 1; child < size; hole = child, child = 2 * hole + 1) {
        if (child + 1 < size && !less(heap[child + 1], heap[child]))
            child++;
        heap[hole] = std::move(heap[child]);
    }
    std::__sift_up(heap, hole, top, value, less);
}
// Exchanges the heap's largest element with `*other`.
template <class It, class Less> constexpr void __replace_top(It first, It last, It other, Less &less)
{
    __value_of<It> value = std::move(*other);
    *other = std::move(*first);
    std::__sift_down(first, 0, last - first, value, less);
}

template <class It, class Less = __less> constexpr void push_heap(It first, It last, Less less = Less())
{
    __value_of<It> value = std::move(*(last - 1));
    std::__sift_up(first, last - first - 1, 0, value, less);
}
template <class It, class Less = __less> constexpr void pop_heap(It first, It last, Less less = Less())
{
    if (last - first > 1)
        std::__replace_top(first, last - 1, last - 1, less);
}
template <class It, class Less = __less> constexpr void make_heap(It first, It last, Less less = Less())
{
    for (ptrdiff_t parent = (last - first) / 2 - 1; parent >= 0; parent--) {
        __value_of<It> value = std::move(first[parent]);
        std::__sift_down(first, parent, last - first, value, less);
    }
}
template <class It, class Less = __less> constexpr void sort_heap(It first, It last, Less less = Less())
{
    for (; last - first > 1; --last)
        std::__replace_top(first, last - 1, last - 1, less);
}
template <class It, class Less = __less> constexpr It is_heap_until(It first, It last, Less less = Less())
{
    for (ptrdiff_t i = 1; i < last - first; i++) {
        if (less(first[(i - 1) / 2], first[i]))
            return first + i;
    }
    return last;
}
template <class It, class Less = __less> constexpr bool is_heap(It first, It last, Less less = Less())
{
    return std::is_heap_until(first, last, less) == last;
}

}
}
