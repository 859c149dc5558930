// gcc's 128-bit integers, as a class, since libtcc has no such type. The compiler gives the keyword this meaning.
// Every conversion is a template, so that no built-in operator can take one in 64 bits.
#pragma once
#ifndef __clang__
#include <limits>
#include <type_traits>

// Puts the keyword among the names for which this header is read.
#define __int128 __int128

namespace __simt_wide
{
using word = unsigned long;
template <class T> constexpr bool is_narrow = std::is_integral_v<T> || (__is_enum(T) && __is_convertible(T, long));
template <bool holds> using when = std::enable_if_t<holds, int>;

template <bool is_signed> struct alignas(16) integer {
    word low, high;

    integer() = default;
    constexpr integer(word high, word low) : low(low), high(high) {}
    constexpr integer(integer<!is_signed> const &other) : low(other.low), high(other.high) {}
    template <class T, when<is_narrow<T>> = 0> constexpr integer(T value) : low(value), high(-word(value < T())) {}
    template <class T, when<std::is_floating_point_v<T>> = 0> constexpr integer(T value) : low(), high()
    {
        T size = value < 0 ? -value : value;
        high = word(size / T(0x1p64));
        low = word(size - T(high) * T(0x1p64));
        *this = value < 0 ? -*this : *this;
    }

    template <class T, when<std::is_arithmetic_v<T>> = 0> constexpr operator T() const
    {
        if constexpr (std::is_floating_point_v<T>)
            return is_negative() ? -(-*this).template rounded<T>() : rounded<T>();
        else
            return T(__is_same(T, bool) ? low | high : low);
    }

    constexpr bool is_negative() const { return is_signed && long(high) < 0; }
    constexpr integer<false> magnitude() const { return is_negative() ? -*this : *this; }

    // What is shifted out leaves a mark in the lowest bit, so that the value is rounded once.
    template <class T> constexpr T rounded() const
    {
        if constexpr (sizeof(T) > sizeof(word))
            return T(high) * T(0x1p64) + T(low);
        if (!high)
            return T(low);
        int room = __simt_leading_zeros(high);
        integer top = *this << room;
        return T(top.high | (top.low != 0)) * T(word(1) << (63 - room)) * 2;
    }

    constexpr integer operator+() const { return *this; }
    constexpr integer operator-() const { return {~high + !low, -low}; }
    constexpr integer operator~() const { return {~high, ~low}; }
    constexpr integer &operator++() { return *this += 1; }
    constexpr integer &operator--() { return *this -= 1; }
    constexpr integer operator++(int) { return ++*this - 1; }
    constexpr integer operator--(int) { return --*this + 1; }

    friend constexpr integer operator+(integer a, integer b)
    {
        return {a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
    }
    friend constexpr integer operator-(integer a, integer b)
    {
        return {a.high - b.high - (a.low < b.low), a.low - b.low};
    }
    friend constexpr integer operator*(integer a, integer b)
    {
        return {__simt_multiply_high(a.low, b.low) + a.low * b.high + a.high * b.low, a.low * b.low};
    }
    friend constexpr integer operator/(integer a, integer b)
    {
        integer size = quotient(a.magnitude(), b.magnitude());
        return a.is_negative() != b.is_negative() ? -size : size;
    }
    friend constexpr integer operator%(integer a, integer b) { return a - a / b * b; }
    friend constexpr integer operator&(integer a, integer b) { return {a.high & b.high, a.low & b.low}; }
    friend constexpr integer operator|(integer a, integer b) { return {a.high | b.high, a.low | b.low}; }
    friend constexpr integer operator^(integer a, integer b) { return {a.high ^ b.high, a.low ^ b.low}; }
    friend constexpr bool operator==(integer a, integer b) { return a.high == b.high && a.low == b.low; }
    friend constexpr bool operator!=(integer a, integer b) { return !(a == b); }
    friend constexpr bool operator<(integer a, integer b)
    {
        return a.high == b.high ? a.low < b.low : is_signed ? long(a.high) < long(b.high) : a.high < b.high;
    }
    friend constexpr bool operator>(integer a, integer b) { return b < a; }
    friend constexpr bool operator<=(integer a, integer b) { return !(b < a); }
    friend constexpr bool operator>=(integer a, integer b) { return !(a < b); }

    constexpr integer shifted_left(int count) const
    {
        return count >= 64 ? integer(low << (count - 64), 0)
                           : integer(high << count | low >> 1 >> (63 - count), low << count);
    }
    constexpr integer shifted_right(int count) const
    {
        if (is_negative())
            return ~(~*this >> count);
        return count >= 64 ? integer(0, high >> (count - 64))
                           : integer(high >> count, low >> count | high << 1 << (63 - count));
    }
};

// One 32-bit digit of a long division (Knuth's algorithm D). The divisor has its top bit set, and exceeds `rest`.
constexpr word next_digit(word &rest, word brought_down, word divisor)
{
    word head = divisor >> 32, tail = divisor & 0xffffffff, digit = rest / head, over = rest - digit * head;
    for (; over >> 32 == 0 && (digit >> 32 || digit * tail > (over << 32 | brought_down)); over += head)
        digit--;
    rest = (rest << 32 | brought_down) - digit * divisor;
    return digit;
}

// For a quotient that fits a word.
constexpr word short_quotient(integer<false> dividend, word divisor)
{
    int room = __simt_leading_zeros(divisor);
    integer<false> top = dividend.shifted_left(room);
    word first = next_digit(top.high, top.low >> 32, divisor << room);
    return first << 32 | next_digit(top.high, top.low & 0xffffffff, divisor << room);
}

constexpr integer<false> quotient(integer<false> a, integer<false> b)
{
    if (!b.high)
        return a.high && b.low ? integer<false>(a.high / b.low, short_quotient({a.high % b.low, a.low}, b.low))
                               : integer<false>(0, a.low / b.low);
    // The divisor's leading word gives an estimate that is at most one too large.
    int room = __simt_leading_zeros(b.high);
    word estimate = short_quotient(a.shifted_right(1), b.shifted_left(room).high) >> (63 - room);
    integer<false> least(0, estimate - (estimate != 0));
    return {0, least.low + (a - least * b >= b)};
}

// The usual arithmetic conversions, where one operand is wide.
template <class T> constexpr int rank = is_narrow<T> ? 1 : std::is_floating_point_v<T> ? 4 : 0;
template <bool is_signed> constexpr int rank<integer<is_signed>> = is_signed ? 2 : 3;
template <class T> constexpr bool is_wide = rank<T> == 2 || rank<T> == 3;
template <class A, class B>
using common =
    std::enable_if_t<rank<A> && rank<B> && (is_wide<A> || is_wide<B>), std::conditional_t<(rank<A> > rank<B>), A, B>>;

template <class A, class B, class = common<A, B>> constexpr auto operator<<(A value, B count)
{
    if constexpr (is_wide<A>)
        return value.shifted_left(int(count) & 127);
    else
        return value << int(count);
}
template <class A, class B, class = common<A, B>> constexpr auto operator>>(A value, B count)
{
    if constexpr (is_wide<A>)
        return value.shifted_right(int(count) & 127);
    else
        return value >> int(count);
}

#define __SIMT_MIXED(op) \
    template <class A, class B, class C = common<A, B>> constexpr auto operator op(A a, B b) { return C(a) op C(b); }
#define __SIMT_UPDATE(op) \
    template <class A, class B, class = common<A, B>> constexpr A &operator op##=(A &a, B b) { return a = A(a op b); }
#define __SIMT_BOTH(op) __SIMT_MIXED(op) __SIMT_UPDATE(op)
// clang-format off
__SIMT_BOTH(+) __SIMT_BOTH(-) __SIMT_BOTH(*) __SIMT_BOTH(/) __SIMT_BOTH(%) __SIMT_BOTH(&) __SIMT_BOTH(|) __SIMT_BOTH(^)
__SIMT_MIXED(==) __SIMT_MIXED(!=) __SIMT_MIXED(<) __SIMT_MIXED(>) __SIMT_MIXED(<=) __SIMT_MIXED(>=)
__SIMT_UPDATE(<<) __SIMT_UPDATE(>>)
// clang-format on
#undef __SIMT_MIXED
#undef __SIMT_UPDATE
#undef __SIMT_BOTH
} // namespace __simt_wide

typedef __simt_wide::integer<true> __int128_t;
typedef __simt_wide::integer<false> __uint128_t;

#define __SIMT_CHECKED(name, op) \
    template <class A, class B, class R> constexpr bool __builtin_##name##_overflow(A a, B b, R *result) \
    { \
        static_assert(sizeof(A) <= 8 && sizeof(B) <= 8, "checked arithmetic on __int128 is not supported"); \
        __int128_t exact = __int128_t(a) op b; \
        return (*result = R(exact)) != exact; \
    }
__SIMT_CHECKED(add, +)
__SIMT_CHECKED(sub, -)
__SIMT_CHECKED(mul, *)
#undef __SIMT_CHECKED

template <bool has_sign> struct std::numeric_limits<__simt_wide::integer<has_sign>> {
    static constexpr bool is_specialized = true, is_integer = true, is_exact = true, is_signed = has_sign;
    static constexpr int radix = 2, digits = 128 - has_sign, digits10 = 38;
    static constexpr __simt_wide::integer<has_sign> max() { return {~0ul >> has_sign, ~0ul}; }
    static constexpr __simt_wide::integer<has_sign> min() { return ~max(); }
    static constexpr __simt_wide::integer<has_sign> lowest() { return min(); }
};
#endif
