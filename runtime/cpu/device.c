/* The CPU as a device. All work is done when its call returns, so a stream is nothing and an event is a time. Yet a
 * kernel's output and its failure show only at the next call that would wait for a GPU. */
#include "runtime/cpu/cpu.h"

#include "runtime/cpu/children.h"
#include "runtime/cpu/fibers.h"
#include "runtime/cpu/heap.h"
#include "runtime/cpu/output.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STACK_BYTES = 512 << 10 };

/* What a reset puts back into a variable. */
typedef struct InitialValue {
    struct InitialValue *next;
    char *address;
    size_t size;
    bool is_zero;
    char bytes[];
} InitialValue;

static InitialValue *initial_values;
static _Atomic cudaError_t failure;
static char *_Atomic failure_report;

/* Failures */

static void fail_at_exit(int status, void *unused)
{
    (void)unused;
    if (status == EXIT_SUCCESS)
        exit(EXIT_FAILURE); /* glibc goes on with the remaining handlers */
}

/* An assertion or a trap is the program's own doing. After anything else it does not get to claim success. */
static void record_failure(cudaError_t error, char *report)
{
    if (!simt_is_embedded()) {
        fflush(stdout);
        if (report)
            fputs(report, stderr);
        if (error != cudaErrorAssert && error != cudaErrorLaunchFailure)
            on_exit(fail_at_exit, NULL);
    }
    free(atomic_exchange(&failure_report, report));
    failure = error;
}

char *simt_cpu_recover(void)
{
    failure = cudaSuccess;
    return atomic_exchange(&failure_report, NULL);
}

/* The device */

static cudaError_t describe(struct cudaDeviceProp *properties)
{
    *properties = *simt_cpu_properties();
    return cudaSuccess;
}

static cudaError_t available_memory(size_t *bytes)
{
    *bytes = simt_heap_available();
    return cudaSuccess;
}

static cudaError_t set_limit(enum cudaLimit limit, size_t value)
{
    if (limit == cudaLimitStackSize && value > MOST_STACK_BYTES)
        return cudaErrorInvalidValue;
    if (limit == cudaLimitStackSize) /* libtcc's frames are several times a GPU's */
        simt_fibers_extend_stacks(8 * value);
    if (limit == cudaLimitMallocHeapSize)
        simt_heap_limit_malloc(value);
    return cudaSuccess;
}

static cudaError_t synchronize(void)
{
    simt_output_flush();
    return failure;
}

/* Only what has changed is written: a constant may be read-only, and a large array untouched. */
static void restore(const InitialValue *value)
{
    char *address = value->address;
    if (!value->is_zero && memcmp(address, value->bytes, value->size) != 0)
        memcpy(address, value->bytes, value->size);
    if (value->is_zero && (address[0] || memcmp(address, address + 1, value->size - 1) != 0))
        memset(address, 0, value->size);
}

static cudaError_t reset(bool keeps_memory)
{
    (void)keeps_memory;
    simt_output_flush();
    free(simt_cpu_recover());
    simt_lock(SIMT_LOCK_MODULES);
    for (const InitialValue *value = initial_values; value; value = value->next)
        restore(value);
    simt_unlock(SIMT_LOCK_MODULES);
    return cudaSuccess;
}

/* Memory */

static cudaError_t allocate(SimtMemoryKind kind, size_t size, void **address)
{
    if (kind != SIMT_MEMORY_REGISTERED)
        *address = simt_heap_allocate(kind, size);
    return *address ? cudaSuccess : cudaErrorMemoryAllocation;
}

static cudaError_t release(SimtMemoryKind kind, size_t size, void *address)
{
    if (kind != SIMT_MEMORY_REGISTERED)
        simt_heap_release(kind, size, address);
    return cudaSuccess;
}

static cudaError_t transfer(const SimtTransfer *transfer, void *stream)
{
    (void)stream;
    if (!failure)
        simt_cpu_transfer(transfer);
    return transfer->waits ? synchronize() : cudaSuccess;
}

/* Kernels */

static void remember_initial_value(const simt_variable *variable, char *address)
{
    size_t kept = variable->is_initialised ? variable->size : 0;
    InitialValue *value = simt_allocate_zeroed(sizeof *value + kept);
    *value = (InitialValue){initial_values, address, variable->size, !kept};
    memcpy(value->bytes, address, kept);
    initial_values = value;
}

static cudaError_t load_module(simt_module *module)
{
    for (unsigned i = 0; i < module->variable_count; i++) {
        const simt_variable *variable = &module->variables[i];
        if (variable->space == SIMT_SPACE_SHARED)
            module->addresses[i] = (void *)simt_areas_add_variable(variable->size);
        else if (variable->size)
            remember_initial_value(variable, module->addresses[i]);
    }
    return cudaSuccess;
}

static cudaError_t variable_address(simt_module *module, unsigned index, void **address)
{
    *address = module->addresses[index];
    return cudaSuccess;
}

static cudaError_t launch(const SimtLaunch *launch)
{
    if (failure)
        return cudaSuccess;
    char *report;
    cudaError_t error = simt_run_family(launch, &report);
    if (error)
        record_failure(error, report);
    return cudaSuccess;
}

/* Streams and events */

static cudaError_t stream_create(unsigned flags, int priority, void **stream)
{
    (void)flags, (void)priority;
    *stream = NULL;
    return cudaSuccess;
}

static cudaError_t destroy(void *stream_or_event)
{
    free(stream_or_event);
    return cudaSuccess;
}

static cudaError_t finish(void *stream_or_event, bool waits)
{
    (void)stream_or_event;
    return waits ? synchronize() : failure;
}

static cudaError_t stream_wait_event(void *stream, void *event)
{
    (void)stream, (void)event;
    return cudaSuccess;
}

static cudaError_t stream_call(void *stream, void (*function)(void *), void *data)
{
    (void)stream;
    cudaError_t error = synchronize();
    if (!error)
        function(data);
    return error;
}

static cudaError_t event_create(unsigned flags, void **event)
{
    (void)flags;
    *event = simt_allocate_zeroed(sizeof(atomic_long));
    return cudaSuccess;
}

static cudaError_t event_record(void *event, void *stream)
{
    (void)stream;
    *(atomic_long *)event = simt_clock();
    return cudaSuccess;
}

static cudaError_t event_elapsed(void *start, void *end, float *milliseconds)
{
    *milliseconds = (float)(*(atomic_long *)end - *(atomic_long *)start) / SIMT_MILLISECOND;
    return failure;
}

const SimtDevice simt_cpu_device = {
    .describe = describe,
    .available_memory = available_memory,
    .set_limit = set_limit,
    .synchronize = synchronize,
    .reset = reset,
    .allocate = allocate,
    .release = release,
    .transfer = transfer,
    .load_module = load_module,
    .variable_address = variable_address,
    .launch = launch,
    .stream_create = stream_create,
    .stream_destroy = destroy,
    .stream_finish = finish,
    .stream_wait_event = stream_wait_event,
    .stream_call = stream_call,
    .event_create = event_create,
    .event_destroy = destroy,
    .event_record = event_record,
    .event_finish = finish,
    .event_elapsed = event_elapsed,
};
