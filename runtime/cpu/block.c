/* The threads of one block, and their sync points.
 *
 * A warp runs its ready lanes in order. When none is left, it completes the masked operations that all their lanes
 * have come to, or else lets the earliest group at a join go on. When it can do neither, the next warp runs; and after
 * the last, the threads at the earliest step go on, or else the barrier opens if every live thread is there. A thread
 * that waits picks its successor and switches straight to it. A thread gets a stack when it starts, so threads that
 * never wait all use the same one. */
#include "runtime/cpu/block.h"

#include "runtime/cpu/faults.h"
#include "runtime/cpu/warp.h"

enum { OPERATION_JOIN = -1, OPERATION_STEP = -2 };

static SimtFiber *fiber_of(simt_thread *thread)
{
    return (SimtFiber *)thread;
}

static unsigned lane_of(const SimtFiber *fiber)
{
    return fiber->view.index % SIMT_WARP_SIZE;
}

void simt_block_begin(SimtBlock *block, unsigned long number)
{
    const simt_context *context = &block->context;
    simt_thread thread = {.context = context, .block_idx = simt_index_of(number, context->grid_dim)};
    for (unsigned i = 0; i < context->thread_count; i++) {
        block->fibers[i] = (SimtFiber){{.thread = thread, .index = i}, .warp = &block->warps[i / SIMT_WARP_SIZE]};
        if (++thread.thread_idx.x < context->block_dim.x)
            continue;
        thread.thread_idx.x = 0;
        if (++thread.thread_idx.y == context->block_dim.y) {
            thread.thread_idx.y = 0;
            thread.thread_idx.z++;
        }
    }
    block->warps_end = block->warps;
    for (unsigned first = 0; first < context->thread_count; first += SIMT_WARP_SIZE) {
        SimtWarp *warp = block->warps_end++;
        warp->live = warp->ready = simt_existing_lanes(context->thread_count - first);
        warp->masked = warp->joining = warp->yielded = 0;
        warp->block = block;
        warp->fibers = &block->fibers[first];
    }
    block->live = context->thread_count;
    block->yielded = block->at_barrier = block->at_step = block->votes = block->awaited_grid_sync = 0;
    block->wants_grid_sync = false;
}

/* Letting groups go on */

static void release(SimtWarp *warp, SimtSyncKind kind, int operation, unsigned group)
{
    if (operation != OPERATION_JOIN)
        simt_warp_exchange(operation, warp->lanes, group);
    warp->ready |= group;
    SIMT_NOTIFY(synchronized, kind, warp->block->views + warp->fibers->view.index, group);
}

static void release_masked(SimtWarp *warp)
{
    for (unsigned rest = warp->masked; rest;) {
        unsigned first = __builtin_ctz(rest), mask = warp->lanes[first].mask, group = 0;
        simt_each_lane (lane, rest)
            if (warp->lanes[lane].mask == mask && warp->operations[lane] == warp->operations[first])
                group |= 1U << lane;
        rest &= ~group;
        if (!(mask & warp->live & ~group)) {
            warp->masked &= ~group;
            release(warp, SIMT_SYNC_WARP, warp->operations[first], group);
        }
    }
}

static bool is_behind(const SimtFiberView *a, const SimtFiberView *b)
{
    return a->thread.depth != b->thread.depth ? a->thread.depth > b->thread.depth : a->site->order < b->site->order;
}

static void release_joined(SimtWarp *warp)
{
    unsigned leader = __builtin_ctz(warp->joining), group = 0;
    simt_each_lane (lane, warp->joining) {
        const SimtFiberView *view = &warp->fibers[lane].view, *earliest = &warp->fibers[leader].view;
        if (view->site == earliest->site && view->thread.depth == earliest->thread.depth &&
            warp->operations[lane] == warp->operations[leader]) {
            group |= 1U << lane;
        } else if (is_behind(view, earliest)) {
            leader = lane;
            group = 1U << lane;
        }
    }
    signed char operation = warp->operations[leader];
    if (operation == OPERATION_STEP)
        return;
    warp->joining &= ~group;
    release(warp, operation == OPERATION_JOIN ? SIMT_SYNC_JOIN : SIMT_SYNC_ACTIVE_WARP, operation, group);
}

