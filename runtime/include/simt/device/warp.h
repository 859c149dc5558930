// Shuffles, votes, matches and reductions. Every loop here has the same length in all lanes, whatever their masks, so
// that none of them keeps a kernel from the fast schedules.
#pragma once
#include <simt/device/thread.h>

// A warp operation is either among the lanes of a mask, or among those that reach it together; then the mask is unused.
enum __simt_among { __simt_masked, __simt_active };
enum __simt_source { __simt_from_index, __simt_from_below, __simt_from_above, __simt_from_xor };

template <__simt_among Among> __device__ unsigned __simt_vote(unsigned mask, bool predicate)
{
    if constexpr (Among == __simt_masked)
        return __simt_ballot(mask, predicate);
    else
        return __simt_active_ballot(predicate);
}

template <__simt_among Among, __simt_source Source>
__device__ unsigned __simt_move_word(unsigned mask, unsigned word, unsigned operand, unsigned width)
{
    if constexpr (Among == __simt_masked) {
        if constexpr (Source == __simt_from_index)
            return __simt_shuffle(mask, word, operand, width);
        else if constexpr (Source == __simt_from_below)
            return __simt_shuffle_up(mask, word, operand, width);
        else if constexpr (Source == __simt_from_above)
            return __simt_shuffle_down(mask, word, operand, width);
        else
            return __simt_shuffle_xor(mask, word, operand, width);
    } else {
        if constexpr (Source == __simt_from_index)
            return __simt_active_shuffle(word, operand, width);
        else if constexpr (Source == __simt_from_below)
            return __simt_active_shuffle_up(word, operand, width);
        else if constexpr (Source == __simt_from_above)
            return __simt_active_shuffle_down(word, operand, width);
        else
            return __simt_active_shuffle_xor(word, operand, width);
    }
}

// The bits of a number as an unsigned integer of 32 or 64 bits, and back. 16-bit floats and their pairs add overloads.
template <class T> auto __simt_to_bits(T value)
{
    if constexpr (__is_same(T, float))
        return __simt_bit_cast<unsigned>(value);
    else if constexpr (__is_same(T, double))
        return __simt_bit_cast<__simt_u64>(value);
    else if constexpr (sizeof(T) > 4)
        return (__simt_u64)value;
    else
        return (unsigned)value;
}
template <class T, class Bits> T __simt_from_bits(Bits bits)
{
    if constexpr (__is_same(T, float) || __is_same(T, double))
        return __simt_bit_cast<T>(bits);
    else if constexpr (__is_class(T))
        return T::__from_bits(bits);
    else
        return (T)bits;
}

// Any shuffle of any number.
template <__simt_among Among, __simt_source Source, class T>
__device__ T __simt_move(unsigned mask, T value, unsigned operand, unsigned width)
{
    auto bits = __simt_to_bits(value);
    unsigned low = __simt_move_word<Among, Source>(mask, (unsigned)bits, operand, width);
    if constexpr (sizeof bits == 4) {
        return __simt_from_bits<T>(low);
    } else {
        __simt_u64 high = __simt_move_word<Among, Source>(mask, (unsigned)(bits >> 32), operand, width);
        return __simt_from_bits<T>(high << 32 | low);
    }
}

// The types that CUDA overloads its shuffles and matches on: an argument converts as it would in a call to these.
int __simt_lane_type(int);
unsigned __simt_lane_type(unsigned);
long __simt_lane_type(long);
__simt_ulong __simt_lane_type(__simt_ulong);
__simt_i64 __simt_lane_type(__simt_i64);
__simt_u64 __simt_lane_type(__simt_u64);
float __simt_lane_type(float);
double __simt_lane_type(double);
template <class T> T __simt_value_of();
template <class T> using __simt_lane_value = decltype(__simt_lane_type(__simt_value_of<T>()));

// The forms without _sync are gone from CUDA. As templates, they give way to a program's own replacements.
#define __SIMT_MASKLESS_SHUFFLE(name, source) \
    template <class T, class R = __simt_lane_value<T>> __device__ R name(T value, int operand, int width = 32) \
    { \
        return __simt_move<__simt_active, source, R>(0, value, operand, width); \
    }
#define __SIMT_SHUFFLE(name, source) \
    __SIMT_MASKLESS_SHUFFLE(name, source) \
    template <class T, class R = __simt_lane_value<T>> \
    __device__ R name##_sync(unsigned mask, T value, int operand, int width = 32) \
    { \
        return __simt_move<__simt_masked, source, R>(mask, value, operand, width); \
    }
