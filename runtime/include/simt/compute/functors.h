// The functors of the compute primitives. A binary one's initial() is the value that a reduction starts from.
#pragma once
#include <assert.h>
#include <limits>
#include <type_traits>

namespace phi::kps
{
namespace details
{

// The type that a T is computed in.
template <typename T> using Precise = std::conditional_t<__simt_is_float16<T>, float, T>;

template <typename T> T largest()
{
    if constexpr (__simt_is_float16<T>)
        return T::__from_bits(T::__narrow(INFINITY) - 1);
    else
        return std::numeric_limits<T>::max();
}

template <typename T> T lowest()
{
    if constexpr (__simt_is_float16<T>)
        return T(-float(largest<T>()));
    else
        return std::numeric_limits<T>::lowest();
}

} // namespace details

// A reduction constructs its unary functor from the number of elements, which only DivideFunctor needs.

template <typename Tx, typename Ty = Tx> struct IdentityFunctor {
    IdentityFunctor() = default;
    explicit IdentityFunctor(int) {}
    Ty operator()(const Tx &x) const { return static_cast<Ty>(x); }
};

template <typename Tx, typename Ty = Tx> struct ExpFunctor {
    ExpFunctor() = default;
    explicit ExpFunctor(int) {}
    Ty operator()(const Tx &x) const { return static_cast<Ty>(static_cast<Tx>(::exp(details::Precise<Tx>(x)))); }
};

template <typename Tx, typename Ty = Tx> struct SquareFunctor {
    SquareFunctor() = default;
    explicit SquareFunctor(int) {}
    Ty operator()(const Tx &x) const { return static_cast<Ty>(x) * static_cast<Ty>(x); }
};

// Negation, and no reciprocal.
template <typename Tx, typename Ty = Tx> struct InverseFunctor {
    InverseFunctor() = default;
    explicit InverseFunctor(int) {}
    Ty operator()(const Tx &x) const { return static_cast<Ty>(-x); }
};

// Divides integers, and multiplies other numbers by the reciprocal.
template <typename Tx, typename Ty = Tx> struct DivideFunctor {
    DivideFunctor() : DivideFunctor(1) {}
    explicit DivideFunctor(int n) : operand(std::is_integral_v<Tx> ? n : 1.0 / n) {}
    Ty operator()(const Tx &x) const
    {
        if constexpr (std::is_integral_v<Tx>)
            return static_cast<Ty>(x / operand);
        else
            return static_cast<Ty>(static_cast<details::Precise<Tx>>(x) * operand);
    }

  private:
    std::conditional_t<std::is_integral_v<Tx>, int, details::Precise<Tx>> operand;
};

template <typename T> struct AddFunctor {
    T initial() const { return static_cast<T>(0.0f); }
    T operator()(const T &a, const T &b) const { return a + b; }
};

template <typename T> struct SubFunctor {
    T initial() const { return static_cast<T>(0.0f); }
    T operator()(const T &a, const T &b) const { return a - b; }
};

template <typename T> struct MulFunctor {
    T initial() const { return static_cast<T>(1.0f); }
    T operator()(const T &a, const T &b) const { return a * b; }
};

template <typename T> struct DivFunctor {
    T initial() const { return static_cast<T>(1.0f); }
    T operator()(const T &a, const T &b) const
    {
        if constexpr (std::is_integral_v<T>)
            assert(b != 0 && "DivFunctor divides an integer by zero");
        return a / b;
    }
};

// Rounds towards zero, despite its name.
template <typename T> struct FloorDivFunctor {
    T initial() const { return static_cast<T>(1.0f); }
    T operator()(const T &a, const T &b) const
    {
        assert(details::Precise<T>(b) != 0 && "FloorDivFunctor divides by zero");
        if constexpr (std::is_integral_v<T>)
            return a / b;
        else
            return static_cast<T>(::trunc(details::Precise<T>(a / b)));
    }
};

template <typename T> struct MinFunctor {
    T initial() const { return details::largest<T>(); }
    T operator()(const T &a, const T &b) const { return b < a ? b : a; }
};

template <typename T> struct MaxFunctor {
    T initial() const { return details::lowest<T>(); }
    T operator()(const T &a, const T &b) const { return b > a ? b : a; }
};

template <typename T> struct LogicalOrFunctor {
    T initial() const { return static_cast<T>(false); }
    T operator()(const T &a, const T &b) const { return static_cast<T>(a || b); }
};

template <typename T> struct LogicalAndFunctor {
    T initial() const { return static_cast<T>(true); }
    T operator()(const T &a, const T &b) const { return static_cast<T>(a && b); }
};

} // namespace phi::kps
