// Members that the linked containers and deque have in common.
#pragma once

// The assignments of a container that has swap.
#define __SIMT_ASSIGNMENTS(Self) \
    Self &operator=(const Self &other) { return Self(other).swap(*this), *this; } \
    Self &operator=(Self &&other) noexcept { return Self(std::move(other)).swap(*this), *this; }

// The members of a sequence that follow from its emplace and erase, where those are quick at both ends.
#define __SIMT_BOTH_ENDS(Self, T) \
    template <class... A> T &emplace_front(A &&...a) { return *emplace(begin(), static_cast<A &&>(a)...); } \
    template <class... A> T &emplace_back(A &&...a) { return *emplace(end(), static_cast<A &&>(a)...); } \
    void push_front(const T &value) { emplace_front(value); } \
    void push_front(T &&value) { emplace_front(std::move(value)); } \
    void push_back(const T &value) { emplace_back(value); } \
    void push_back(T &&value) { emplace_back(std::move(value)); } \
    iterator insert(const_iterator at, initializer_list<T> items) { return insert(at, items.begin(), items.end()); } \
    iterator insert(const_iterator at, size_t count, const T &value) \
    { \
        Self copies(count, value); \
        return insert(at, copies.begin(), copies.end()); \
    } \
    void pop_front() { erase(begin()); } \
    void pop_back() { erase(--end()); } \
    template <class... Value> void resize(size_t size, const Value &...value) \
    { \
        while (this->size() > size) \
            pop_back(); \
        while (this->size() < size) \
            emplace_back(value...); \
    }
