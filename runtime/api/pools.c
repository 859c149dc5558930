/* Memory pools. A pool keeps no memory of its own: it counts what was allocated through it, and remembers its settings.
 * Its handle is its index plus one, which is also what a device allocation has for flags. */
#include "runtime/api/api.h"

#include <stdatomic.h>
#include <stdint.h>

enum { MOST_POOLS = 256, DEFAULT_POOL = 1 };

typedef struct {
    atomic_bool is_created;
    _Atomic uint64_t values[cudaMemPoolAttrUsedMemHigh + 1]; /* by attribute; the switches are kept inverted */
} Pool;

static Pool pools[MOST_POOLS];
static atomic_uintptr_t chosen_pool; /* or 0 */

static cudaError_t find_pool(cudaMemPool_t handle, Pool **found)
{
    uintptr_t number = (uintptr_t)handle;
    SIMT_REQUIRE_VALUE(number == DEFAULT_POOL || (number - 1 < MOST_POOLS && pools[number - 1].is_created));
    *found = &pools[number - 1];
    return cudaSuccess;
}

static void clear(Pool *pool)
{
    for (size_t i = 0; i < SIMT_COUNT(pool->values); i++)
        pool->values[i] = 0;
}

void simt_reset_pools(void)
{
    for (Pool *pool = pools; pool < pools + MOST_POOLS; pool++)
        pool->values[cudaMemPoolAttrUsedMemCurrent] = 0;
}

/* Choosing */

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    SIMT_REQUIRE_DEVICE(device);
    SIMT_REQUIRE_VALUE(pool);
    *pool = (cudaMemPool_t)DEFAULT_POOL;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device)
{
    SIMT_TRY(cudaDeviceGetDefaultMemPool(pool, device));
    *pool = (cudaMemPool_t)chosen_pool ?: *pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool)
{
    SIMT_REQUIRE_DEVICE(device);
    SIMT_TRY(find_pool(pool, &(Pool *){NULL}));
    chosen_pool = (uintptr_t)pool;
    return cudaSuccess;
}

/* A pool's place is not taken again while its allocations outlive it. */
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties)
{
    SIMT_REQUIRE_VALUE(pool && properties && properties->allocType == cudaMemAllocationTypePinned);
    SIMT_REQUIRE(properties->location.type == cudaMemLocationTypeDevice && !properties->handleTypes,
                 cudaErrorNotSupported);
    SIMT_REQUIRE_VALUE(properties->location.id == 0);
    for (uintptr_t i = DEFAULT_POOL; i < MOST_POOLS; i++) {
        if (pools[i].values[cudaMemPoolAttrUsedMemCurrent] || atomic_exchange(&pools[i].is_created, true))
            continue;
        clear(&pools[i]);
        *pool = (cudaMemPool_t)(i + 1);
        return cudaSuccess;
    }
    return simt_result(cudaErrorMemoryAllocation);
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool)
{
    Pool *found;
    SIMT_TRY(find_pool(pool, &found));
    SIMT_REQUIRE_VALUE(atomic_exchange(&found->is_created, false));
    atomic_compare_exchange_strong(&chosen_pool, &(uintptr_t){(uintptr_t)pool}, 0);
    return cudaSuccess;
}

/* Allocating */

static void raise_to(_Atomic uint64_t *mark, uint64_t level)
{
    uint64_t seen = *mark;
    while (seen < level && !atomic_compare_exchange_weak(mark, &seen, level))
        continue;
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{
    Pool *found;
    SIMT_TRY(simt_resolve_stream(stream, &(void *){NULL}));
    SIMT_TRY(find_pool(pool, &found));
    SIMT_TRY(simt_allocate_for_program(SIMT_MEMORY_DEVICE, pointer, size, (uintptr_t)pool));
    uint64_t used = atomic_fetch_add(&found->values[cudaMemPoolAttrUsedMemCurrent], size) + size;
    raise_to(&found->values[cudaMemPoolAttrUsedMemHigh], used);
    raise_to(&found->values[cudaMemPoolAttrReservedMemHigh], used);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    cudaMemPool_t pool;
    SIMT_TRY(cudaDeviceGetMemPool(&pool, 0));
    return cudaMallocFromPoolAsync(pointer, size, pool, stream);
}

void simt_pool_forget(const SimtAllocation *allocation)
{
    if (allocation->kind == SIMT_MEMORY_DEVICE && allocation->flags)
        pools[allocation->flags - 1].values[cudaMemPoolAttrUsedMemCurrent] -= allocation->size;
}

/* Settings and counts */

static bool is_switch(enum cudaMemPoolAttr attribute)
{
    return attribute < cudaMemPoolAttrReleaseThreshold;
}

static cudaError_t find_value(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, _Atomic uint64_t **value)
{
    Pool *found;
    SIMT_TRY(find_pool(pool, &found));
    SIMT_REQUIRE_VALUE(attribute && (size_t)attribute < SIMT_COUNT(found->values));
    *value = &found->values[attribute == cudaMemPoolAttrReservedMemCurrent ? cudaMemPoolAttrUsedMemCurrent : attribute];
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    _Atomic uint64_t *kept;
    SIMT_TRY(find_value(pool, attribute, &kept));
    SIMT_REQUIRE_VALUE(value);
    if (is_switch(attribute))
        *(int *)value = !*kept;
    else
        *(uint64_t *)value = *kept;
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    _Atomic uint64_t *kept;
    SIMT_TRY(find_value(pool, attribute, &kept));
    bool is_mark = attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    SIMT_REQUIRE_VALUE(value && (is_mark ? !*(uint64_t *)value : attribute <= cudaMemPoolAttrReleaseThreshold));
    if (is_mark) /* it starts again from the present level */
        *kept = pools[(uintptr_t)pool - 1].values[cudaMemPoolAttrUsedMemCurrent];
    else
        *kept = is_switch(attribute) ? !*(int *)value : *(uint64_t *)value;
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count)
{
    SIMT_TRY(find_pool(pool, &(Pool *){NULL}));
    SIMT_REQUIRE_VALUE(accesses);
    for (size_t i = 0; i < count; i++)
        SIMT_REQUIRE_DEVICE(accesses[i].location.id);
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t size)
{
    (void)size;
    return find_pool(pool, &(Pool *){NULL});
}
