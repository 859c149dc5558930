/* cuRAND's host API. A generator draws from 4096 subsequences of XORWOW in turn, one number or one pair from each,
 * which is the order of NVIDIA's default generator. Numbers are made on the host and copied to the device. */
#include "runtime/include/curand.h"
#include "runtime/include/simt/random/distributions.h"
#include "runtime/include/simt/random/xorwow.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SUBSEQUENCE_COUNT = 4096, BATCH_BYTES = 32768 };

typedef struct curandStateXORWOW State;

struct curandGenerator_st {
    bool is_on_host, is_seeded;
    cudaStream_t stream;
    unsigned long long seed, offset;
    State states[SUBSEQUENCE_COUNT];
};

typedef struct {
    double mean, deviation;
    bool is_logarithmic;
} Shape;

/* Writes the next number, or pair of numbers, of one subsequence. */
typedef void Draw(State *state, Shape shape, void *result);

curandStatus_t curandGetVersion(int *version)
{
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type)
{
    if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW)
        return CURAND_STATUS_TYPE_ERROR;
    *generator = calloc(1, sizeof **generator);
    return *generator ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type)
{
    curandStatus_t status = curandCreateGenerator(generator, type);
    if (status == CURAND_STATUS_SUCCESS)
        (*generator)->is_on_host = true;
    return status;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->is_seeded &= seed == generator->seed;
    generator->seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->is_seeded &= offset == generator->offset;
    generator->offset = offset;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    bool is_known = ordering == CURAND_ORDERING_PSEUDO_BEST || ordering == CURAND_ORDERING_PSEUDO_DEFAULT ||
                    ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    return is_known ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->is_seeded)
        return CURAND_STATUS_SUCCESS;
    State state;
    __simt_xorwow_seed(&state, generator->seed);
    __simt_xorwow_skip(&state, 0, generator->offset / SUBSEQUENCE_COUNT);
    for (unsigned i = 0; i < SUBSEQUENCE_COUNT; i++) {
        generator->states[i] = state;
        if (i < generator->offset % SUBSEQUENCE_COUNT)
            __simt_xorwow_next(&generator->states[i]);
        __simt_xorwow_skip(&state, 1, 0);
    }
    generator->is_seeded = true;
    return CURAND_STATUS_SUCCESS;
}

static bool deliver(curandGenerator_t generator, void *output, const void *batch, size_t bytes)
{
    if (generator->is_on_host) {
        memcpy(output, batch, bytes);
        return true;
    }
    /* A copy from pageable memory has read its source when it returns. */
    return cudaMemcpyAsync(output, batch, bytes, cudaMemcpyDefault, generator->stream) == cudaSuccess;
}

static curandStatus_t generate(curandGenerator_t generator, char *output, size_t bytes, Draw *draw, size_t draw_bytes,
                               Shape shape)
{
    curandStatus_t status = curandGenerateSeeds(generator);
    if (status != CURAND_STATUS_SUCCESS)
        return status;
    if (bytes % draw_bytes)
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    double2 batch[BATCH_BYTES / sizeof(double2)];
    for (size_t done = 0; done < bytes; done += sizeof batch) {
        size_t size = bytes - done < sizeof batch ? bytes - done : sizeof batch;
        for (size_t at = 0; at < size; at += draw_bytes)
            draw(&generator->states[generator->offset++ % SUBSEQUENCE_COUNT], shape, (char *)batch + at);
        if (!deliver(generator, output + done, batch, size))
            return CURAND_STATUS_LAUNCH_FAILURE;
    }
    return CURAND_STATUS_SUCCESS;
}

static void draw_word(State *state, Shape shape, void *result)
{
    (void)shape;
    *(unsigned *)result = __simt_xorwow_next(state);
}

static void draw_uniform(State *state, Shape shape, void *result)
{
    (void)shape;
    *(float *)result = __simt_uniform_float(__simt_xorwow_next(state));
}

static uint2 next_two(State *state)
{
    unsigned first = __simt_xorwow_next(state);
    return make_uint2(first, __simt_xorwow_next(state));
}

static void draw_uniform_double(State *state, Shape shape, void *result)
{
    (void)shape;
    uint2 words = next_two(state);
    *(double *)result = __simt_uniform_double(words.x, words.y);
}

static void draw_normal(State *state, Shape shape, void *result)
{
    uint2 words = next_two(state);
    float2 pair = __simt_normal_floats(words.x, words.y);
    pair = make_float2((float)(shape.mean + shape.deviation * pair.x), (float)(shape.mean + shape.deviation * pair.y));
    *(float2 *)result = shape.is_logarithmic ? make_float2(expf(pair.x), expf(pair.y)) : pair;
}

static void draw_normal_double(State *state, Shape shape, void *result)
{
    uint2 first = next_two(state), second = next_two(state);
    double2 pair = __simt_normal_doubles(make_uint4(first.x, first.y, second.x, second.y));
    pair = make_double2(shape.mean + shape.deviation * pair.x, shape.mean + shape.deviation * pair.y);
    *(double2 *)result = shape.is_logarithmic ? make_double2(exp(pair.x), exp(pair.y)) : pair;
}

#define GENERATE(draw, Drawn, ...) \
    generate(generator, (char *)output, count * sizeof *output, draw, sizeof(Drawn), (Shape){__VA_ARGS__})

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count)
{
    return GENERATE(draw_word, unsigned, 0);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count)
{
    return GENERATE(draw_uniform, float, 0);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output, size_t count)
{
    return GENERATE(draw_uniform_double, double, 0);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                    float deviation)
{
    return GENERATE(draw_normal, float2, mean, deviation, false);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *output, size_t count, double mean,
                                          double deviation)
{
    return GENERATE(draw_normal_double, double2, mean, deviation, false);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                       float deviation)
{
    return GENERATE(draw_normal, float2, mean, deviation, true);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *output, size_t count, double mean,
                                             double deviation)
{
    return GENERATE(draw_normal_double, double2, mean, deviation, true);
}
