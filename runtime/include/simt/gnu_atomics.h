// gcc's __sync and __atomic functions, on objects of 4 or 8 bytes. Every order is taken as the strongest.
#pragma once
#include <simt/device/traits.h>

#ifndef __clang__
enum { __ATOMIC_RELAXED, __ATOMIC_CONSUME, __ATOMIC_ACQUIRE, __ATOMIC_RELEASE, __ATOMIC_ACQ_REL, __ATOMIC_SEQ_CST };

template <class T> auto __simt_atomic_word(const volatile T *address)
{
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "simtcc has gcc's atomic functions only for 4 and 8 bytes");
    return (__simt_choose<sizeof(T) == 4, unsigned, unsigned long> *)address;
}

#define __SIMT_GNU_UPDATE(name, builtin, sign, op) \
    template <class T, class V> T __atomic_fetch_##name(volatile T *address, V value, int = 0) \
    { \
        auto word = __simt_atomic_word(address); \
        return (T)__simt_atomic_##builtin(word, sign decltype(+*word)(value)); \
    } \
    template <class T, class V> T __atomic_##name##_fetch(volatile T *address, V value, int = 0) \
    { \
        return (T)((unsigned long)__atomic_fetch_##name(address, value) op(unsigned long) value); \
    } \
    template <class T, class V> T __sync_fetch_and_##name(volatile T *address, V value) \
    { \
        return __atomic_fetch_##name(address, value); \
    } \
    template <class T, class V> T __sync_##name##_and_fetch(volatile T *address, V value) \
    { \
        return __atomic_##name##_fetch(address, value); \
    }
__SIMT_GNU_UPDATE(add, add, +, +)
__SIMT_GNU_UPDATE(sub, add, -, -)
__SIMT_GNU_UPDATE(and, and, +, &)
__SIMT_GNU_UPDATE(or, or, +, |)
__SIMT_GNU_UPDATE(xor, xor, +, ^)
#undef __SIMT_GNU_UPDATE

template <class T> T __atomic_exchange_n(volatile T *address, __simt_given<T> value, int)
{
    auto word = __simt_atomic_word(address);
    return (T)__simt_atomic_exchange(word, decltype(+*word)(value));
}
template <class T> T __sync_val_compare_and_swap(volatile T *address, __simt_given<T> expected, __simt_given<T> value)
{
    auto word = __simt_atomic_word(address);
    return (T)__simt_atomic_cas(word, decltype(+*word)(expected), decltype(+*word)(value));
}
template <class T>
bool __sync_bool_compare_and_swap(volatile T *address, __simt_given<T> expected, __simt_given<T> value)
{
    return __sync_val_compare_and_swap(address, expected, value) == expected;
}
template <class T>
bool __atomic_compare_exchange_n(volatile T *address, T *expected, __simt_given<T> value, bool, int, int)
{
    T wanted = *expected, found = __sync_val_compare_and_swap(address, wanted, value);
    if (found != wanted)
        *expected = found;
    return found == wanted;
}
template <class T> T __atomic_load_n(const volatile T *address, int) { return *address; }
template <class T> void __atomic_store_n(volatile T *address, __simt_given<T> value, int order)
{
    __atomic_exchange_n(address, value, order);
}
template <class T> T __sync_lock_test_and_set(volatile T *address, __simt_given<T> value)
{
    return __atomic_exchange_n(address, value, __ATOMIC_ACQUIRE);
}
template <class T> void __sync_lock_release(volatile T *address) { __atomic_store_n(address, T(), __ATOMIC_RELEASE); }
inline void __sync_synchronize() { __simt_fence(); }
inline void __atomic_thread_fence(int) { __simt_fence(); }
#endif
