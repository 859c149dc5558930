// The default allocator, and what else every container needs.
#pragma once
#include <bits/algobase.h>
#include <bits/iterators.h>
#include <bits/operators.h>
#include <new>

namespace std
{
inline namespace __simt
{

// Ends the program as the exception that the standard asks for would.
[[noreturn]] inline void __throw_out_of_range(const char *function, size_t index, size_t size)
{
    char what[128];
    snprintf(what, sizeof what, "%s: %zu is out of range for a size of %zu", function, index, size);
    __simt_terminate(what);
}
constexpr size_t __checked_index(const char *function, size_t index, size_t size)
{
    if (index >= size) {
        if (__simt_on_device())
            __simt_trap();
        else
            __throw_out_of_range(function, index, size);
    }
    return index;
}

template <class T> struct allocator {
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = T *;
    using const_pointer = const T *;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U> &) {}
    T *allocate(size_t count)
    {
        if (count > ~0UL / sizeof(T))
            __simt_terminate("std::bad_array_new_length");
        if constexpr (alignof(T) > 16)
            return (T *)::operator new(count * sizeof(T), align_val_t(alignof(T)));
        else
            return (T *)::operator new(count * sizeof(T));
    }
    void deallocate(T *items, size_t)
    {
        if constexpr (alignof(T) > 16)
            ::operator delete((void *)items, align_val_t(alignof(T)));
        else
            ::operator delete((void *)items);
    }
    template <class U, class... A> void construct(U *at, A &&...a) { ::new ((void *)at) U(static_cast<A &&>(a)...); }
    template <class U> void destroy(U *object) { object->~U(); }
    bool operator==(const allocator &) const { return true; }
    bool operator!=(const allocator &) const { return false; }
};

template <class T> void destroy_at(T *object) { object->~T(); }
template <class It> void destroy(It first, It last)
{
    if constexpr (!__is_trivially_destructible(__value_of<It>)) {
        for (; first != last; ++first)
            std::destroy_at(std::addressof(*first));
    }
}

}
}