__SIMT_SHUFFLE(__shfl, __simt_from_index)
__SIMT_SHUFFLE(__shfl_up, __simt_from_below)
__SIMT_SHUFFLE(__shfl_down, __simt_from_above)
__SIMT_SHUFFLE(__shfl_xor, __simt_from_xor)

__device__ inline void __syncwarp(unsigned mask = ~0u) { __simt_warp_sync(mask); }
[[simt_native("__activemask")]] __device__ inline unsigned __activemask() { return __simt_active_ballot(true); }
__device__ inline unsigned __ballot_sync(unsigned mask, int predicate) { return __simt_ballot(mask, predicate); }
__device__ inline int __any_sync(unsigned mask, int predicate) { return __simt_ballot(mask, predicate) != 0; }
__device__ inline int __all_sync(unsigned mask, int predicate) { return __simt_ballot(mask, !predicate) == 0; }
__device__ inline int __uni_sync(unsigned mask, int predicate)
{
    return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}
__device__ inline unsigned __ballot(int predicate) { return __simt_active_ballot(predicate); }
__device__ inline int __any(int predicate) { return __simt_active_ballot(predicate) != 0; }
__device__ inline int __all(int predicate) { return __simt_active_ballot(!predicate) == 0; }

// The lanes that agree with this one in every bit. Keys are mostly small, so it stops once only zeros are left.
template <class Bits> [[simt_native("__match_any_sync")]] __device__ unsigned __simt_match(unsigned mask, Bits bits)
{
    unsigned peers = __simt_ballot(mask, true);
    for (; __simt_ballot(mask, bits != 0); bits >>= 4) {
        for (unsigned i = 0; i < 4; i++) {
            unsigned bit = bits >> i & 1;
            peers &= __simt_ballot(mask, bit) ^ (bit - 1);
        }
    }
    return peers;
}
template <class T, class R = __simt_lane_value<T>> __device__ unsigned __match_any_sync(unsigned mask, T value)
{
    return __simt_match(mask, __simt_to_bits(R(value)));
}
template <class T, class R = __simt_lane_value<T>>
__device__ unsigned __match_all_sync(unsigned mask, T value, int *all_equal)
{
    auto bits = __simt_to_bits(R(value));
    unsigned last = 31 - __simt_leading_zeros(__simt_ballot(mask, true));
    *all_equal = __all_sync(mask, bits == __simt_move<__simt_masked, __simt_from_index>(mask, bits, last, 32));
    return *all_equal ? mask : 0;
}

// Combines the values of the lanes that take part, pairwise, and gives all of them the result. After the round with
// step s, each lane holds the result of its aligned group of 2s lanes, so any present lane can speak for its group.
template <__simt_among Among, class T, class Combine>
__device__ T __simt_reduce(unsigned mask, T value, Combine combine)
{
    unsigned present = __simt_vote<Among>(mask, true), lane = __simt_lane();
    for (unsigned step = 1; step < 32; step *= 2) {
        unsigned others = present & ((1u << step) - 1) << ((lane ^ step) & -step);
        unsigned speaker = others ? 31 - __simt_leading_zeros(others) : lane;
        T theirs = __simt_move<Among, __simt_from_index>(mask, value, speaker, 32);
        if (others)
            value = lane & step ? combine(theirs, value) : combine(value, theirs);
    }
    return value;
}

#define __SIMT_REDUCE(name, T, expression) \
    [[simt_native(#name)]] __device__ inline T name(unsigned mask, T value) \
    { \
        return __simt_reduce<__simt_masked>(mask, value, [](T a, T b) { return expression; }); \
    }
__SIMT_REDUCE(__reduce_add_sync, int, a + b)
__SIMT_REDUCE(__reduce_min_sync, int, b < a ? b : a)
__SIMT_REDUCE(__reduce_max_sync, int, b > a ? b : a)
__SIMT_REDUCE(__reduce_add_sync, unsigned, a + b)
__SIMT_REDUCE(__reduce_min_sync, unsigned, b < a ? b : a)
__SIMT_REDUCE(__reduce_max_sync, unsigned, b > a ? b : a)
__SIMT_REDUCE(__reduce_and_sync, unsigned, a &b)
__SIMT_REDUCE(__reduce_or_sync, unsigned, a | b)
__SIMT_REDUCE(__reduce_xor_sync, unsigned, a ^ b)
