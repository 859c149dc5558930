/* The inexact functions that kernels call most, on vectors of SIMT_LANES floats. Gangs inline them, and other schedules
 * call one lane of them in the runtime. Nothing is fused, so every CPU gives the same bits. Whoever includes this
 * defines simt_f32, simt_i32, simt_pick and SIMT_INLINE. The polynomials are minimax fits for relative error. */
#ifndef SIMTCC_RUNTIME_ELEMENTARY_H
#define SIMTCC_RUNTIME_ELEMENTARY_H

/* The first has nine bits, so its product with an exponent is exact. */
#define SIMT_LN2_HIGH 0.693359375F
#define SIMT_LN2_LOW (-2.12194440e-4F)
#define SIMT_ROUNDER 0x1.8p23F /* a sum with it has an integer in its low bits */
#define SIMT_CHOOSE(mask, on, off) ((simt_f32)simt_pick(mask, on, off))
#define SIMT_FLOATS(value) ((value) - (simt_f32){0})

/* e^x / 2^n, for the integer n that is nearest to x / ln 2. */
SIMT_INLINE simt_f32 simt_exp_fraction(simt_f32 x, simt_i32 *n)
{
    simt_f32 rounded = x * 1.44269504F + SIMT_ROUNDER, whole = rounded - SIMT_ROUNDER;
    simt_f32 r = x - whole * SIMT_LN2_HIGH - whole * SIMT_LN2_LOW, square = r * r;
    simt_f32 tail =
        (0.49999994F + r * 0.166665211F) + square * (0.041668389F + r * 0.00836873613F + square * 0.0013814558F);
    *n = (simt_i32)rounded - (simt_i32)SIMT_FLOATS(SIMT_ROUNDER);
    return 1 + (r + square * tail);
}

SIMT_INLINE simt_f32 simt_power_of_two(simt_i32 n)
{
    return (simt_f32)((n + 127) << 23);
}

SIMT_INLINE simt_f32 simt_f32_exp(simt_f32 x)
{
    x = SIMT_CHOOSE(x < -105, SIMT_FLOATS(-105), SIMT_CHOOSE(x > 89, SIMT_FLOATS(89), x));
    simt_i32 n;
    simt_f32 fraction = simt_exp_fraction(x, &n);
    /* In two steps, to reach subnormal numbers and infinity. */
    return fraction * simt_power_of_two(n >> 1) * simt_power_of_two(n - (n >> 1));
}

SIMT_INLINE simt_f32 simt_f32_log(simt_f32 x)
{
    /* x is 2^n (1 + f), with 1 + f between the roots of 1/2 and 2. */
    simt_i32 is_subnormal = x < 0x1p-126F, bits = (simt_i32)SIMT_CHOOSE(is_subnormal, x * 0x1p23F, x);
    simt_i32 exponent = (bits - 0x3f3504f3) >> 23;
    simt_f32 n = __builtin_convertvector(exponent - (is_subnormal & 23), simt_f32);
    simt_f32 f = (simt_f32)(bits - (exponent << 23)) - 1, square = f * f;
    simt_f32 low = (0.333333313F - f * 0.250008225F) + square * (0.200012267F - f * 0.166233525F);
    simt_f32 high = (0.142017484F - f * 0.131602198F) + square * (0.127616733F - f * 0.076345183F);
    simt_f32 small = f * square * (low + square * square * high) + n * SIMT_LN2_LOW - 0.5F * square;
    simt_f32 special = SIMT_CHOOSE(x == 0, SIMT_FLOATS(-__builtin_inff()), ((simt_i32)x | (x < 0)) & 0x7fffffff);
    return SIMT_CHOOSE((x > 0) & (x < __builtin_inff()), (f + small) + n * SIMT_LN2_HIGH, special);
}

SIMT_INLINE simt_f32 simt_f32_tanh(simt_f32 x)
{
    simt_f32 size = (simt_f32)((simt_i32)x & 0x7fffffff), s = x * x;
    simt_f32 series =
        (-0.333332837F + s * 0.133314908F) + s * s * (-0.0537434965F + s * 0.0206505787F - s * s * 0.00571703678F);
    simt_i32 n;
    simt_f32 fraction = simt_exp_fraction(SIMT_CHOOSE(size < 10, size + size, SIMT_FLOATS(20)), &n);
    simt_f32 result =
        SIMT_CHOOSE(size >= 0.625F, 1 - 2 / (fraction * simt_power_of_two(n) + 1), size + size * s * series);
    return SIMT_CHOOSE(x != x, x, (simt_i32)result | ((simt_i32)x ^ (simt_i32)size));
}

#endif
