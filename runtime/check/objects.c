/* The registry is a search tree of address ranges that do not overlap. */
#include "runtime/check/objects.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#include "runtime/check/shadows.h"
#include "runtime/system.h"

/* How far beyond all allocations an address is still taken for an overrun of one. */
#define MARGIN (64UL << 30)

simt_check_range simt_check_runtime_memory;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

/* With a spare word, so that the bits of any scalar can be read in one load. */
static size_t written_size(const SimtObject *object)
{
    return object->size / 8 + sizeof(uint16_t);
}

static size_t cells_size(const SimtObject *object)
{
    return (object->size / SIMT_CELL_BYTES + 1) * sizeof(SimtCell);
}

void simt_object_track_writes(SimtObject *object)
{
    object->written = simt_shadow_create(written_size(object));
}

void simt_object_create_taints(SimtObject *object)
{
    object->taints = simt_allocate_zeroed(object->size * sizeof *object->taints);
}

void simt_object_create_cells(SimtObject *object)
{
    object->cells = simt_shadow_create(cells_size(object));
}

void simt_object_drop_cells(SimtObject *object)
{
    simt_shadow_destroy(object->cells, cells_size(object));
    object->cells = NULL;
}

void simt_object_drop_shadows(SimtObject *object)
{
    simt_object_drop_cells(object);
    simt_shadow_destroy(object->written, written_size(object));
    object->written = NULL;
    free(object->taints);
    object->taints = NULL;
}

/* An empty object counts as one byte long. */
static int compare(const void *left, const void *right)
{
    const SimtObject *a = left, *b = right;
    if (a->start < b->start)
        return b->start - a->start < a->size ? 0 : -1;
    return a->start == b->start || a->start - b->start < b->size ? 0 : 1;
}

static SimtObject *overlapping(const SimtObject *range)
{
    SimtObject **node = tfind(range, &tree, compare);
    return node ? *node : NULL;
}

static SimtObject *object_at(uintptr_t address)
{
    return overlapping(&(SimtObject){.start = address, .size = 1});
}

static void retire(SimtObject *object)
{
    object->is_freed = true;
    simt_object_drop_shadows(object);
}

static void cover(const SimtObject *object)
{
    simt_check_range *range = &simt_check_runtime_memory;
    uintptr_t start = object->start - MARGIN, end = object->start + object->size + MARGIN;
    if (range->size) {
        end = end > range->start + range->size ? end : range->start + range->size;
        start = start < range->start ? start : range->start;
    }
    *range = (simt_check_range){start, end - start};
}

SimtObject *simt_objects_add(SimtObject object)
{
    SimtObject *added = simt_allocate_zeroed(sizeof *added);
    *added = object;
    pthread_mutex_lock(&lock);
    for (SimtObject *old; (old = overlapping(added));) {
        tdelete(old, &tree, compare);
        retire(old);
    }
    simt_require_memory(tsearch(added, &tree, compare));
    if (simt_object_is_allocated(added))
        cover(added);
    pthread_mutex_unlock(&lock);
    return added;
}

void simt_objects_release(uintptr_t start, const simt_check_site *site)
{
    pthread_mutex_lock(&lock);
    SimtObject *object = object_at(start);
    if (object) {
        object->freed_at = site;
        retire(object);
        if (!simt_object_is_allocated(object))
            tdelete(object, &tree, compare);
    }
    pthread_mutex_unlock(&lock);
}

/* Widens a window around `address` until it meets an allocation. */
static SimtObject *nearest_allocation(uintptr_t address)
{
    if (address - simt_check_runtime_memory.start >= simt_check_runtime_memory.size)
        return NULL;
    for (size_t reach = 1; reach <= address; reach *= 2) {
        SimtObject *object = overlapping(&(SimtObject){.start = address - reach, .size = reach});
        if (!object)
            object = overlapping(&(SimtObject){.start = address, .size = reach});
        if (object)
            return simt_object_is_allocated(object) ? object : NULL;
    }
    return NULL;
}

SimtObject *simt_objects_find(uintptr_t pointer, uintptr_t origin)
{
    pthread_mutex_lock(&lock);
    SimtObject *object = object_at(origin);
    /* The end of one variable may be the start of the next. */
    if (object && origin == object->start && pointer < origin) {
        SimtObject *before = object_at(origin - 1);
        if (before)
            object = before;
    }
    if (!object)
        object = object_at(pointer);
    if (!object)
        object = nearest_allocation(origin);
    pthread_mutex_unlock(&lock);
    return object;
}

typedef struct {
    void (*visit)(SimtObject *object, void *context);
    void *context;
} Walk;

static void visit_node(const void *node, VISIT order, void *context)
{
    const Walk *walk = context;
    if (order == postorder || order == leaf)
        walk->visit(*(SimtObject *const *)node, walk->context);
}

void simt_objects_visit(void (*visit)(SimtObject *object, void *context), void *context)
{
    pthread_mutex_lock(&lock);
    twalk_r(tree, visit_node, &(Walk){visit, context});
    pthread_mutex_unlock(&lock);
}
