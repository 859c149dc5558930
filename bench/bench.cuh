// The host side of every benchmark. With BENCH_DESCRIBE set, a program does not launch its kernel: it writes the launch
// and its data to standard output, for opencl/twin.c to repeat.
#pragma once

#include "timing.h"

#include <cuda_runtime.h>

struct Buffer {
    const void *address;
    Argument argument;
};

static Buffer buffers[16];
static int buffer_count;

// A device array whose element i is make(i).
template <class T, class Make> T *filled(size_t count, Make make)
{
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (size_t i = 0; i < count; i++)
        host[i] = make(i);
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    buffers[buffer_count++] = {device, {BUFFER, count * sizeof(T)}};
    return device;
}

template <class T = float> T *random_reals(size_t count, uint32_t seed, float low = -1, float high = 1)
{
    return filled<T>(count, [&](size_t) { return low + (high - low) * ((float)next_random(&seed) / 16777216.0f); });
}

template <class T> T *random_integers(size_t count, uint32_t seed, uint32_t limit)
{
    return filled<T>(count, [&](size_t) { return (T)((uint64_t)next_random(&seed) * limit >> 24); });
}

// Marks the newest array as the one to check.
template <class T> T *result(T *array)
{
    bool is_real = T(0.5) != T(0);
    buffers[buffer_count - 1].argument.role = !is_real ? RESULT_WORDS : sizeof(T) == 8 ? RESULT_DOUBLES : RESULT_FLOATS;
    return array;
}

template <class T = float> T *zeroed_result(size_t count)
{
    return result(filled<T>(count, [](size_t) { return T(0); }));
}

inline void *download(const Buffer &buffer)
{
    void *host = malloc(buffer.argument.bytes);
    cudaMemcpy(host, buffer.address, buffer.argument.bytes, cudaMemcpyDeviceToHost);
    return host;
}

inline void describe_bytes(Argument argument, const void *bytes)
{
    fwrite(&argument, sizeof argument, 1, stdout);
    fwrite(bytes, argument.bytes, 1, stdout);
}

template <class T> void describe_argument(T value)
{
    describe_bytes({SCALAR, sizeof value}, &value);
}

template <class T> void describe_argument(T *array)
{
    for (int i = 0; i < buffer_count; i++)
        if (buffers[i].address == array)
            describe_bytes(buffers[i].argument, download(buffers[i]));
}

inline Geometry geometry_of(dim3 grid, dim3 block)
{
    return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
}

template <class... Arguments> void describe_if_asked(Geometry geometry, Arguments... arguments)
{
    if (!getenv("BENCH_DESCRIBE"))
        return;
    fwrite(&geometry, sizeof geometry, 1, stdout);
    (describe_argument(arguments), ...);
    exit(0);
}

inline void finish_launch(Timing *timing)
{
    if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess)
        exit(1);
    timing_stop(timing);
    for (int i = 0; timing->launches == 1 && i < buffer_count; i++)
        if (buffers[i].argument.role != BUFFER)
            timing_take_checksum(timing, buffers[i].argument, download(buffers[i]));
}

inline int blocks_for(int threads, int block)
{
    return (threads + block - 1) / block;
}

#define MEASURE(kernel, grid, block, ...) \
    do { \
        describe_if_asked(geometry_of(grid, block), __VA_ARGS__); \
        Timing timing = {}; \
        while (timing_start(&timing)) { \
            kernel<<<grid, block>>>(__VA_ARGS__); \
            finish_launch(&timing); \
        } \
        timing_report(&timing); \
    } while (0)
