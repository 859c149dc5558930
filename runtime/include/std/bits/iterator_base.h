// What algorithms need to know of iterators, and access to the ends of a range.
#pragma once
#include <utility>

namespace std
{
inline namespace __simt
{

struct input_iterator_tag {
};
struct output_iterator_tag {
};
struct forward_iterator_tag : input_iterator_tag {
};
struct bidirectional_iterator_tag : forward_iterator_tag {
};
struct random_access_iterator_tag : bidirectional_iterator_tag {
};

template <class Category, class T, class Distance = ptrdiff_t, class Pointer = T *, class Reference = T &>
struct iterator {
    using iterator_category = Category;
    using value_type = T;
    using difference_type = Distance;
    using pointer = Pointer;
    using reference = Reference;
};

template <class It, class = void> struct __iterator_traits {
};
template <class It>
struct __iterator_traits<It, void_t<typename It::iterator_category>>
    : iterator<typename It::iterator_category, typename It::value_type, typename It::difference_type,
               typename It::pointer, typename It::reference> {
};
template <class It> struct iterator_traits : __iterator_traits<It> {
};
template <class T>
struct iterator_traits<T *> : iterator<random_access_iterator_tag, remove_cv_t<T>, ptrdiff_t, T *, T &> {
};

template <class It> using __value_of = typename iterator_traits<It>::value_type;
// As a default template argument, this keeps a function on a range from taking a count and a value.
template <class It> using __category_of = typename iterator_traits<It>::iterator_category;
template <class It>
inline constexpr bool __is_random_access = __is_base_of(random_access_iterator_tag, __category_of<It>);

template <class It> constexpr ptrdiff_t distance(It first, It last)
{
    if constexpr (__is_random_access<It>) {
        return last - first;
    } else {
        ptrdiff_t count = 0;
        for (; first != last; ++first)
            count++;
        return count;
    }
}
template <class It> constexpr void advance(It &it, ptrdiff_t count)
{
    if constexpr (__is_random_access<It>) {
        it += count;
    } else {
        for (; count > 0; count--)
            ++it;
        if constexpr (__is_base_of(bidirectional_iterator_tag, __category_of<It>)) {
            for (; count < 0; count++)
                --it;
        }
    }
}
template <class It, class = __category_of<It>> constexpr It next(It it, ptrdiff_t count = 1)
{
    std::advance(it, count);
    return it;
}
template <class It, class = __category_of<It>> constexpr It prev(It it, ptrdiff_t count = 1)
{
    return std::next(it, -count);
}

template <class C> constexpr auto begin(C &c) -> decltype(c.begin()) { return c.begin(); }
template <class C> constexpr auto end(C &c) -> decltype(c.end()) { return c.end(); }
template <class C> constexpr auto begin(const C &c) -> decltype(c.begin()) { return c.begin(); }
template <class C> constexpr auto end(const C &c) -> decltype(c.end()) { return c.end(); }
template <class C> constexpr auto data(C &&c) -> decltype(c.data()) { return c.data(); }
template <class C> constexpr auto size(const C &c) -> decltype(c.size()) { return c.size(); }
template <class C> constexpr auto empty(const C &c) -> decltype(c.empty()) { return c.empty(); }
template <class T, size_t N> constexpr T *begin(T (&items)[N]) { return items; }
template <class T, size_t N> constexpr T *end(T (&items)[N]) { return items + N; }
template <class T, size_t N> constexpr T *data(T (&items)[N]) { return items; }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class T> constexpr const T *data(initializer_list<T> list) { return list.begin(); }
template <class C> constexpr auto cbegin(const C &c) { return std::begin(c); }
template <class C> constexpr auto cend(const C &c) { return std::end(c); }

}
}
