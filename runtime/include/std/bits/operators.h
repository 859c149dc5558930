// Operators as function objects, and hashes.
#pragma once
#include <string.h>
#include <utility>

#define __SIMT_BINARY_OPERATOR(name, Result, op) \
    template <class T = void> struct name { \
        constexpr Result operator()(const T &a, const T &b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> constexpr auto operator()(const A &a, const B &b) const { return a op b; } \
    }
#define __SIMT_UNARY_OPERATOR(name, Result, op) \
    template <class T = void> struct name { \
        constexpr Result operator()(const T &a) const { return op a; } \
    }; \
    template <> struct name<void> { \
        template <class A> constexpr auto operator()(const A &a) const { return op a; } \
    }

namespace std
{
inline namespace __simt
{

__SIMT_BINARY_OPERATOR(plus, T, +);
__SIMT_BINARY_OPERATOR(minus, T, -);
__SIMT_BINARY_OPERATOR(multiplies, T, *);
__SIMT_BINARY_OPERATOR(divides, T, /);
__SIMT_BINARY_OPERATOR(modulus, T, %);
__SIMT_BINARY_OPERATOR(bit_and, T, &);
__SIMT_BINARY_OPERATOR(bit_or, T, |);
__SIMT_BINARY_OPERATOR(bit_xor, T, ^);
__SIMT_BINARY_OPERATOR(logical_and, bool, &&);
__SIMT_BINARY_OPERATOR(logical_or, bool, ||);
__SIMT_BINARY_OPERATOR(equal_to, bool, ==);
__SIMT_BINARY_OPERATOR(not_equal_to, bool, !=);
__SIMT_BINARY_OPERATOR(less, bool, <);
__SIMT_BINARY_OPERATOR(greater, bool, >);
__SIMT_BINARY_OPERATOR(less_equal, bool, <=);
__SIMT_BINARY_OPERATOR(greater_equal, bool, >=);
__SIMT_UNARY_OPERATOR(negate, T, -);
__SIMT_UNARY_OPERATOR(bit_not, T, ~);
__SIMT_UNARY_OPERATOR(logical_not, bool, !);

template <class Argument, class Result> struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};
template <class First, class Second, class Result> struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

// MurmurHash64A with libstdc++'s seed, so that unordered containers list their elements in the same order.
inline size_t __hash_bytes(const void *start, size_t count)
{
    const size_t multiplier = 0xc6a4a7935bd1e995;
    size_t state = 0xc70f6907 ^ count * multiplier;
    for (size_t at = 0; at < count; at += 8) {
        size_t word = 0;
        memcpy(&word, (const char *)start + at, count - at < 8 ? count - at : 8);
        if (count - at >= 8) {
            word *= multiplier;
            word = (word ^ word >> 47) * multiplier;
        }
        state = (state ^ word) * multiplier;
    }
    state = (state ^ state >> 47) * multiplier;
    return state ^ state >> 47;
}

template <class T> struct hash {
    size_t operator()(const T &value) const
    {
        static_assert(is_scalar_v<T>, "std::hash has no specialisation for this type");
        if constexpr (is_floating_point_v<T>)
            return value == 0 ? 0 : __hash_bytes(&value, sizeof value > 8 ? 10 : sizeof value);
        else
            return (size_t)value;
    }
};

}
}
