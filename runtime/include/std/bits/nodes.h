// A ring of linked nodes. It is all of a list, and keeps the order of the elements of every map and set.
#pragma once
#include <bits/allocator.h>
#include <bits/members.h>
#include <cstdint>

namespace std
{
inline namespace __simt
{

struct __link {
    __link *previous, *next;

    void attach_before(__link *place)
    {
        previous = place->previous, next = place;
        previous->next = next->previous = this;
    }
    void detach() { previous->next = next, next->previous = previous; }
};

// `Link` is a __link with whatever else a container keeps for each element.
template <class Link, class T> struct __node : Link {
    T value;
    template <class... Arguments>
    explicit __node(in_place_t, Arguments &&...arguments) : value(static_cast<Arguments &&>(arguments)...)
    {
    }
};

template <class Node, class T>
struct __node_iterator : iterator<bidirectional_iterator_tag, remove_const_t<T>, ptrdiff_t, T *, T &> {
    __link *__at = nullptr;

    __node_iterator() {}
    explicit __node_iterator(const __link *at) : __at(const_cast<__link *>(at)) {}
    template <class U, class = enable_if_t<__is_same(const U, T)>>
    __node_iterator(const __node_iterator<Node, U> &other) : __at(other.__at)
    {
    }
    T &operator*() const { return static_cast<Node *>(__at)->value; }
    T *operator->() const { return std::addressof(**this); }
    __node_iterator &operator++() { return __at = __at->next, *this; }
    __node_iterator &operator--() { return __at = __at->previous, *this; }
    __SIMT_POSTFIX_STEPS(__node_iterator)
    template <class U> bool operator==(const __node_iterator<Node, U> &other) const { return __at == other.__at; }
    template <class U> bool operator!=(const __node_iterator<Node, U> &other) const { return __at != other.__at; }
};

// Owns the nodes. `Seen` is what an iterator shows of a T: the elements of a set are constant.
template <class Link, class T, class Seen = T> class __ring
{
  protected:
    using Node = __node<Link, T>;
    __link end_{&end_, &end_};
    size_t size_ = 0;

    void attach(__link *link, __link *place) { link->attach_before(place), size_++; }
    __link *detach(__link *link) { return link->detach(), size_--, link; }
    void swap_nodes(__ring &other)
    {
        std::swap(end_, other.end_), std::swap(size_, other.size_);
        close(), other.close();
    }
    void close()
    {
        if (size_ == 0)
            end_.previous = end_.next = &end_;
        end_.previous->next = end_.next->previous = &end_;
    }

  public:
    using iterator = __node_iterator<Node, Seen>;
    using const_iterator = __node_iterator<Node, const T>;
    __SIMT_CONTAINER(T)

    __ring() {}
    __ring(const __ring &) = delete;
    ~__ring() { clear(); }
    size_t size() const { return size_; }
    iterator begin() { return iterator(end_.next); }
    iterator end() { return iterator(&end_); }
    const_iterator begin() const { return const_iterator(end_.next); }
    const_iterator end() const { return const_iterator(&end_); }
    void clear()
    {
        while (size_ > 0)
            delete static_cast<Node *>(detach(end_.next));
    }
    __SIMT_RANGE_COMPARISONS(__ring)
};

}
}
