/* The calls that allocate, free and describe memory. */
#include "runtime/api/work.h"

#include <stdint.h>

enum { PITCH_ALIGNMENT = 512 };

/* What a kernel has from malloc is unknown to the host. */
static bool find(const void *pointer, SimtAllocation *found)
{
    return simt_memory_find(pointer, found) && found->kind != SIMT_MEMORY_HEAP;
}

static enum cudaMemoryType type_of(const void *pointer)
{
    SimtAllocation found;
    if (!find(pointer, &found))
        return cudaMemoryTypeUnregistered;
    if (found.kind == SIMT_MEMORY_MANAGED || (found.variable && found.variable->space == SIMT_SPACE_MANAGED))
        return cudaMemoryTypeManaged;
    return found.kind == SIMT_MEMORY_PINNED || found.kind == SIMT_MEMORY_REGISTERED ? cudaMemoryTypeHost
                                                                                    : cudaMemoryTypeDevice;
}

/* Allocating */

cudaError_t simt_allocate_for_program(SimtMemoryKind kind, void **pointer, size_t size, unsigned flags)
{
    SIMT_TRY(simt_sticky_error());
    SIMT_REQUIRE_VALUE(pointer);
    *pointer = NULL;
    return size ? simt_result(simt_memory_allocate(kind, size, flags, pointer)) : cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    return simt_allocate_for_program(SIMT_MEMORY_DEVICE, pointer, size, 0);
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags)
{
    SIMT_REQUIRE_VALUE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    return simt_allocate_for_program(SIMT_MEMORY_MANAGED, pointer, size, flags);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    size_t size;
    SIMT_REQUIRE_VALUE(pitch);
    *pitch = simt_round_up(width, PITCH_ALIGNMENT);
    SIMT_REQUIRE(*pitch >= width && !__builtin_mul_overflow(*pitch, height, &size), cudaErrorMemoryAllocation);
    return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    size_t rows;
    SIMT_REQUIRE_VALUE(pointer);
    SIMT_REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows), cudaErrorMemoryAllocation);
    *pointer = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags)
{
    SIMT_REQUIRE_VALUE(!(flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)));
    return simt_allocate_for_program(SIMT_MEMORY_PINNED, pointer, size, flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags)
{
    SIMT_TRY(simt_sticky_error());
    SIMT_REQUIRE_VALUE(pointer && size && size <= UINTPTR_MAX - (uintptr_t)pointer);
    SIMT_REQUIRE_VALUE(flags < 2 * cudaHostRegisterReadOnly);
    return simt_result(simt_memory_allocate(SIMT_MEMORY_REGISTERED, size, flags, &pointer));
}

/* Freeing, which waits for the device */

static cudaError_t release(unsigned kinds, void *pointer)
{
    if (!pointer)
        return simt_result(simt_sticky_error());
    SIMT_TRY(cudaDeviceSynchronize());
    SimtAllocation found;
    SIMT_REQUIRE_VALUE(find(pointer, &found));
    SIMT_TRY(simt_memory_release(kinds, pointer));
    simt_pool_forget(&found);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer)
{
    return release(1U << SIMT_MEMORY_DEVICE | 1U << SIMT_MEMORY_MANAGED, pointer);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    SIMT_TRY(simt_resolve_stream(stream, &(void *){NULL}));
    /* What a graph allocates is kept for all its launches. */
    return simt_captures(stream, NULL) ? cudaSuccess : cudaFree(pointer);
}

cudaError_t cudaFreeHost(void *pointer)
{
    return release(1U << SIMT_MEMORY_PINNED, pointer);
}

cudaError_t cudaHostUnregister(void *pointer)
{
    SIMT_REQUIRE_VALUE(pointer);
    SIMT_REQUIRE(type_of(pointer) != cudaMemoryTypeUnregistered, cudaErrorHostMemoryNotRegistered);
    return release(1U << SIMT_MEMORY_REGISTERED, pointer);
}

/* Describing */

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    SIMT_REQUIRE_VALUE(device && !flags && type_of(host) == cudaMemoryTypeHost);
    *device = host;
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *host)
{
    SimtAllocation found;
    SIMT_REQUIRE_VALUE(flags && type_of(host) == cudaMemoryTypeHost && find(host, &found));
    *flags = found.flags | cudaHostAllocMapped;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    SIMT_REQUIRE_VALUE(attributes);
    enum cudaMemoryType type = type_of(pointer);
    bool is_known = type != cudaMemoryTypeUnregistered;
    *attributes = (struct cudaPointerAttributes){.type = type,
                                                 .device = is_known ? 0 : cudaInvalidDeviceId,
                                                 .devicePointer = is_known ? (void *)pointer : NULL,
                                                 .hostPointer = type == cudaMemoryTypeDevice ? NULL : (void *)pointer};
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    SIMT_TRY(simt_sticky_error());
    if (total)
        *total = simt_properties()->totalGlobalMem;
    return available ? simt_result(simt_device()->available_memory(available)) : cudaSuccess;
}

/* Hints, which are checked; only a prefetch on a GPU has an effect */

static cudaError_t check_hint(const void *pointer, size_t size, struct cudaMemLocation location)
{
    SimtAllocation found;
    SIMT_REQUIRE_DEVICE(location.type == cudaMemLocationTypeDevice ? location.id : 0);
    SIMT_REQUIRE_VALUE(type_of(pointer) == cudaMemoryTypeManaged && find(pointer, &found));
    SIMT_REQUIRE_VALUE(size <= (size_t)(found.address + found.size - (const char *)pointer));
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream)
{
    void *handle;
    SIMT_TRY(simt_resolve_stream(stream, &handle));
    SIMT_REQUIRE_VALUE(!flags);
    SIMT_TRY(check_hint(pointer, size, location));
    if (!simt_device()->prefetch)
        return cudaSuccess;
    return simt_result(simt_device()->prefetch(pointer, size, location.type == cudaMemLocationTypeDevice, handle));
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location)
{
    SIMT_REQUIRE_VALUE(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    return check_hint(pointer, size, location);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size, unsigned flags)
{
    SIMT_TRY(simt_resolve_stream(stream, &(void *){NULL}));
    SIMT_REQUIRE_VALUE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle);
    return check_hint(pointer, size, (struct cudaMemLocation){0});
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    return simt_result(simt_sticky_error());
}

struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth)
{
    return (struct cudaExtent){width, height, depth};
}

struct cudaPos make_cudaPos(size_t x, size_t y, size_t z)
{
    return (struct cudaPos){x, y, z};
}

struct cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height)
{
    return (struct cudaPitchedPtr){pointer, pitch, width, height};
}
