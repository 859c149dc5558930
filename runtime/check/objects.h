/* The objects that device code may reach, with their shadows, and the registry of those that outlive a block. */
#ifndef SIMTCC_RUNTIME_CHECK_OBJECTS_H
#define SIMTCC_RUNTIME_CHECK_OBJECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "runtime/check/abi.h"

/* For the path that every access takes. */
#define SIMT_INLINE static inline __attribute__((always_inline))

typedef enum {
    /* These four lie far apart, in memory that the runtime has reserved. */
    SIMT_OBJECT_DEVICE,
    SIMT_OBJECT_HEAP,
    SIMT_OBJECT_MANAGED,
    SIMT_OBJECT_PINNED,

    SIMT_OBJECT_REGISTERED,
    SIMT_OBJECT_REGISTERED_READONLY,
    SIMT_OBJECT_VARIABLE,
    SIMT_OBJECT_CONSTANT,
    SIMT_OBJECT_READONLY,
    SIMT_OBJECT_SHARED,
    SIMT_OBJECT_DYNAMIC_SHARED,
    SIMT_OBJECT_LOCAL,
} SimtObjectKind;

/* The recent accesses to one word; see races.c. */
enum { SIMT_CELL_BYTES = 4, SIMT_CELL_SLOTS = 3 };
typedef uint64_t SimtCell[SIMT_CELL_SLOTS];

typedef uint16_t SimtStoredTaint;

typedef struct {
    uintptr_t start; /* as the program sees it */
    size_t size;
    SimtObjectKind kind;
    bool is_freed, is_all_written;
    const simt_check_site *site, *freed_at; /* its declaration or allocation, and its release; either may be NULL */
    unsigned char *written;                 /* a bit for each byte, or NULL if it always counts as written */
    SimtCell *cells;                        /* NULL until they are needed */
    SimtStoredTaint *taints;                /* shared memory: for each byte that is not written, why; or NULL */
    size_t first_taint;                     /* of a local, among its thread's */
} SimtObject;

static inline bool simt_object_is_allocated(const SimtObject *object)
{
    return object->kind <= SIMT_OBJECT_PINNED;
}

static inline bool simt_object_is_shared(const SimtObject *object)
{
    return object->kind == SIMT_OBJECT_SHARED || object->kind == SIMT_OBJECT_DYNAMIC_SHARED;
}

static inline bool simt_object_is_read_only(const SimtObject *object)
{
    return object->kind == SIMT_OBJECT_CONSTANT || object->kind == SIMT_OBJECT_READONLY ||
           object->kind == SIMT_OBJECT_REGISTERED_READONLY;
}

static inline bool simt_object_holds(const SimtObject *object, uintptr_t address, size_t size)
{
    return size <= object->size && address - object->start <= object->size - size;
}

static inline char *simt_object_bytes(const SimtObject *object, size_t offset)
{
    return (char *)(object->start & SIMT_CHECK_ADDRESS_MASK) + offset;
}

/* Shadows */

void simt_object_track_writes(SimtObject *object);
void simt_object_create_taints(SimtObject *object);
void simt_object_create_cells(SimtObject *object);
void simt_object_drop_cells(SimtObject *object);
void simt_object_drop_shadows(SimtObject *object);

/* The registry, which any thread may use. Its objects are never destroyed, so a pointer to one may be cached. */

/* Takes the place of any that it overlaps. */
SimtObject *simt_objects_add(SimtObject object);
/* Marks the one at `start` as freed. Only allocations stay in the registry after that. */
void simt_objects_release(uintptr_t start, const simt_check_site *site);
/* The object, live or freed, that `pointer` was meant to point into; or NULL if it belongs to none. */
SimtObject *simt_objects_find(uintptr_t pointer, uintptr_t origin);
void simt_objects_visit(void (*visit)(SimtObject *object, void *context), void *context);

#endif
