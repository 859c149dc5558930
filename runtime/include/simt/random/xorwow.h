/* Marsaglia's XORWOW, seeded and split into subsequences as cuRAND does it. It is C, since the host API shares it. */
#ifndef SIMT_RANDOM_XORWOW_H
#define SIMT_RANDOM_XORWOW_H

enum { __simt_xorwow_words = 5, __simt_xorwow_increment = 362437, __simt_xorwow_subsequence_bits = 67 };

/* cuRAND's layout: a counter, the xorshift register, and the unused halves of pairs of normal numbers. */
struct curandStateXORWOW {
    unsigned d, v[__simt_xorwow_words];
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

static inline void __simt_xorshift(unsigned *v)
{
    unsigned t = v[0] ^ v[0] >> 2;
    v[0] = v[1];
    v[1] = v[2];
    v[2] = v[3];
    v[3] = v[4];
    v[4] ^= v[4] << 4 ^ t ^ t << 1;
}

static inline unsigned __simt_xorwow_next(struct curandStateXORWOW *state)
{
    __simt_xorshift(state->v);
    state->d += __simt_xorwow_increment;
    return state->v[4] + state->d;
}

/* Moves the register on by count * 2^power steps. A step is linear over GF(2), so any later register is the sum of some
 * of the next 160, and a polynomial says which. */
static inline void __simt_xorshift_jump(unsigned *v, unsigned long long count, int power)
{
    static const unsigned jumps[][__simt_xorwow_words] = {
#include "xorwow_jumps.def"
    };
    for (; count; count >>= 1, power++) {
        if (!(count & 1))
            continue;
        unsigned now[] = {v[0], v[1], v[2], v[3], v[4]}, sum[] = {0, 0, 0, 0, 0};
        for (int i = 0; i < 32 * __simt_xorwow_words; i++) {
            if (jumps[power][i / 32] >> i % 32 & 1)
                sum[0] ^= now[0], sum[1] ^= now[1], sum[2] ^= now[2], sum[3] ^= now[3], sum[4] ^= now[4];
            __simt_xorshift(now);
        }
        v[0] = sum[0], v[1] = sum[1], v[2] = sum[2], v[3] = sum[3], v[4] = sum[4];
    }
}

/* A subsequence is a whole number of the counter's periods, so it leaves the counter as it is. */
static inline void __simt_xorwow_skip(struct curandStateXORWOW *state, unsigned long long subsequences,
                                      unsigned long long numbers)
{
    __simt_xorshift_jump(state->v, subsequences, __simt_xorwow_subsequence_bits);
    __simt_xorshift_jump(state->v, numbers, 0);
    state->d += __simt_xorwow_increment * (unsigned)numbers;
}

static inline void __simt_xorwow_seed(struct curandStateXORWOW *state, unsigned long long seed)
{
    unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573u;
    unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    struct curandStateXORWOW seeded = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
        0,
        0,
        0,
        0};
    *state = seeded;
}

#endif
