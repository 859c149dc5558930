// Iterators that wrap a pointer, another iterator or a container.
#pragma once
#include <bits/iterator_base.h>

// The members that follow from an iterator's prefix ++ and --.
#define __SIMT_POSTFIX_STEPS(Self) \
    constexpr Self operator++(int) \
    { \
        Self old = *this; \
        ++*this; \
        return old; \
    } \
    constexpr Self operator--(int) \
    { \
        Self old = *this; \
        --*this; \
        return old; \
    }

// The members that follow from an iterator's += and difference. `Other` is what it compares with.
#define __SIMT_RANDOM_ACCESS(Self, Other) \
    __SIMT_POSTFIX_STEPS(Self) \
    constexpr Self &operator-=(ptrdiff_t count) { return *this += -count; } \
    constexpr Self operator+(ptrdiff_t count) const { return Self(*this) += count; } \
    constexpr Self operator-(ptrdiff_t count) const { return Self(*this) += -count; } \
    constexpr bool operator<(const Other &other) const { return *this - other < 0; } \
    constexpr bool operator>(const Other &other) const { return *this - other > 0; } \
    constexpr bool operator<=(const Other &other) const { return *this - other <= 0; } \
    constexpr bool operator>=(const Other &other) const { return *this - other >= 0; } \
    friend constexpr Self operator+(ptrdiff_t count, Self it) { return it += count; }

// The members that follow from a container's iterator types, begin and end.
#define __SIMT_CONTAINER(T) \
    using value_type = T; \
    using size_type = size_t; \
    using difference_type = ptrdiff_t; \
    using reference = T &; \
    using const_reference = const T &; \
    using pointer = T *; \
    using const_pointer = const T *; \
    using reverse_iterator = std::reverse_iterator<iterator>; \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>; \
    constexpr const_iterator cbegin() const { return begin(); } \
    constexpr const_iterator cend() const { return end(); } \
    constexpr reverse_iterator rbegin() { return reverse_iterator(end()); } \
    constexpr reverse_iterator rend() { return reverse_iterator(begin()); } \
    constexpr const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); } \
    constexpr const_reverse_iterator rend() const { return const_reverse_iterator(begin()); } \
    constexpr const_reverse_iterator crbegin() const { return rbegin(); } \
    constexpr const_reverse_iterator crend() const { return rend(); } \
    constexpr size_t max_size() const { return (~0UL >> 1) / sizeof(T); } \
    constexpr bool empty() const { return size() == 0; }

// The comparisons of a container, element by element.
#define __SIMT_RANGE_COMPARISONS(Self) \
    constexpr bool operator==(const Self &other) const \
    { \
        return size() == other.size() && std::equal(begin(), end(), other.begin()); \
    } \
    constexpr bool operator<(const Self &other) const \
    { \
        return std::lexicographical_compare(begin(), end(), other.begin(), other.end()); \
    } \
    __SIMT_COMPARISONS(Self)

