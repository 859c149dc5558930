/* What the API layer and the devices both know. */
#ifndef SIMTCC_RUNTIME_STATE_H
#define SIMTCC_RUNTIME_STATE_H

#include "runtime/hooks.h"
#include "runtime/system.h"

#include <stdatomic.h>

struct simt_kernel_state {
    atomic_int dynamic_shared_limit, carveout; /* from cudaFuncSetAttribute */
    atomic_ulong launches, nanoseconds;        /* for --profile */
    atomic_ulong range_limit;                  /* how many of its blocks take a few milliseconds; 0 at first */
    void *device_state;
    void *_Atomic observer_data;
};

/* Never NULL. */
extern const SimtObserver *simt_observer;

#define SIMT_NOTIFY(event, ...) (simt_observer->event ? simt_observer->event(__VA_ARGS__) : (void)0)

/* Makes simt_is_embedded true. */
void simt_embed(void);

/* Allocates on the device and registers the result. For SIMT_MEMORY_REGISTERED, `*address` is given. */
cudaError_t simt_memory_allocate(SimtMemoryKind kind, size_t size, unsigned flags, void **address);
/* Fails with cudaErrorInvalidValue unless `address` starts an allocation whose kind has its bit in `kinds`. */
cudaError_t simt_memory_release(unsigned kinds, void *address);
/* Everything but the variables. */
void simt_memory_release_all(void);
void simt_memory_add_variable(const simt_variable *variable, void *address);

/* Whether the launch is within the limits of the device and the kernel. */
bool simt_launch_fits(simt_kernel *kernel, const simt_launch_config *config);
/* The kernel's parameters as a launch takes them, from their addresses. The caller frees the result. */
void *simt_pack_arguments(const simt_kernel *kernel, void *const *arguments);

/* How many blocks of this size one multiprocessor holds at once. */
unsigned simt_occupancy(const struct cudaDeviceProp *properties, size_t thread_count, size_t shared_bytes);

static inline unsigned long simt_volume(simt_dim3 size)
{
    return (unsigned long)size.x * size.y * size.z;
}

static inline unsigned long simt_linear_index(simt_dim3 index, simt_dim3 size)
{
    return ((unsigned long)index.z * size.y + index.y) * size.x + index.x;
}

static inline simt_dim3 simt_index_of(unsigned long linear, simt_dim3 size)
{
    return (simt_dim3){linear % size.x, linear / size.x % size.y, linear / size.x / size.y};
}

#endif
