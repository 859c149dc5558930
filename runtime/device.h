/* The table of functions behind the CUDA and ACL calls. The calls check their arguments, keep the registry of
 * allocations and handle the last error; a device only does the work. Each function returns CUDA's code. */
#ifndef SIMTCC_RUNTIME_DEVICE_H
#define SIMTCC_RUNTIME_DEVICE_H

#include "runtime/abi.h"
#include "runtime/include/driver_types.h"

#include <stdbool.h>

typedef enum {
    SIMT_MEMORY_DEVICE,
    SIMT_MEMORY_PINNED,
    SIMT_MEMORY_MANAGED,
    SIMT_MEMORY_REGISTERED, /* the program's own, through cudaHostRegister */
    SIMT_MEMORY_VARIABLE,   /* a __device__, __constant__ or __managed__ variable */
    SIMT_MEMORY_HEAP,       /* from malloc in a kernel; only observers see these */
} SimtMemoryKind;

/* `height` rows of `width` bytes. A plain copy or fill is one row. */
typedef struct {
    void *destination;
    const void *source; /* NULL for a fill */
    size_t destination_pitch, source_pitch;
    size_t width, height;
    int byte;   /* of a fill */
    bool waits; /* it is over when the call returns */
} SimtTransfer;

typedef struct SimtLaunch {
    simt_kernel *kernel;
    simt_launch_config config; /* its stream is the device's own */
    const void *arguments;
    bool is_cooperative;
} SimtLaunch;

/* Streams and events are the device's own handles, and the default stream is NULL. */
typedef struct {
    cudaError_t (*describe)(struct cudaDeviceProp *properties);
    cudaError_t (*available_memory)(size_t *bytes);
    cudaError_t (*set_limit)(enum cudaLimit limit, size_t value);
    cudaError_t (*synchronize)(void);
    cudaError_t (*reset)(bool keeps_memory); /* streams and events are gone by then, and otherwise allocations too */

    /* For SIMT_MEMORY_REGISTERED, `*address` is given. */
    cudaError_t (*allocate)(SimtMemoryKind kind, size_t size, void **address);
    cudaError_t (*release)(SimtMemoryKind kind, size_t size, void *address);
    cudaError_t (*transfer)(const SimtTransfer *transfer, void *stream);
    cudaError_t (*prefetch)(const void *managed, size_t size, bool to_device, void *stream); /* may be NULL */

    /* A device other than the CPU adds the variables to the registry itself, once it has placed them. */
    cudaError_t (*load_module)(simt_module *module);
    cudaError_t (*variable_address)(simt_module *module, unsigned index, void **address);
    cudaError_t (*launch)(const SimtLaunch *launch);
    /* If these are NULL, a kernel's resources limit nothing but its shared memory. */
    unsigned (*occupancy)(const simt_kernel *kernel, size_t thread_count, size_t dynamic_shared_bytes);
    cudaError_t (*inspect)(const simt_kernel *kernel, struct cudaFuncAttributes *attributes);

    cudaError_t (*stream_create)(unsigned flags, int priority, void **stream);
    cudaError_t (*stream_destroy)(void *stream);
    cudaError_t (*stream_finish)(void *stream, bool waits); /* else it may give cudaErrorNotReady */
    cudaError_t (*stream_wait_event)(void *stream, void *event);
    cudaError_t (*stream_call)(void *stream, void (*function)(void *), void *data);

    cudaError_t (*event_create)(unsigned flags, void **event);
    cudaError_t (*event_destroy)(void *event);
    cudaError_t (*event_record)(void *event, void *stream);
    cudaError_t (*event_finish)(void *event, bool waits);
    cudaError_t (*event_elapsed)(void *start, void *end, float *milliseconds);
} SimtDevice;

extern const SimtDevice simt_cpu_device;

/* The CPU, unless another was chosen before the first module registered. */
const SimtDevice *simt_device(void);
void simt_use_device(const SimtDevice *device);

#endif
