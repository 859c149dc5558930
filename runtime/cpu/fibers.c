/* The blocks of one worker that run as fibers. Usually there is one at a time. When all of them wait, at a grid sync
 * or in wait loops, the worker starts another and takes turns among them, up to the number that the occupancy calls
 * promise. Blocks and stacks are kept for later launches. */
#include "runtime/cpu/fibers.h"

#include "runtime/cpu/block.h"
#include "runtime/cpu/cpu.h"
#include "runtime/cpu/faults.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    STACK_BYTES = 256 << 10,
    STACKS_PER_SLAB = 32,
    /* Turns of wait loops before one block lets a second start. Most often it waits for a lock that another worker
     * holds, and more blocks would only be more spinners. It counts turns, not time, so that --check is repeatable. */
    PATIENCE = 1 << 14,
};

typedef struct SimtStackSlab {
    struct SimtStackSlab *next;
    unsigned used;
    SimtCoroutine stacks[STACKS_PER_SLAB];
} SimtStackSlab;

static atomic_size_t extra_stack_bytes;

void simt_fibers_extend_stacks(size_t bytes)
{
    extra_stack_bytes = bytes;
}

const SimtFiberView *simt_fibers_running(const SimtWorker *worker)
{
    return worker->scheduler && worker->scheduler->running ? &worker->scheduler->running->view : NULL;
}

_Noreturn static void abandon_for_memory(SimtScheduler *scheduler)
{
    simt_fail_for_memory(scheduler->worker);
    simt_leave_kernel(scheduler->worker);
}

/* Stacks */

void simt_scheduler_add_stack(SimtScheduler *scheduler)
{
    SimtStackSlab *slab = scheduler->slabs;
    if (!slab || slab->used == STACKS_PER_SLAB) {
        slab = simt_allocate_zeroed(sizeof *slab);
        if (!simt_coroutines_create(slab->stacks, STACKS_PER_SLAB, scheduler->stack_bytes)) {
            free(slab);
            abandon_for_memory(scheduler);
        }
        slab->next = scheduler->slabs;
        scheduler->slabs = slab;
    }
    scheduler->idle_stacks = &slab->stacks[slab->used++];
    simt_coroutine_begin(scheduler->idle_stacks, simt_block_run_threads, scheduler);
}

static void destroy_stacks(SimtScheduler *scheduler)
{
    for (SimtStackSlab *slab; (slab = scheduler->slabs); free(slab)) {
        scheduler->slabs = slab->next;
        simt_coroutines_destroy(slab->stacks, STACKS_PER_SLAB);
    }
    scheduler->idle_stacks = NULL;
}

/* Counts a block as at the grid sync, or as ended, which also is to have arrived. Gives that grid sync's number. */
static unsigned count_for_grid_sync(SimtRun *run, unsigned long *counter)
{
    simt_lock(SIMT_LOCK_GRID);
    unsigned number = run->grid_syncs + 1;
    ++*counter;
    if (run->blocks_at_grid_sync + run->blocks_ended == run->block_count) {
        run->blocks_at_grid_sync = 0;
        run->grid_syncs = number;
    }
    simt_unlock(SIMT_LOCK_GRID);
    return number;
}

/* Blocks */

static SimtBlock *take_spare_block(SimtScheduler *scheduler, unsigned thread_count)
{
    SimtBlock *block = scheduler->spare ? scheduler->spare : simt_allocate_zeroed(sizeof *block);
    scheduler->spare = block->next;
    block->scheduler = scheduler;
    if (block->capacity < thread_count) {
        free(block->fibers);
        free(block->views);
        free(block->warps);
        block->capacity = simt_round_up(thread_count, SIMT_WARP_SIZE);
        block->fibers = simt_allocate_zeroed((block->capacity + SIMT_FIBERS_AHEAD) * sizeof *block->fibers);
        block->views = simt_allocate_zeroed(block->capacity * sizeof *block->views);
        block->warps = simt_allocate_zeroed(block->capacity / SIMT_WARP_SIZE * sizeof *block->warps);
        for (unsigned i = 0; i < block->capacity; i++)
            block->views[i] = &block->fibers[i].view;
    }
    return block;
}

static void start_block(SimtScheduler *scheduler, const simt_context *context)
{
    SimtBlock *block = take_spare_block(scheduler, context->thread_count);
    block->next = scheduler->resident;
    scheduler->resident = block;
    scheduler->resident_count++;
    block->context = *context;
    block->context.first_block = scheduler->next_block;
    block->context.end_block = ++scheduler->next_block;
    if (!simt_areas_assign(&block->areas, &block->context, 0))
        abandon_for_memory(scheduler);
    memset(block->context.shared, 0, block->context.cleared_bytes);
    simt_block_begin(block, block->context.first_block);
    SIMT_NOTIFY(block_began, block->views);
}

