/* What a benchmark and its twin have in common: how a launch is described, timed and reported. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A description is a Geometry, and then each Argument followed by its bytes. */
typedef struct {
    size_t grid[3], block[3];
} Geometry;

typedef enum { SCALAR, BUFFER, RESULT_FLOATS, RESULT_DOUBLES, RESULT_WORDS } Role;

typedef struct {
    Role role;
    size_t bytes;
} Argument;

/* 24 bits. */
static inline uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return *state >> 8;
}

static inline double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

typedef struct {
    int launches;
    double started, total, best;
    double checksum, squares;
} Timing;

/* There are at least three launches, and as many as fit in BENCH_MS milliseconds. */
static inline int timing_start(Timing *timing)
{
    const char *budget = getenv("BENCH_MS");
    timing->started = now_ms();
    return timing->launches < 3 || timing->total < (budget ? strtod(budget, NULL) : 300);
}

static inline void timing_stop(Timing *timing)
{
    double ms = now_ms() - timing->started;
    if (timing->launches == 0 || ms < timing->best)
        timing->best = ms;
    if (timing->launches++ > 0) /* the first may include compilation */
        timing->total += ms;
}

/* A sum under random weights of mean zero, so that wrong or misplaced values do not average out. Rounding moves it in
 * proportion to the result's norm, whose square is left at 0 for integers: they must agree exactly. */
static inline void timing_take_checksum(Timing *timing, Argument result, const void *values)
{
    uint32_t state = 99;
    for (size_t i = 0; i < result.bytes / (result.role == RESULT_DOUBLES ? 8 : 4); i++) {
        double value = result.role == RESULT_DOUBLES  ? ((const double *)values)[i]
                       : result.role == RESULT_FLOATS ? (double)((const float *)values)[i]
                                                      : (double)((const uint32_t *)values)[i];
        timing->checksum += value * (next_random(&state) / 8388608.0 - 1.0);
        timing->squares += result.role == RESULT_WORDS ? 0 : value * value;
    }
}

static inline void timing_report(const Timing *timing)
{
    printf("kernel_ms=%.4f checksum=%.17g squares=%.9g\n", timing->best, timing->checksum, timing->squares);
}

#endif
