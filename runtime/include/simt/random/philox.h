// Philox 4x32-10 of Salmon, Moraes, Dror and Shaw: a keyed function of a 128-bit counter, which gives four words. As in
// cuRAND, the seed is the key and the subsequence is the counter's upper half.
#pragma once

struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; // the words of `output` that are used up
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

inline uint4 curand_Philox4x32_10(uint4 words, uint2 key)
{
    for (int round = 0; round < 10; round++) {
        __simt_u64 first = words.x * 0xd2511f53ULL, second = words.z * 0xcd9e8d57ULL;
        words = make_uint4(second >> 32 ^ words.y ^ key.x, second, first >> 32 ^ words.w ^ key.y, first);
        key = make_uint2(key.x + 0x9e3779b9, key.y + 0xbb67ae85);
    }
    return words;
}

inline void __simt_philox_skip(curandStatePhilox4_32_10 *state, __simt_u64 subsequences, __simt_u64 numbers)
{
    unsigned used = state->STATE + numbers % 4;
    __simt_u64 steps = numbers / 4 + used / 4;
    __simt_u64 low = ((__simt_u64)state->ctr.y << 32 | state->ctr.x) + steps;
    __simt_u64 high = ((__simt_u64)state->ctr.w << 32 | state->ctr.z) + subsequences + (low < steps);
    state->ctr = make_uint4(low, low >> 32, high, high >> 32);
    state->output = curand_Philox4x32_10(state->ctr, state->key);
    state->STATE = used % 4;
}

inline unsigned __simt_philox_next(curandStatePhilox4_32_10 *state)
{
    uint4 words = state->output;
    unsigned used = state->STATE++;
    if (used == 3)
        __simt_philox_skip(state, 0, 0);
    return used == 0 ? words.x : used == 1 ? words.y : used == 2 ? words.z : words.w;
}