namespace std
{
inline namespace __simt
{

// An element of a vector<bool>. A copy of it, as `auto` makes, still refers to the element.
struct __bool_reference {
    bool &__value;
    constexpr __bool_reference(bool &value) : __value(value) {}
    __bool_reference(const __bool_reference &) = default;
    constexpr operator bool &() const { return __value; }
    constexpr __bool_reference operator=(bool value) const { return __value = value; }
    constexpr __bool_reference operator=(const __bool_reference &other) const { return __value = other.__value; }
    constexpr void flip() const { __value = !__value; }
    friend constexpr void swap(__bool_reference a, __bool_reference b) { std::swap(a.__value, b.__value); }
};
template <class T> using __element = conditional_t<__is_same(T, bool), __bool_reference, T &>;

// A pointer as a class, so that programs can write `--v.end()` and find std's algorithms by their arguments.
template <class T> class __pointer_iterator
{
    T *at_;

  public:
    using iterator_category = random_access_iterator_tag;
    using value_type = remove_const_t<T>;
    using difference_type = ptrdiff_t;
    using pointer = T *;
    using reference = T &;

    constexpr __pointer_iterator() : at_(nullptr) {}
    constexpr explicit __pointer_iterator(T *at) : at_(at) {}
    template <class U, class = enable_if_t<__is_same(const U, T)>>
    constexpr __pointer_iterator(const __pointer_iterator<U> &other) : at_(other.base())
    {
    }
    constexpr T *base() const { return at_; }
    constexpr __element<T> operator*() const { return *at_; }
    constexpr T *operator->() const { return at_; }
    constexpr __element<T> operator[](ptrdiff_t index) const { return at_[index]; }
    constexpr __pointer_iterator &operator++() { return ++at_, *this; }
    constexpr __pointer_iterator &operator--() { return --at_, *this; }
    constexpr __pointer_iterator &operator+=(ptrdiff_t count) { return at_ += count, *this; }
    template <class U> constexpr ptrdiff_t operator-(const __pointer_iterator<U> &other) const
    {
        return at_ - other.base();
    }
    template <class U> constexpr bool operator==(const __pointer_iterator<U> &other) const
    {
        return at_ == other.base();
    }
    template <class U> constexpr bool operator!=(const __pointer_iterator<U> &other) const
    {
        return at_ != other.base();
    }
    __SIMT_RANDOM_ACCESS(__pointer_iterator, __pointer_iterator<const T>)
};

template <class It> class reverse_iterator
{
    It after_;

  public:
    using iterator_category = __category_of<It>;
    using value_type = __value_of<It>;
    using difference_type = ptrdiff_t;
    using pointer = typename iterator_traits<It>::pointer;
    using reference = typename iterator_traits<It>::reference;

    constexpr reverse_iterator() : after_() {}
    constexpr explicit reverse_iterator(It after) : after_(after) {}
    template <class U> constexpr reverse_iterator(const reverse_iterator<U> &other) : after_(other.base()) {}
    constexpr It base() const { return after_; }
    constexpr reference operator*() const
    {
        It at = after_;
        return *--at;
    }
    constexpr pointer operator->() const { return &**this; }
    constexpr reference operator[](ptrdiff_t index) const { return *(*this + index); }
    constexpr reverse_iterator &operator++() { return --after_, *this; }
    constexpr reverse_iterator &operator--() { return ++after_, *this; }
    constexpr reverse_iterator &operator+=(ptrdiff_t count) { return after_ -= count, *this; }
    template <class U> constexpr ptrdiff_t operator-(const reverse_iterator<U> &other) const
    {
        return other.base() - after_;
    }
    template <class U> constexpr bool operator==(const reverse_iterator<U> &other) const
    {
        return after_ == other.base();
    }
    template <class U> constexpr bool operator!=(const reverse_iterator<U> &other) const
    {
        return after_ != other.base();
    }
    __SIMT_RANDOM_ACCESS(reverse_iterator, reverse_iterator)
};
template <class It> constexpr reverse_iterator<It> make_reverse_iterator(It it) { return reverse_iterator<It>(it); }
template <class C> constexpr auto rbegin(C &c) { return std::make_reverse_iterator(std::end(c)); }
template <class C> constexpr auto rend(C &c) { return std::make_reverse_iterator(std::begin(c)); }
template <class C> constexpr auto crbegin(const C &c) { return std::rbegin(c); }
template <class C> constexpr auto crend(const C &c) { return std::rend(c); }

template <class It> class move_iterator
{
    It at_;

  public:
    using iterator_category = __category_of<It>;
    using value_type = __value_of<It>;
    using difference_type = ptrdiff_t;
    using pointer = It;
    using reference = remove_reference_t<decltype(*declval<It>())> &&;

    constexpr explicit move_iterator(It at) : at_(at) {}
    constexpr It base() const { return at_; }
    constexpr reference operator*() const { return std::move(*at_); }
    constexpr reference operator[](ptrdiff_t index) const { return std::move(at_[index]); }
    constexpr move_iterator &operator++() { return ++at_, *this; }
    constexpr move_iterator &operator--() { return --at_, *this; }
    constexpr move_iterator &operator+=(ptrdiff_t count) { return at_ += count, *this; }
    constexpr ptrdiff_t operator-(const move_iterator &other) const { return at_ - other.at_; }
    constexpr bool operator==(const move_iterator &other) const { return at_ == other.at_; }
    constexpr bool operator!=(const move_iterator &other) const { return at_ != other.at_; }
    __SIMT_RANDOM_ACCESS(move_iterator, move_iterator)
};
template <class It> constexpr move_iterator<It> make_move_iterator(It it) { return move_iterator<It>(it); }

// An output iterator does its work when it is assigned to.
template <class Self> struct __output_iterator : iterator<output_iterator_tag, void, void, void, void> {
    Self &operator*() { return static_cast<Self &>(*this); }
    Self &operator++() { return **this; }
    Self &operator++(int) { return **this; }
};

template <class C> class back_insert_iterator : public __output_iterator<back_insert_iterator<C>>
{
    C *container_;

  public:
    explicit back_insert_iterator(C &container) : container_(&container) {}
    back_insert_iterator &operator=(typename C::value_type value)
    {
        return container_->push_back(std::move(value)), *this;
    }
};
template <class C> back_insert_iterator<C> back_inserter(C &c) { return back_insert_iterator<C>(c); }

template <class C> class front_insert_iterator : public __output_iterator<front_insert_iterator<C>>
{
    C *container_;

  public:
    explicit front_insert_iterator(C &container) : container_(&container) {}
    front_insert_iterator &operator=(typename C::value_type value)
    {
        return container_->push_front(std::move(value)), *this;
    }
};
template <class C> front_insert_iterator<C> front_inserter(C &c) { return front_insert_iterator<C>(c); }

template <class C> class insert_iterator : public __output_iterator<insert_iterator<C>>
{
    C *container_;
    typename C::iterator at_;

  public:
    insert_iterator(C &container, typename C::iterator at) : container_(&container), at_(at) {}
    insert_iterator &operator=(typename C::value_type value)
    {
        at_ = std::next(container_->insert(at_, std::move(value)));
        return *this;
    }
};
template <class C> insert_iterator<C> inserter(C &c, typename C::iterator at) { return insert_iterator<C>(c, at); }

}
}
