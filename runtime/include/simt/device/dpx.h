// The DPX intrinsics, for dynamic programming: a minimum or maximum, fused with an addition or a second one.
#pragma once
#include <simt/device/packed.h>

template <class T> __device__ T __simt_add_words(T a, T b) { return a + b; }

// `pick` and `add` work on the elements of a Word.
#define __SIMT_DPX(op, type, Word, pick, add) \
    __device__ inline Word __vi##op##3_##type(Word a, Word b, Word c) { return pick(pick(a, b), c); } \
    __device__ inline Word __viadd##op##_##type(Word a, Word b, Word c) { return pick(add(a, b), c); }
// For signed elements, the forms that raise a negative result to zero.
#define __SIMT_DPX_RELU(op, type, Word, pick, greater) \
    __device__ inline Word __vi##op##_##type##_relu(Word a, Word b) { return greater(pick(a, b), 0); } \
    __device__ inline Word __vi##op##3_##type##_relu(Word a, Word b, Word c) \
    { \
        return greater(__vi##op##3_##type(a, b, c), 0); \
    } \
    __device__ inline Word __viadd##op##_##type##_relu(Word a, Word b, Word c) \
    { \
        return greater(__viadd##op##_##type(a, b, c), 0); \
    }
// The forms that also tell whether they picked `a`.
#define __SIMT_DPX_CHOICE(op, letter, Word) \
    __device__ inline Word __vib##op##_##letter##32(Word a, Word b, bool *is_a) \
    { \
        return *is_a = op(a, b) == a, op(a, b); \
    } \
    __device__ inline unsigned __vib##op##_##letter##16x2(unsigned a, unsigned b, bool *high_is_a, bool *low_is_a) \
    { \
        unsigned picked = __v##op##letter##2(a, b); \
        return *high_is_a = (picked ^ a) >> 16 == 0, *low_is_a = (picked ^ a) << 16 == 0, picked; \
    }
#define __SIMT_DPX_FAMILY(op) \
    __SIMT_DPX(op, s32, int, op, __simt_add_words) \
    __SIMT_DPX(op, u32, unsigned, op, __simt_add_words) \
    __SIMT_DPX(op, s16x2, unsigned, __v##op##s2, __vadd2) \
    __SIMT_DPX(op, u16x2, unsigned, __v##op##u2, __vadd2) \
    __SIMT_DPX_RELU(op, s32, int, op, max) \
    __SIMT_DPX_RELU(op, s16x2, unsigned, __v##op##s2, __vmaxs2) \
    __SIMT_DPX_CHOICE(op, s, int) \
    __SIMT_DPX_CHOICE(op, u, unsigned)
__SIMT_DPX_FAMILY(min)
__SIMT_DPX_FAMILY(max)