/* False if all blocks have started, or as many are resident as may be. */
static bool start_extra_block(SimtScheduler *scheduler, const simt_context *context)
{
    SimtRun *run = scheduler->worker->run;
    const struct cudaDeviceProp *properties = simt_cpu_properties();
    unsigned most = simt_occupancy(properties, context->thread_count, 0) * properties->multiProcessorCount;
    if (run->extra_blocks >= most)
        return false;
    if (scheduler->next_block == scheduler->end_block &&
        !simt_claim_blocks(run, 1, &scheduler->next_block, &scheduler->end_block))
        return false;
    run->extra_blocks++;
    start_block(scheduler, context);
    return true;
}

static void remove_block(SimtScheduler *scheduler, SimtBlock **link)
{
    SimtBlock *block = *link;
    *link = block->next;
    block->next = scheduler->spare;
    scheduler->spare = block;
    if (--scheduler->resident_count)
        scheduler->worker->run->extra_blocks--;
}

void simt_fibers_discard(SimtWorker *worker)
{
    SimtScheduler *scheduler = worker->scheduler;
    if (!scheduler)
        return;
    while (scheduler->resident)
        remove_block(scheduler, &scheduler->resident);
    scheduler->running = NULL;
    simt_stall_end(scheduler);
    destroy_stacks(scheduler);
}

/* Gives whether a thread returned or a grid sync was reached: what cannot happen over and over in a wait loop. */
static bool take_turn(SimtRun *run, SimtBlock *block)
{
    if (block->awaited_grid_sync > run->grid_syncs)
        return false;
    if (block->awaited_grid_sync)
        simt_block_pass_barrier(block);
    unsigned live = block->live;
    simt_block_run(block);
    if (!block->live) {
        SIMT_NOTIFY(block_ended, block->views);
        if (run->launch->is_cooperative)
            count_for_grid_sync(run, &run->blocks_ended);
    } else if (block->at_barrier == block->live) {
        block->awaited_grid_sync = count_for_grid_sync(run, &run->blocks_at_grid_sync);
    } else if (!block->yielded) {
        simt_report_deadlock(block);
    }
    return block->live < live || block->awaited_grid_sync;
}

/* Gives each block a turn. `yields` grows by the threads that yielded. */
static bool take_turns(SimtScheduler *scheduler, unsigned long *yields)
{
    bool has_advanced = false;
    for (SimtBlock **link = &scheduler->resident; *link;) {
        has_advanced |= take_turn(scheduler->worker->run, *link);
        *yields += (*link)->yielded;
        if ((*link)->live)
            link = &(*link)->next;
        else
            remove_block(scheduler, link);
    }
    return has_advanced;
}

static SimtScheduler *scheduler_of(SimtWorker *worker, size_t stack_bytes)
{
    if (!worker->scheduler)
        worker->scheduler = simt_allocate_zeroed(sizeof *worker->scheduler);
    SimtScheduler *scheduler = worker->scheduler;
    scheduler->worker = worker;
    if (scheduler->stack_bytes < stack_bytes) {
        destroy_stacks(scheduler);
        scheduler->stack_bytes = simt_round_up(stack_bytes, STACK_BYTES / 8);
    }
    return scheduler;
}

void simt_run_fibers(const simt_context *context, const void *arguments, simt_thread_function *function,
                     unsigned long frame_bytes)
{
    SimtScheduler *scheduler = scheduler_of(context->worker, STACK_BYTES + frame_bytes + extra_stack_bytes);
    scheduler->function = function;
    scheduler->arguments = arguments;
    scheduler->next_block = context->first_block;
    scheduler->end_block = context->end_block;
    for (unsigned long yields = 0; scheduler->resident || scheduler->next_block < scheduler->end_block;) {
        if (context->worker->run->error)
            simt_leave_kernel(context->worker);
        if (!scheduler->resident)
            start_block(scheduler, context);
        if (take_turns(scheduler, &yields)) {
            yields = 0;
            simt_stall_end(scheduler);
        } else if (!yields || yields * scheduler->resident_count >= PATIENCE) {
            yields = 0;
            if (!start_extra_block(scheduler, context)) {
                simt_stall_watch(scheduler);
                sched_yield();
            }
        }
    }
}
