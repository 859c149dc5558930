/* How the checker and the tiered JIT watch the runtime. Any member may be NULL. */
#ifndef SIMTCC_RUNTIME_HOOKS_H
#define SIMTCC_RUNTIME_HOOKS_H

#include "runtime/device.h"

typedef struct {
    char *address;
    size_t size;
    SimtMemoryKind kind;
    unsigned flags;                /* of the call that made it */
    const simt_variable *variable; /* for SIMT_MEMORY_VARIABLE */
} SimtAllocation;

typedef enum { SIMT_SYNC_BARRIER, SIMT_SYNC_GRID, SIMT_SYNC_WARP, SIMT_SYNC_ACTIVE_WARP, SIMT_SYNC_JOIN } SimtSyncKind;

/* A thread of a block that runs as fibers. */
typedef struct {
    simt_thread thread;
    const simt_site *site; /* where it waits, or last waited */
    unsigned index;        /* linear, within its block */
    bool has_returned;
    char *stack, *stack_end; /* once it has started */
    void *observer_data;
} SimtFiberView;

typedef struct {
    /* Allocations lie far apart, and their addresses are never used again. */
    bool spaces_allocations;
    /* The calling thread runs every block, in order unless one stalls. */
    bool is_serial;

    /* On the thread that called the runtime, with none of its locks held. */
    void (*allocated)(const SimtAllocation *allocation);
    void (*released)(const SimtAllocation *allocation);
    void (*transferring)(const SimtTransfer *transfer);
    void (*launch_began)(const SimtLaunch *launch);
    void (*launch_ended)(const SimtLaunch *launch, cudaError_t error);
    void (*launch_refused)(const SimtLaunch *launch, cudaError_t error, const char *reason);
    void (*error_read)(cudaError_t error); /* by cudaGetLastError or its kin */
    void (*device_reset)(void);

    /* On the worker, for fibers only. `threads` has the block's thread_count entries, and lives until block_ended. */
    void (*block_began)(SimtFiberView *const *threads);
    void (*block_ended)(SimtFiberView *const *threads);
    /* Just before a group goes on. For a barrier or a grid sync it is all threads of the block that have not
     * returned. Otherwise `threads` starts at the warp's first, and the group is those in `lanes`. */
    void (*synchronized)(SimtSyncKind kind, SimtFiberView *const *threads, unsigned lanes);
    /* When a lane calls a shuffle, or any warp operation with a mask, before it waits. */
    void (*warp_called)(const SimtFiberView *thread, int operation, unsigned mask, const simt_lane *lane);
    /* Before the runtime's own report, so that the observer can stop the launch with a better one. */
    void (*deadlocked)(SimtFiberView *const *threads);
    /* May replace the site of a trap that lies in a bundled header. */
    void (*trapped)(const simt_thread *thread, simt_site *site);
} SimtObserver;

/* Set it before the first module registers. It is borrowed for good. */
void simt_observe(const SimtObserver *observer);

/* The thread of a fiber is the first member of its view. */
static inline SimtFiberView *simt_fiber_view(const simt_thread *thread)
{
    return (SimtFiberView *)thread;
}

/* The live allocation or variable that holds `address`. */
bool simt_memory_find(const void *address, SimtAllocation *found);

/* From a kernel's code: abandons the launch, which fails with `error`, and prints `report` (copied; may be NULL), or
 * keeps it for the host if that is embedded. The error is sticky. */
_Noreturn void simt_abandon_launch(const simt_context *context, cudaError_t error, const char *report);

/* Writes what kernels have printed so far, the running one included. */
void simt_flush_output(void);

/* Whether a host program such as Python runs the kernels. Then a fault must abandon the launch, and never exit. */
bool simt_is_embedded(void);

#endif
