/* The state of the checker. One launch runs at a time, on one OS thread. */
#ifndef SIMTCC_RUNTIME_CHECK_CHECKER_H
#define SIMTCC_RUNTIME_CHECK_CHECKER_H

#include "runtime/check/history.h"
#include "runtime/check/objects.h"
#include "runtime/hooks.h"

/* Where the last undefined value that a place gave came from. */
typedef struct {
    enum { SIMT_UNDEFINED_VARIABLE, SIMT_UNDEFINED_MEMORY, SIMT_UNDEFINED_COPY, SIMT_UNDEFINED_SHUFFLE } kind;
    uint32_t block;
    unsigned thread;
    SimtObject object; /* MEMORY */
    size_t offset;
    bool is_part;          /* of a record whose other bytes are defined */
    SimtPlace *copy;       /* COPY: the read of the whole record */
    unsigned mask, source; /* SHUFFLE */
} SimtUndefined;

/* All that stays the same for the accesses of one place to one object, until the time moves on: see shortcuts.h. */
typedef struct {
    SimtTime time, floor;
    uintptr_t start;
    size_t size; /* of the object, in whole accesses */
    uint64_t stamp;
    SimtCell *cells;
    unsigned char *written;
} SimtShortcut;

struct SimtPlace {
    SimtShortcut shortcut;
    SimtPlace *caller;
    simt_check_site *site;
    SimtPlace *next;    /* in the ring of those of the same site */
    SimtObject *object; /* the global one that it last reached */
    unsigned launch;    /* in which `id` holds */
    unsigned id;
    unsigned reported;  /* a bit for each kind of finding */
    uint64_t passed_by; /* a barrier: the serial of the last block that did */
    SimtUndefined undefined;
};

typedef struct SimtCheckBlock SimtCheckBlock;

typedef enum { SIMT_SCOPE_NONE, SIMT_SCOPE_BLOCK, SIMT_SCOPE_DEVICE } SimtScope;

typedef struct {
    const SimtFiberView *view;
    SimtCheckBlock *block;
    unsigned index;

    SimtPlace *at; /* of its last barrier, warp operation, malloc or trap */
    bool awaits_warp;
    unsigned mask, source;        /* of that warp operation; the source is its own lane unless it is a shuffle */
    simt_taint offered, received; /* in that shuffle */

    SimtHistory *acquired;                   /* from atomics, its own or those of threads that it has met since */
    SimtHistory *block_fence, *device_fence; /* what its atomics publish to its block, and to the others */
    uint64_t stored;                         /* a bit for each place at which it has stored, by id modulo 64 */

    SimtObject *locals;
    size_t local_count, local_capacity;
    SimtStoredTaint *taints; /* of each byte of the locals */
    size_t taint_count, taint_capacity;
} SimtCheckThread;

typedef struct {
    SimtTime met;                      /* when all its lanes last did */
    SimtTime (*pairs)[SIMT_WARP_SIZE]; /* what [lane] knows of [other] beyond that, or NULL */
    SimtScope fenced;                  /* the widest fence since `met` */
} SimtCheckWarp;

struct SimtCheckBlock {
    uint32_t number;
    uint64_t serial; /* unique in the program */
    unsigned thread_count;
    SimtTime resumed; /* since when no other block has run */
    SimtTime barrier; /* its last, or its start */
    SimtScope fenced; /* the widest fence since `barrier` */
    bool has_histories;
    unsigned grid_syncs;
    void *signals; /* what is published within the block, by address */

    SimtObject *shared;
    size_t shared_count, shared_capacity;
    SimtCheckWarp *warps;
    SimtCheckThread *threads;
    SimtCheckBlock *next;
};

/* From `start` on, until the next turn, only this block ran. */
typedef struct {
    SimtTime start;
    uint32_t block;
} SimtTurn;

enum { SIMT_PLACE_BITS = 14 };

typedef struct {
    bool reports_all;
    SimtTime now;

    const SimtLaunch *launch;
    const simt_check_site *launch_site;
    const simt_context *context;
    unsigned launch_count, grid_syncs;
    SimtTime settled; /* all that came before is ordered before all that follows */
    void *signals;    /* what is published to the whole device, by address */
    SimtCheckBlock *blocks;
    SimtCheckBlock *running;
    const SimtCheckThread *announcer; /* the last thread at a sync point, malloc, free or trap */
    SimtTurn *turns;
    size_t turn_count, turn_capacity;
    unsigned place_count;
    SimtPlace *places[1 << SIMT_PLACE_BITS]; /* by id */
} SimtChecker;

extern SimtChecker simt_checker __attribute__((visibility("hidden")));

/* Held for the length of a launch. The same thread may take it again. */
void simt_checker_lock(void);
void simt_checker_unlock(void);

/* One access of device code, which lies within a live object. */
typedef struct {
    SimtCheckThread *thread;
    SimtPlace *place;
    SimtObject *object;
    size_t offset, size;
} SimtAccess;

static inline SimtCheckThread *simt_checked_thread(const simt_thread *thread)
{
    return simt_fiber_view(thread)->observer_data;
}

/* Places */

SimtPlace *simt_place_find(SimtPlace *caller, simt_check_site *site);
void simt_place_number(SimtPlace *place);
/* The innermost call that the user wrote, if the place lies in a bundled header; otherwise the place itself. */
const SimtPlace *simt_place_of_user(const SimtPlace *place);

static inline SimtPlace *simt_place(SimtPlace *caller, simt_check_site *site)
{
    SimtPlace *place = site->cache;
    return place && place->caller == caller ? place : simt_place_find(caller, site);
}

/* Unique within the launch, and above SIMT_TAINT_UNSET; or 0 if there are too many. */
static inline unsigned simt_place_id(SimtPlace *place)
{
    if (place->launch != simt_checker.launch_count)
        simt_place_number(place);
    return place->id;
}

#endif
