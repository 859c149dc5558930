// cuRAND's device API, with the generators XORWOW and Philox. They give the same words as NVIDIA's.
#pragma once
#define CURAND_KERNEL_H_
#include <curand.h>
#include <simt/random/distributions.h>
#include <simt/random/philox.h>
#include <simt/random/xorwow.h>

typedef curandStateXORWOW curandStateXORWOW_t;
typedef curandStateXORWOW curandState_t;
typedef curandStateXORWOW curandState;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

inline void curand_init(__simt_u64 seed, __simt_u64 subsequence, __simt_u64 offset, curandStateXORWOW *state)
{
    __simt_xorwow_seed(state, seed);
    __simt_xorwow_skip(state, subsequence, offset);
}
inline void skipahead(__simt_u64 count, curandStateXORWOW *state) { __simt_xorwow_skip(state, 0, count); }
inline void skipahead_sequence(__simt_u64 count, curandStateXORWOW *state) { __simt_xorwow_skip(state, count, 0); }
inline unsigned curand(curandStateXORWOW *state) { return __simt_xorwow_next(state); }

inline void curand_init(__simt_u64 seed, __simt_u64 subsequence, __simt_u64 offset, curandStatePhilox4_32_10 *state)
{
    *state = {};
    state->key = make_uint2(seed, seed >> 32);
    __simt_philox_skip(state, subsequence, offset);
}
inline void skipahead(__simt_u64 count, curandStatePhilox4_32_10 *state) { __simt_philox_skip(state, 0, count); }
inline void skipahead_sequence(__simt_u64 count, curandStatePhilox4_32_10 *state)
{
    __simt_philox_skip(state, count, 0);
}
inline unsigned curand(curandStatePhilox4_32_10 *state) { return __simt_philox_next(state); }

// The rest is the same for both generators. Braces fix the order in which words are drawn.

template <class State> uint4 curand4(State *state)
{
    return {curand(state), curand(state), curand(state), curand(state)};
}

template <class State> float curand_uniform(State *state) { return __simt_uniform_float(curand(state)); }
template <class State> float4 curand_uniform4(State *state)
{
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state), curand_uniform(state)};
}

template <class State> double __simt_draw_double(State *state)
{
    uint2 words = {curand(state), curand(state)};
    return __simt_uniform_double(words.x, words.y);
}
inline double curand_uniform_double(curandStateXORWOW *state) { return __simt_draw_double(state); }
// cuRAND spends only one of Philox's words on this.
inline double curand_uniform_double(curandStatePhilox4_32_10 *state) { return (curand(state) + 1.0) * 0x1p-32; }
template <class State> double2 curand_uniform2_double(State *state)
{
    return {__simt_draw_double(state), __simt_draw_double(state)};
}

template <class State> float2 curand_normal2(State *state)
{
    uint2 words = {curand(state), curand(state)};
    return __simt_normal_floats(words.x, words.y);
}
template <class State> double2 curand_normal2_double(State *state) { return __simt_normal_doubles(curand4(state)); }

// Four numbers are two pairs.
template <class Four, class Draw> Four __simt_two_pairs(Draw draw)
{
    auto first = draw();
    auto second = draw();
    return {first.x, first.y, second.x, second.y};
}

// One number is half a pair. The other half is kept for the next call of the same kind.
enum { __simt_kept_normal = 1, __simt_kept_log_normal };
template <class T, class Draw> T __simt_half_pair(int kind, int &kept_kind, T &kept, Draw draw)
{
    if (kept_kind == kind) {
        kept_kind = 0;
        return kept;
    }
    auto pair = draw();
    kept_kind = kind;
    kept = pair.y;
    return pair.x;
}

#define __SIMT_NORMAL(T, suffix) \
    template <class State> T##2 curand_log_normal2##suffix(State *state, T mean, T deviation) \
    { \
        T##2 pair = curand_normal2##suffix(state); \
        return {exp(mean + deviation * pair.x), exp(mean + deviation * pair.y)}; \
    } \
    template <class State> T##4 curand_normal4##suffix(State *state) \
    { \
        return __simt_two_pairs<T##4>([=] { return curand_normal2##suffix(state); }); \
    } \
    template <class State> T##4 curand_log_normal4##suffix(State *state, T mean, T deviation) \
    { \
        return __simt_two_pairs<T##4>([=] { return curand_log_normal2##suffix(state, mean, deviation); }); \
    } \
    template <class State> T __simt_standard_normal##suffix(State *state, int kind) \
    { \
        auto draw = [=] { return curand_normal2##suffix(state); }; \
        return __simt_half_pair(kind, state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, draw); \
    } \
    template <class State> T curand_normal##suffix(State *state) \
    { \
        return __simt_standard_normal##suffix(state, __simt_kept_normal); \
    } \
    template <class State> T curand_log_normal##suffix(State *state, T mean, T deviation) \
    { \
        return exp(mean + deviation * __simt_standard_normal##suffix(state, __simt_kept_log_normal)); \
    }
__SIMT_NORMAL(float, )
__SIMT_NORMAL(double, _double)

template <class State> double4 curand_uniform4_double(State *state)
{
    return __simt_two_pairs<double4>([=] { return curand_uniform2_double(state); });
}