static void release_earliest_step(SimtBlock *block)
{
    const simt_site *earliest = NULL;
    for (SimtWarp *warp = block->warps; warp < block->warps_end; warp++)
        simt_each_lane (lane, warp->joining) {
            const simt_site *site = warp->fibers[lane].view.site;
            if (warp->operations[lane] == OPERATION_STEP && (!earliest || site->order < earliest->order))
                earliest = site;
        }
    for (SimtWarp *warp = block->warps; warp < block->warps_end; warp++) {
        simt_each_lane (lane, warp->joining)
            warp->ready |= (unsigned)(warp->fibers[lane].view.site == earliest) << lane;
        warp->joining &= ~warp->ready;
        block->at_step -= simt_popcount(warp->ready);
    }
}

void simt_block_pass_barrier(SimtBlock *block)
{
    SIMT_NOTIFY(synchronized, block->wants_grid_sync ? SIMT_SYNC_GRID : SIMT_SYNC_BARRIER, block->views, 0);
    for (SimtWarp *warp = block->warps; warp < block->warps_end; warp++)
        warp->ready = warp->live;
    block->last_votes = block->votes;
    block->at_barrier = block->votes = block->awaited_grid_sync = 0;
    block->wants_grid_sync = false;
}

/* Switching */

/* The first warp from `warp` on that has a lane to run, or NULL. */
__attribute__((noinline)) static SimtWarp *find_ready_warp(SimtWarp *warp)
{
    for (SimtBlock *block = warp->block;;) {
        if (!warp->ready && warp->masked)
            release_masked(warp);
        if (!warp->ready && warp->joining)
            release_joined(warp);
        if (warp->ready)
            return warp;
        if (++warp < block->warps_end)
            continue;
        if (block->at_step)
            release_earliest_step(block);
        else if (block->live && block->at_barrier == block->live && !block->wants_grid_sync)
            simt_block_pass_barrier(block);
        else
            return NULL;
        warp = block->warps;
    }
}

__attribute__((noinline)) static void give_stack(SimtScheduler *scheduler, SimtFiber *fiber)
{
    if (!scheduler->idle_stacks)
        simt_scheduler_add_stack(scheduler);
    fiber->coroutine = scheduler->idle_stacks;
    scheduler->idle_stacks = fiber->coroutine->next;
    fiber->view.stack = fiber->coroutine->stack;
    fiber->view.stack_end = fiber->coroutine->stack_end;
}

/* Leaves `own` for the next thread of the block that can run, or for the worker's scheduler if there is none. */
__attribute__((always_inline)) static inline void switch_to_next(SimtWarp *warp, SimtCoroutine *own)
{
    SimtScheduler *scheduler = warp->block->scheduler;
    SimtCoroutine *next;
    if (warp->ready || (warp = find_ready_warp(warp))) {
        SimtFiber *fiber = &warp->fibers[__builtin_ctz(warp->ready)];
        warp->ready &= warp->ready - 1;
        if (!fiber->coroutine)
            give_stack(scheduler, fiber);
        scheduler->running = fiber;
        next = fiber->coroutine;
    } else {
        scheduler->running = NULL;
        next = &scheduler->worker->kernel;
    }
    if (next != own)
        simt_coroutine_switch(own, next);
}

void simt_block_run(SimtBlock *block)
{
    if (block->yielded)
        for (SimtWarp *warp = block->warps; warp < block->warps_end; warp++) {
            warp->ready |= warp->yielded;
            warp->yielded = 0;
        }
    block->yielded = 0;
    switch_to_next(block->warps, &block->scheduler->worker->kernel);
}

