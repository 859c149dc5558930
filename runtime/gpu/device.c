/* The GPU device: each function of the table is one or two calls of the driver. */
#include "runtime/gpu/gpu.h"
#include "runtime/include/cuda_runtime_api.h"

#include <string.h>

enum { MEMORY_UNIFIED = 4, PIN_FLAGS = cudaHostAllocPortable | cudaHostAllocMapped };

/* A driver call on a thread that may not have made one yet. */
#define CALL(member, ...) (simt_gpu_enter() ?: simt_driver.member(__VA_ARGS__))

static int *_Atomic deferred_error;

int *simtDeferredError(void)
{
    void *word;
    if (!deferred_error && !CALL(allocate_pinned, &word, sizeof(int), PIN_FLAGS) &&
        !atomic_compare_exchange_strong(&deferred_error, &(int *){NULL}, memset(word, 0, sizeof(int))))
        simt_driver.release_pinned(word);
    return deferred_error;
}

/* The outcome of a call that has waited for the device. */
static cudaError_t after_waiting(cudaError_t error)
{
    int *word = deferred_error;
    return error || !word ? error : (cudaError_t)__atomic_exchange_n(word, 0, __ATOMIC_RELAXED);
}

static int attribute(int code)
{
    int value = 0;
    simt_driver.device_attribute(&value, code, 0);
    return value;
}

static cudaError_t describe(struct cudaDeviceProp *properties)
{
    GPU_TRY(simt_gpu_enter());
#define SIMT_ATTRIBUTE(name, code, member) properties->member = attribute(code);
#include "runtime/include/simt/cuda_attributes.def"
#undef SIMT_ATTRIBUTE
    GPU_TRY(simt_driver.device_uuid(&properties->uuid, 0));
    GPU_TRY(simt_driver.device_memory(&properties->totalGlobalMem, 0));
    return simt_driver.device_name(properties->name, sizeof properties->name, 0);
}

static cudaError_t available_memory(size_t *bytes)
{
    return CALL(memory_info, bytes, &(size_t){0});
}

static cudaError_t set_limit(enum cudaLimit limit, size_t value)
{
    return CALL(context_set_limit, limit, value);
}

static cudaError_t synchronize(void)
{
    return after_waiting(CALL(context_synchronize));
}

static cudaError_t reset(bool keeps_memory)
{
    if (!keeps_memory || CALL(context_synchronize)) { /* nothing else mends a context after a fault */
        deferred_error = NULL;
        GPU_TRY(simt_gpu_renew_context());
    }
    return simt_gpu_reload_modules();
}

/* Memory */

static cudaError_t allocate(SimtMemoryKind kind, size_t size, void **address)
{
    switch (kind) {
    case SIMT_MEMORY_MANAGED: return CALL(allocate_managed, address, size, cudaMemAttachGlobal);
    case SIMT_MEMORY_PINNED: return CALL(allocate_pinned, address, size, PIN_FLAGS);
    case SIMT_MEMORY_REGISTERED: return CALL(pin, *address, size, PIN_FLAGS);
    default: return CALL(allocate, address, size);
    }
}

static cudaError_t release(SimtMemoryKind kind, size_t size, void *address)
{
    (void)size;
    switch (kind) {
    case SIMT_MEMORY_VARIABLE: return cudaSuccess;
    case SIMT_MEMORY_PINNED: return CALL(release_pinned, address);
    case SIMT_MEMORY_REGISTERED: return CALL(unpin, address);
    default: return CALL(release, address);
    }
}

static cudaError_t start_transfer(const SimtTransfer *job, void *stream)
{
    if (!job->source)
        return job->height == 1 ? CALL(fill, job->destination, job->byte, job->width, stream)
                                : CALL(fill_rows, job->destination, job->destination_pitch, job->byte, job->width,
                                       job->height, stream);
    if (job->height == 1)
        return CALL(copy, job->destination, job->source, job->width, stream);
    GpuRowCopy rows = {{.memory_type = MEMORY_UNIFIED, .address = job->source, .pitch = job->source_pitch},
                       {.memory_type = MEMORY_UNIFIED, .address = job->destination, .pitch = job->destination_pitch},
                       job->width,
                       job->height};
    return CALL(copy_rows, &rows, stream);
}

static cudaError_t stream_finish(void *stream, bool waits)
{
    return after_waiting(waits ? CALL(stream_synchronize, stream) : CALL(stream_query, stream));
}

static cudaError_t transfer(const SimtTransfer *job, void *stream)
{
    GPU_TRY(start_transfer(job, stream));
    return job->waits ? stream_finish(stream, true) : cudaSuccess;
}

static cudaError_t prefetch(const void *managed, size_t size, bool to_device, void *stream)
{
    if (!size)
        return cudaSuccess;
    return CALL(prefetch, managed, size, to_device ? 0 : cudaCpuDeviceId, stream);
}

/* Kernels */

