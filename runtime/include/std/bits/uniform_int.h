// Uniform integers, drawn from an engine in the way that libstdc++ 11 and later draw them.
#pragma once
#include <bits/distribution.h>
#include <limits>

namespace std
{
inline namespace __simt
{

// A number from 0 to `top`, inclusive.
template <class Engine> unsigned long __draw(Engine &engine, unsigned long top)
{
    const unsigned long low = Engine::min(), range = Engine::max() - low, count = top + 1;
    if (top == range)
        return engine() - low;
    if (top > range) { // the upper digits first, in base range + 1
        for (;;) {
            unsigned long upper = (range + 1) * std::__draw(engine, top / (range + 1));
            unsigned long drawn = upper + (engine() - low);
            if (drawn >= upper && drawn <= top)
                return drawn;
        }
    }
    // An engine of 32 or 64 full bits is scaled by Lemire's multiplication, any other by division.
    for (;;) {
        unsigned long drawn = engine() - low;
        if (range == ~0U) {
            if (unsigned(drawn * count) >= -unsigned(count) % count)
                return drawn * count >> 32;
        } else if (range == ~0UL) {
            if (drawn * count >= -count % count)
                return __simt_multiply_high(drawn, count);
        } else if (drawn < range / count * count) {
            return drawn / (range / count);
        }
    }
}

template <class T = int> struct uniform_int_distribution {
    __SIMT_TWO_PARAMETERS(uniform_int_distribution, T, a, 0, T, b, numeric_limits<T>::max())
    T min() const { return a(); }
    T max() const { return b(); }
    template <class Engine> T operator()(Engine &engine, const param_type &range)
    {
        return T(std::__draw(engine, (unsigned long)range.__second - (unsigned long)range.__first) + range.__first);
    }
};

}
}
