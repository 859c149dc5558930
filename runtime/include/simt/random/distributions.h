/* From random words to cuRAND's uniform and normal numbers. It is C, since the host API shares it. */
#ifndef SIMT_RANDOM_DISTRIBUTIONS_H
#define SIMT_RANDOM_DISTRIBUTIONS_H

#include "../../vector_types.h"
#include <math.h>

/* Above 0, and at most 1. */
static inline float __simt_uniform_float(unsigned word) { return (float)word * 0x1p-32F + 0x1p-33F; }

static inline double __simt_uniform_double(unsigned first, unsigned second)
{
    return (double)(first ^ (unsigned long long)second << 21) * 0x1p-53 + 0x1p-54;
}

/* Box and Muller's pair of independent normal numbers. */
static inline float2 __simt_normal_floats(unsigned first, unsigned second)
{
    float radius = sqrtf(-2 * logf(__simt_uniform_float(first)));
    float angle = (float)second * (float)(0x1p-31 * M_PI) + (float)(0x1p-32 * M_PI);
    return make_float2(sinf(angle) * radius, cosf(angle) * radius);
}

static inline double2 __simt_normal_doubles(uint4 words)
{
    double radius = sqrt(-2 * log(__simt_uniform_double(words.x, words.y)));
    double angle = __simt_uniform_double(words.z, words.w) * (2 * M_PI);
    return make_double2(sin(angle) * radius, cos(angle) * radius);
}

#endif