static cudaError_t prepare(const simt_kernel *kernel, size_t dynamic_shared_bytes, GpuKernel **found)
{
    GPU_TRY(simt_gpu_kernel(kernel, found));
    if (dynamic_shared_bytes > (*found)->dynamic_shared_limit) { /* the API has held it against the program's limit */
        GPU_TRY(simt_driver.function_set((*found)->function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                         (int)dynamic_shared_bytes));
        (*found)->dynamic_shared_limit = dynamic_shared_bytes;
    }
    return cudaSuccess;
}

static unsigned occupancy(const simt_kernel *kernel, size_t thread_count, size_t dynamic_shared_bytes)
{
    GpuKernel *found;
    int blocks = 0;
    if (!prepare(kernel, dynamic_shared_bytes, &found))
        simt_driver.occupancy(&blocks, found->function, (int)thread_count, dynamic_shared_bytes);
    return blocks;
}

static cudaError_t inspect(const simt_kernel *kernel, struct cudaFuncAttributes *attributes)
{
    GpuKernel *found;
    GPU_TRY(simt_gpu_kernel(kernel, &found));
    attributes->maxThreadsPerBlock = found->max_threads;
    attributes->numRegs = found->registers;
    attributes->localSizeBytes = found->local_bytes;
    return cudaSuccess;
}

/* For a launch that the language allows, since the program may never look at the error. */
static cudaError_t refuse(const SimtLaunch *launch, cudaError_t error, const char *what, size_t amount)
{
    const simt_site *site = launch->config.site ? launch->config.site : &launch->kernel->site;
    fprintf(stderr, "%s:%u:%u: error: this GPU cannot run '%s' with %zu %s in a block\n", site->file, site->line,
            site->column, launch->kernel->name, amount, what);
    return error;
}

static cudaError_t launch(const SimtLaunch *launch)
{
    const simt_kernel *kernel = launch->kernel;
    simt_dim3 grid = launch->config.grid_dim, block = launch->config.block_dim;
    size_t shared_bytes = launch->config.dynamic_shared_bytes;
    GpuKernel *found = NULL;
    cudaError_t error = prepare(kernel, shared_bytes, &found);
    if (error)
        return error == cudaErrorInvalidValue ? refuse(launch, error, "bytes of shared memory", shared_bytes) : error;
    if (simt_volume(block) > (size_t)found->max_threads)
        return refuse(launch, cudaErrorLaunchOutOfResources, "threads", simt_volume(block));

    void *arguments[kernel->parameter_count + 1];
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        arguments[i] = (char *)launch->arguments + kernel->parameters[i].offset;
#define SHAPE found->function, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes, launch->config.stream
    return launch->is_cooperative ? simt_driver.launch_cooperative(SHAPE, arguments)
                                  : simt_driver.launch(SHAPE, arguments, NULL);
}

/* Streams and events */

static cudaError_t stream_create(unsigned flags, int priority, void **stream)
{
    return CALL(stream_create, stream, flags, priority);
}

static cudaError_t stream_destroy(void *stream)
{
    return CALL(stream_destroy, stream);
}

static cudaError_t stream_wait_event(void *stream, void *event)
{
    return CALL(stream_wait_event, stream, event, 0);
}

static cudaError_t stream_call(void *stream, void (*function)(void *), void *data)
{
    return CALL(stream_call, stream, function, data);
}

static cudaError_t event_create(unsigned flags, void **event)
{
    return CALL(event_create, event, flags);
}

static cudaError_t event_destroy(void *event)
{
    return CALL(event_destroy, event);
}

static cudaError_t event_record(void *event, void *stream)
{
    return CALL(event_record, event, stream);
}

static cudaError_t event_finish(void *event, bool waits)
{
    return after_waiting(waits ? CALL(event_synchronize, event) : CALL(event_query, event));
}

static cudaError_t event_elapsed(void *start, void *end, float *milliseconds)
{
    return CALL(event_elapsed, milliseconds, start, end);
}

static const SimtDevice gpu_device = {
    .describe = describe,
    .available_memory = available_memory,
    .set_limit = set_limit,
    .synchronize = synchronize,
    .reset = reset,
    .allocate = allocate,
    .release = release,
    .transfer = transfer,
    .prefetch = prefetch,
    .load_module = simt_gpu_add_module,
    .variable_address = simt_gpu_variable_address,
    .launch = launch,
    .occupancy = occupancy,
    .inspect = inspect,
    .stream_create = stream_create,
    .stream_destroy = stream_destroy,
    .stream_finish = stream_finish,
    .stream_wait_event = stream_wait_event,
    .stream_call = stream_call,
    .event_create = event_create,
    .event_destroy = event_destroy,
    .event_record = event_record,
    .event_finish = event_finish,
    .event_elapsed = event_elapsed,
};

void simt_use_gpu(void)
{
    simt_use_device(&gpu_device);
}
