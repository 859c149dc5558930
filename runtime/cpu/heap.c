/* A large allocation has a mapping of its own, on huge pages. Small ones are cut from slabs in sizes that are powers
 * of two, and wait in a list for each size once they are freed. No record lies in the heap, where a kernel could
 * overwrite it. */
#include "runtime/cpu/heap.h"

#include "runtime/state.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    LARGE_BITS = 20,
    SLAB_BYTES = 8 << 20,
    MARGIN = 64 << 10,     /* at each end of a mapping */
    SPACED_GAP = 64 << 20, /* between mappings, for an observer */
    MOST_SPACED = 16384,   /* mappings, of the 65530 that a process usually may have */
};

/* Only a hint to the system, which neither the program nor a sanitizer has a use for. */
#define FIRST_ADDRESS 0x200000000000UL
#define LAST_ADDRESS 0x500000000000UL

typedef struct {
    char **items;
    size_t count, capacity;
} FreeList;

typedef struct {
    size_t least_size, padding;
    size_t used, limit;
    char *next, *end; /* of the newest slab */
    FreeList freed[LARGE_BITS + 1];
} Heap;

/* The padding is an odd number of 256 bytes, so that arrays of one size do not share the sets of a cache. */
static Heap host_heap = {.least_size = 256, .padding = 1280};
static Heap kernel_heap = {.least_size = 16, .padding = 16, .limit = 8 << 20};
static uintptr_t next_address = FIRST_ADDRESS;
static unsigned mapping_count;

static char *map(size_t bytes)
{
    bool is_spaced = simt_observer->spaces_allocations;
    if (next_address + bytes > LAST_ADDRESS)
        next_address = FIRST_ADDRESS;
    char *memory = mmap((void *)next_address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    if (bytes >= HUGE_PAGE)
        madvise(memory, bytes, MADV_HUGEPAGE);
    next_address += bytes;
    if (mapping_count++ < MOST_SPACED) /* without a gap, the system joins a mapping to the last */
        next_address = simt_round_up(next_address, HUGE_PAGE) + (is_spaced ? SPACED_GAP : HUGE_PAGE);
    return memory;
}

static bool is_large(size_t size)
{
    return size >= 1 << LARGE_BITS;
}

static size_t mapping_bytes(size_t size)
{
    return simt_round_up(size + 2 * MARGIN, is_large(size) ? HUGE_PAGE : MARGIN);
}

/* It starts at a varying offset within the first page after the margin, again for the sake of the cache. */
static char *allocate_mapping(size_t size)
{
    char *memory = map(mapping_bytes(size));
    return memory ? memory + MARGIN + mapping_count * host_heap.padding % 4096 : NULL;
}

static void release_mapping(size_t size, char *address)
{
    munmap(address - (uintptr_t)address % 4096 - MARGIN, mapping_bytes(size));
    mapping_count--;
}

static unsigned size_class(const Heap *heap, size_t size)
{
    return 64 - __builtin_clzl(simt_max(size, heap->least_size) - 1);
}

static char *allocate_small(Heap *heap, size_t size)
{
    FreeList *freed = &heap->freed[size_class(heap, size)];
    size_t slot = ((size_t)1 << size_class(heap, size)) + heap->padding;
    if (freed->count)
        return memset(freed->items[--freed->count], 0, slot);
    if ((size_t)(heap->end - heap->next) < slot) {
        char *slab = map(SLAB_BYTES);
        if (!slab)
            return NULL;
        heap->next = slab + MARGIN;
        heap->end = slab + SLAB_BYTES - MARGIN;
    }
    heap->next += slot;
    return heap->next - slot;
}

static void release_small(Heap *heap, size_t size, char *address)
{
    FreeList *freed = &heap->freed[size_class(heap, size)];
    freed->items = simt_reserve(freed->items, &freed->capacity, freed->count + 1, sizeof *freed->items);
    freed->items[freed->count++] = address;
}

static Heap *heap_of(SimtMemoryKind kind)
{
    if (!host_heap.limit)
        host_heap.limit = simt_heap_capacity();
    return kind == SIMT_MEMORY_HEAP ? &kernel_heap : &host_heap;
}

static bool has_own_mapping(const Heap *heap, size_t size)
{
    return is_large(size) || (simt_observer->spaces_allocations && heap == &host_heap);
}

void *simt_heap_allocate(SimtMemoryKind kind, size_t size)
{
    simt_lock(SIMT_LOCK_HEAP);
    Heap *heap = heap_of(kind);
    char *address = NULL;
    if (size <= heap->limit && heap->used <= heap->limit - size)
        address = has_own_mapping(heap, size) ? allocate_mapping(size) : allocate_small(heap, size);
    if (address)
        heap->used += size;
    simt_unlock(SIMT_LOCK_HEAP);
    return address;
}

void simt_heap_release(SimtMemoryKind kind, size_t size, void *address)
{
    simt_lock(SIMT_LOCK_HEAP);
    Heap *heap = heap_of(kind);
    heap->used -= size;
    if (has_own_mapping(heap, size))
        release_mapping(size, address);
    else if (!simt_observer->spaces_allocations)
        release_small(heap, size, address);
    simt_unlock(SIMT_LOCK_HEAP);
}

size_t simt_heap_capacity(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

size_t simt_heap_available(void)
{
    simt_lock(SIMT_LOCK_HEAP);
    const Heap *heap = heap_of(SIMT_MEMORY_DEVICE);
    size_t bytes = heap->limit - heap->used;
    simt_unlock(SIMT_LOCK_HEAP);
    return bytes;
}

void simt_heap_limit_malloc(size_t bytes)
{
    simt_lock(SIMT_LOCK_HEAP);
    kernel_heap.limit = simt_min(bytes, simt_heap_capacity());
    simt_unlock(SIMT_LOCK_HEAP);
}
