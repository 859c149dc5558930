/* The live allocations and device variables, in a tree ordered by address. */
#include "runtime/state.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

static void *tree;

/* Ranges that overlap compare as equal. */
static int compare_ranges(const void *left, const void *right)
{
    const SimtAllocation *a = left, *b = right;
    if ((uintptr_t)a->address < (uintptr_t)b->address)
        return (uintptr_t)b->address - (uintptr_t)a->address < a->size ? 0 : -1;
    return (uintptr_t)a->address - (uintptr_t)b->address < simt_max(b->size, 1) ? 0 : 1;
}

static SimtAllocation *lookup(const void *address)
{
    SimtAllocation **node = tfind(&(SimtAllocation){.address = (char *)address}, &tree, compare_ranges);
    return node ? *node : NULL;
}

/* False if it overlaps another. */
static bool add(SimtAllocation allocation)
{
    SimtAllocation *copy = simt_allocate_zeroed(sizeof *copy);
    *copy = allocation;
    simt_lock(SIMT_LOCK_REGISTRY);
    SimtAllocation **node = simt_require_memory(tsearch(copy, &tree, compare_ranges));
    bool is_new = *node == copy;
    simt_unlock(SIMT_LOCK_REGISTRY);
    if (is_new)
        SIMT_NOTIFY(allocated, &allocation);
    else
        free(copy);
    return is_new;
}

bool simt_memory_find(const void *address, SimtAllocation *found)
{
    simt_lock(SIMT_LOCK_REGISTRY);
    const SimtAllocation *allocation = lookup(address);
    if (allocation)
        *found = *allocation;
    simt_unlock(SIMT_LOCK_REGISTRY);
    return allocation != NULL;
}

const void *simt_allocation_of(const void *address)
{
    SimtAllocation found;
    return simt_memory_find(address, &found) && found.kind != SIMT_MEMORY_VARIABLE ? found.address : NULL;
}

void simt_memory_add_variable(const simt_variable *variable, void *address)
{
    /* Several modules may list one inline variable. */
    add((SimtAllocation){address, variable->size, SIMT_MEMORY_VARIABLE, 0, variable});
}

cudaError_t simt_memory_allocate(SimtMemoryKind kind, size_t size, unsigned flags, void **address)
{
    cudaError_t error = simt_device()->allocate(kind, size, address);
    if (error)
        return error;
    return add((SimtAllocation){*address, size, kind, flags, NULL}) ? cudaSuccess
                                                                    : cudaErrorHostMemoryAlreadyRegistered;
}

cudaError_t simt_memory_release(unsigned kinds, void *address)
{
    simt_lock(SIMT_LOCK_REGISTRY);
    SimtAllocation *allocation = lookup(address);
    bool matches = allocation && allocation->address == address && kinds >> allocation->kind & 1;
    if (matches)
        tdelete(allocation, &tree, compare_ranges);
    simt_unlock(SIMT_LOCK_REGISTRY);
    if (!matches)
        return cudaErrorInvalidValue;
    SIMT_NOTIFY(released, allocation);
    cudaError_t error = simt_device()->release(allocation->kind, allocation->size, address);
    free(allocation);
    return error;
}

typedef struct {
    void **items;
    size_t count, capacity;
} Addresses;

static void collect(const void *node, VISIT visit, void *data)
{
    Addresses *addresses = data;
    if (visit != postorder && visit != leaf)
        return;
    addresses->items = simt_reserve(addresses->items, &addresses->capacity, addresses->count + 1, sizeof(void *));
    addresses->items[addresses->count++] = (*(SimtAllocation *const *)node)->address;
}

void simt_memory_release_all(void)
{
    Addresses addresses = {0};
    simt_lock(SIMT_LOCK_REGISTRY);
    twalk_r(tree, collect, &addresses);
    simt_unlock(SIMT_LOCK_REGISTRY);
    for (size_t i = 0; i < addresses.count; i++)
        simt_memory_release(~(1U << SIMT_MEMORY_VARIABLE), addresses.items[i]);
    free(addresses.items);
}
