// libcu++'s cuda::std is the bundled std, which works in kernels too.
#pragma once
#include <limits>
#include <simt/device/traits.h>

namespace cuda::std
{
using namespace ::std;

// Unlike std, it knows the limits of half and bfloat16. These have 16 bits, of which `Digits - 1` hold the fraction.
template <class T, int Digits> struct __float16_limits : ::std::numeric_limits<float> {
    static constexpr int digits = Digits, digits10 = (Digits - 1) * 3 / 10, max_digits10 = digits10 + 2;
    static constexpr int max_exponent = 1 << (15 - Digits), min_exponent = 3 - max_exponent;
    static constexpr int max_exponent10 = max_exponent * 3 / 10, min_exponent10 = (min_exponent - 1) * 3 / 10;
    static constexpr T min() { return __power(min_exponent - 1); }
    static constexpr T max() { return __power(max_exponent, -1); }
    static constexpr T lowest() { return __power(max_exponent, 0x7fff); }
    static constexpr T epsilon() { return __power(1 - Digits); }
    static constexpr T round_error() { return __power(-1); }
    static constexpr T denorm_min() { return T::__from_bits(1); }
    static constexpr T infinity() { return __power(max_exponent); }
    static constexpr T quiet_NaN() { return __power(max_exponent, 1 << (Digits - 2)); }
    static constexpr T signaling_NaN() { return __power(max_exponent, 1 << (Digits - 3)); }

    // The number whose bits are those of a power of two, plus `steps`.
    static constexpr T __power(int exponent, int steps = 0)
    {
        return T::__from_bits(((exponent + max_exponent - 1) << (Digits - 1)) + steps);
    }
};
template <class T, class Bare = ::std::remove_cv_t<T>>
using __limits_of =
    ::std::conditional_t<__simt_is_float16<Bare>, __float16_limits<Bare, __is_same(Bare, __half) ? 11 : 8>,
                         ::std::numeric_limits<T>>;
template <class T> struct numeric_limits : __limits_of<T> {
};

} // namespace cuda::std
