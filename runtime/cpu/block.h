/* A block that runs as fibers. block.c runs the threads of one, fibers.c takes turns among a worker's blocks, and
 * stall.c finds out when they can never go on. */
#ifndef SIMTCC_RUNTIME_CPU_BLOCK_H
#define SIMTCC_RUNTIME_CPU_BLOCK_H

#include "runtime/cpu/run.h"

typedef struct SimtBlock SimtBlock;
typedef struct SimtWarp SimtWarp;
typedef struct SimtScheduler SimtScheduler;

typedef struct {
    SimtFiberView view;
    SimtCoroutine *coroutine; /* from its start until it returns */
    SimtWarp *warp;
    const char *frame; /* about where its stack ended when it last waited */
} SimtFiber;

/* A thread that waits prefetches the stack of the one this far ahead, so a block has as many spare fibers. */
enum { SIMT_FIBERS_AHEAD = 2 };

/* A live lane is running, in one of the other sets, or else at a barrier. */
struct SimtWarp {
    unsigned live, ready;
    unsigned masked;  /* at a warp operation with a mask */
    unsigned joining; /* at a join, or a warp operation without a mask */
    unsigned yielded;
    SimtBlock *block;
    SimtFiber *fibers;
    signed char operations[SIMT_WARP_SIZE];
    simt_lane lanes[SIMT_WARP_SIZE];
};

struct SimtBlock {
    SimtScheduler *scheduler;
    SimtWarp *warps, *warps_end;
    unsigned live, yielded, at_barrier, at_step; /* counts of threads */
    unsigned votes, last_votes;                  /* of the barrier that is filling, and of the one before */
    bool wants_grid_sync;                        /* that barrier is one */
    unsigned awaited_grid_sync;                  /* its number from 1, once the whole block has come to it; else 0 */
    simt_context context;
    SimtAreas areas;
    SimtFiber *fibers;
    SimtFiberView **views;
    unsigned capacity;
    SimtBlock *next;
};

/* What a worker that waits remembers, to tell whether its threads spin in place. */
typedef struct {
    unsigned long digest, time; /* of its last look at them */
    bool is_frozen;
} SimtStall;

struct SimtScheduler {
    SimtFiber *running;
    SimtCoroutine *idle_stacks;
    SimtWorker *worker;
    simt_thread_function *function;
    const void *arguments;
    SimtBlock *resident, *spare;
    unsigned resident_count;
    unsigned long next_block, end_block; /* those that it has claimed and not started */
    struct SimtStackSlab *slabs;
    size_t stack_bytes;
    SimtStall stall;
};

/* block.c */

/* Makes all threads of block `number` ready. The block's context is set. */
void simt_block_begin(SimtBlock *block, unsigned long number);
/* Runs the block until each thread has returned, has yielded, or waits for something that cannot happen yet. */
void simt_block_run(SimtBlock *block);
void simt_block_pass_barrier(SimtBlock *block);
/* What each stack runs; `data` is the scheduler. */
_Noreturn void simt_block_run_threads(void *data);

/* fibers.c */

/* Puts a stack on the list of idle ones, or abandons the launch. */
void simt_scheduler_add_stack(SimtScheduler *scheduler);

/* stall.c */

/* After a round in which all the worker's threads only waited. Reports a deadlock if all workers have long done so. */
void simt_stall_watch(SimtScheduler *scheduler);
void simt_stall_end(SimtScheduler *scheduler);
/* For a block whose threads all wait for each other. */
_Noreturn void simt_report_deadlock(const SimtBlock *block);

#endif
