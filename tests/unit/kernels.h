/* Kernels written by hand, as the code generator would emit them, for the tests of the runtime. */
#ifndef SIMTCC_TESTS_UNIT_KERNELS_H
#define SIMTCC_TESTS_UNIT_KERNELS_H

#include "runtime/api/api.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each kernel takes one pointer, and has 4 KiB of shared memory. */
#define DESCRIBE_KERNEL(name, schedule) \
    static simt_kernel name; \
    static simt_kernel *const name##_list[] = {&name}; \
    static simt_module name##_module = {SIMT_ABI_VERSION, .kernels = name##_list, .kernel_count = 1}; \
    static const simt_code name##_code = {name##_run, schedule, 0, 0}; \
    static const simt_parameter name##_parameter = {"data", "*i4", 0, sizeof(int *)}; \
    static simt_kernel name = { \
        #name, #name, &name##_code, &name##_module, &name##_parameter, 1, 8, 4096, .site = {"test.cu", 1, 1, 0}}

/* A body follows that runs a range of blocks, and sees `context` and `data`. */
#define BLOCK_KERNEL(name) \
    static void name##_body(const simt_context *context, int *data); \
    static void name##_run(const simt_context *context, const void *arguments) \
    { \
        name##_body(context, *(int *const *)arguments); \
    } \
    DESCRIBE_KERNEL(name, SIMT_SCHEDULE_LOOPS); \
    static void name##_body(__attribute__((unused)) const simt_context *context, __attribute__((unused)) int *data)

/* A body follows that runs one thread, and sees `thread` and `data`. */
#define FIBER_KERNEL(name) \
    static void name##_body(simt_thread *thread, int *data); \
    static void name##_thread(simt_thread *thread, const void *arguments) \
    { \
        name##_body(thread, *(int *const *)arguments); \
    } \
    static void name##_run(const simt_context *context, const void *arguments) \
    { \
        simt_run_fibers(context, arguments, name##_thread, 0); \
    } \
    DESCRIBE_KERNEL(name, SIMT_SCHEDULE_FIBERS); \
    static void name##_body(simt_thread *thread, __attribute__((unused)) int *data)

/* A sync point, which reports call test.cu:`line`. */
#define AT(line) \
    ({ \
        static const simt_site site = {"test.cu", line, 5, line}; \
        &site; \
    })

static inline void launch(simt_kernel *kernel, unsigned blocks, unsigned threads, int *data)
{
    simt_launch(kernel, &(simt_launch_config){.grid_dim = {blocks, 1, 1}, .block_dim = {threads, 1, 1}}, &data);
}

static inline int *zeros(size_t count)
{
    void *memory;
    ck_assert_int_eq(cudaMallocManaged(&memory, count * sizeof(int), cudaMemAttachGlobal), cudaSuccess);
    return memory;
}

static inline int atomic_add(int *address, int value)
{
    return (int)simt_atomic_32(address, SIMT_ATOMIC_ADD, value);
}

/* Check runs each test in a process of its own, so none has to put the descriptor back. */
static inline void capture(int descriptor)
{
    FILE *file = tmpfile();
    fflush(NULL);
    ck_assert(file && dup2(fileno(file), descriptor) == descriptor);
    fclose(file);
}

static inline const char *captured(int descriptor)
{
    static char text[4096];
    fflush(NULL);
    ssize_t size = pread(descriptor, text, sizeof text - 1, 0);
    ck_assert_int_ge(size, 0);
    text[size] = 0;
    return text;
}

#define ck_assert_contains(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in: %s", part, text)

#endif
