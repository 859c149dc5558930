/* A launch while it runs on the CPU, and the workers that run it. */
#ifndef SIMTCC_RUNTIME_CPU_RUN_H
#define SIMTCC_RUNTIME_CPU_RUN_H

#include "runtime/cpu/coroutine.h"
#include "runtime/state.h"

typedef struct {
    const SimtLaunch *launch;
    const simt_code *first_code; /* the kernel's, when the launch began */
    unsigned long block_count;
    unsigned worker_count;
    _Atomic cudaError_t error; /* the first; the workers then stop */
    char *report;
    struct SimtChildren *children;

    _Alignas(64) atomic_ulong next_block;

    struct {
        _Alignas(64) atomic_bool is_locked;
    } stripes[SIMT_STRIPES];

    /* For fibers. */
    _Alignas(64) atomic_uint moving; /* the workers that are not known to spin in place */
    atomic_ulong last_motion;        /* when one of them last left that count, if any has ever spun */
    atomic_uint extra_blocks;        /* started while their worker had another */
    atomic_uint grid_syncs;          /* that are over */
    unsigned long blocks_at_grid_sync, blocks_ended;
} SimtRun;

/* The shared memory and scratch of one block. */
typedef struct {
    char *memory;
    size_t size;
} SimtAreas;

typedef struct simt_worker {
    simt_context context;
    SimtRun *run;
    const simt_code *code;
    SimtAreas areas;
    /* Kernels run on a stack of the worker's own, so that a fault can leave it for good. */
    SimtCoroutine native, kernel;
    struct SimtScheduler *scheduler;
    struct {
        int number, code; /* 0 if there was none */
        const char *address;
    } signal;
} SimtWorker;

/* Runs a launch to its end. If it fails, `*report` says why, for the caller to free, or is NULL. What its threads
 * launch is added to `children`. */
cudaError_t simt_run(const SimtLaunch *launch, struct SimtChildren *children, char **report);

/* Takes the next blocks that no worker has, at most `limit` of them. */
bool simt_claim_blocks(SimtRun *run, unsigned long limit, unsigned long *first, unsigned long *end);

/* Takes the report, which may be NULL. Only the first failure of a launch counts. */
void simt_fail_run(SimtRun *run, cudaError_t error, char *report);
/* From a kernel's code, once the launch has failed. */
_Noreturn void simt_leave_kernel(SimtWorker *worker);

/* Points the context's three areas into `areas`, which grow as needed. False if there is no memory. */
bool simt_areas_assign(SimtAreas *areas, simt_context *context, size_t scratch_bytes);
/* Makes room in every block for a shared variable, and gives its offset from context->shared. */
long simt_areas_add_variable(size_t size);

#endif