void simt_block_run_threads(void *data)
{
    for (SimtScheduler *scheduler = data;;) {
        SimtFiber *fiber = scheduler->running;
        scheduler->function(&fiber->view.thread, scheduler->arguments);
        fiber->view.has_returned = true;
        fiber->warp->live &= ~(1U << lane_of(fiber));
        fiber->warp->block->live--;
        SimtCoroutine *own = fiber->coroutine;
        own->next = scheduler->idle_stacks;
        scheduler->idle_stacks = own;
        switch_to_next(fiber->warp, own);
    }
}

/* The sync points */

__attribute__((always_inline)) static inline void wait_at(SimtFiber *fiber, const simt_site *site)
{
    fiber->view.site = site;
    fiber->frame = __builtin_frame_address(0);
    for (int line = -1; line <= 1; line++)
        __builtin_prefetch(fiber[SIMT_FIBERS_AHEAD].frame + 64 * line);
    switch_to_next(fiber->warp, fiber->coroutine);
}

int simt_barrier(simt_thread *thread, int predicate, const simt_site *site)
{
    SimtBlock *block = fiber_of(thread)->warp->block;
    block->at_barrier++;
    block->votes += predicate != 0;
    thread->phase++;
    wait_at(fiber_of(thread), site);
    return (int)block->last_votes;
}

void simt_grid_sync(simt_thread *thread, const simt_site *site)
{
    if (!thread->context->worker->run->launch->is_cooperative)
        simt_fail_thread(thread, site, cudaErrorLaunchFailure,
                         "synchronized the grid, which needs a launch by cudaLaunchCooperativeKernel");
    fiber_of(thread)->warp->block->wants_grid_sync = true;
    simt_barrier(thread, 0, site);
}

static simt_lane *post_operation(SimtFiber *fiber, unsigned *set, int operation, simt_lane request)
{
    unsigned lane = lane_of(fiber);
    *set |= 1U << lane;
    fiber->warp->operations[lane] = (signed char)operation;
    fiber->warp->lanes[lane] = request;
    return &fiber->warp->lanes[lane];
}

unsigned simt_warp(simt_thread *thread, int operation, unsigned mask, unsigned value, unsigned operand, unsigned width,
                   const simt_site *site)
{
    SimtFiber *fiber = fiber_of(thread);
    simt_lane *lane = post_operation(fiber, &fiber->warp->masked, operation, (simt_lane){value, operand, width, mask});
    fiber->view.site = site;
    SIMT_NOTIFY(warp_called, &fiber->view, operation, mask, lane);
    wait_at(fiber, site);
    return lane->value;
}

unsigned simt_active_warp(simt_thread *thread, int operation, unsigned value, unsigned operand, unsigned width,
                          const simt_site *site)
{
    SimtFiber *fiber = fiber_of(thread);
    simt_lane *lane = post_operation(fiber, &fiber->warp->joining, operation, (simt_lane){value, operand, width, ~0U});
    if (operation >= SIMT_WARP_SHUFFLE)
        SIMT_NOTIFY(warp_called, &fiber->view, operation, ~0U, lane);
    wait_at(fiber, site);
    return lane->value;
}

void simt_join(simt_thread *thread, const simt_site *site)
{
    simt_active_warp(thread, OPERATION_JOIN, 0, 0, 0, site);
}

void simt_step(simt_thread *thread, const simt_site *site)
{
    fiber_of(thread)->warp->block->at_step++;
    simt_active_warp(thread, OPERATION_STEP, 0, 0, 0, site);
}

void simt_yield(simt_thread *thread, const simt_site *site)
{
    SimtFiber *fiber = fiber_of(thread);
    fiber->warp->yielded |= 1U << lane_of(fiber);
    fiber->warp->block->yielded++;
    wait_at(fiber, site);
}
