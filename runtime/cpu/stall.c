/* Deadlocks. Threads that all wait at barriers and warp operations are known to be stuck at once. Threads in wait
 * loops are taken to be stuck when, for some seconds, no register or local of any of them has changed, and no worker
 * has done anything else. */
#include "runtime/cpu/block.h"

#include "runtime/cpu/faults.h"

#include <pthread.h>

enum { LOOK_NANOSECONDS = 50 * SIMT_MILLISECOND, DEFAULT_SECONDS = 5, MOST_PLACES = 8 };

static unsigned long timeout;

static const char *describe_wait(const SimtFiber *fiber)
{
    unsigned bit = 1U << fiber->view.index % SIMT_WARP_SIZE;
    if (fiber->warp->yielded & bit)
        return "in this loop";
    if (fiber->warp->masked & bit)
        return "at this warp operation";
    return fiber->warp->block->wants_grid_sync ? "for the grid here" : "at this barrier";
}

/* Where threads of the worker's blocks wait. */
typedef struct {
    const SimtFiber *first;
    unsigned count;
} Place;

static unsigned add_places(const SimtBlock *block, Place *places, unsigned count)
{
    for (const SimtFiber *fiber = block->fibers; fiber < block->fibers + block->context.thread_count; fiber++) {
        if (fiber->view.has_returned)
            continue;
        unsigned i = 0;
        while (i < count && places[i].first->view.site != fiber->view.site)
            i++;
        if (i == MOST_PLACES)
            continue;
        if (i == count)
            places[count++] = (Place){fiber, 0};
        places[i].count++;
    }
    return count;
}

static void report_place(SimtReport *report, const Place *place)
{
    const SimtFiber *fiber = place->first;
    const simt_thread *thread = &fiber->view.thread;
    unsigned lane = fiber->view.index % SIMT_WARP_SIZE;
    char others[32] = "waits", mask[32] = "";
    if (place->count > 1)
        snprintf(others, sizeof others, "and %u more wait", place->count - 1);
    if (fiber->warp->masked >> lane & 1)
        snprintf(mask, sizeof mask, ", with the mask 0x%08x", fiber->warp->lanes[lane].mask);
    simt_dim3 t = thread->thread_idx, b = thread->block_idx;
    simt_report_line(report, thread->context, fiber->view.site, "note",
                     "thread (%u, %u, %u) of block (%u, %u, %u) %s %s%s", t.x, t.y, t.z, b.x, b.y, b.z, others,
                     describe_wait(fiber), mask);
}

/* Names the places in the blocks from `first` up to `end`. */
_Noreturn static void report_blocks(const SimtBlock *first, const SimtBlock *end, const char *advice)
{
    const simt_context *context = &first->context;
    SIMT_NOTIFY(deadlocked, first->views);
    Place places[MOST_PLACES];
    unsigned count = 0;
    for (const SimtBlock *block = first; block != end; block = block->next)
        count = add_places(block, places, count);

    SimtReport report;
    simt_report_open(&report);
    simt_report_line(&report, context, count ? places[0].first->view.site : NULL, "error", "deadlock in kernel '%s'",
                     context->kernel->name);
    for (unsigned i = 0; i < count; i++)
        report_place(&report, &places[i]);
    if (advice)
        simt_report_line(&report, context, NULL, "note", "%s", advice);
    simt_report_close(&report, context, cudaErrorLaunchTimeout);
    simt_leave_kernel(context->worker);
}

void simt_report_deadlock(const SimtBlock *block)
{
    report_blocks(block, block->next, NULL);
}

static unsigned long digest_threads(const SimtScheduler *scheduler)
{
    unsigned long digest = 0;
    for (const SimtBlock *block = scheduler->resident; block; block = block->next)
        for (unsigned i = 0; i < block->context.thread_count; i++)
            if (block->fibers[i].coroutine && !block->fibers[i].view.has_returned)
                digest = simt_coroutine_digest(block->fibers[i].coroutine, digest);
    return digest;
}

void simt_stall_end(SimtScheduler *scheduler)
{
    if (scheduler->stall.is_frozen)
        scheduler->worker->run->moving++;
    scheduler->stall = (SimtStall){0};
}

static void read_timeout(void)
{
    timeout = simt_setting("SIMT_DEADLOCK_SECONDS", DEFAULT_SECONDS, 0, 1000000) * SIMT_SECOND;
}

void simt_stall_watch(SimtScheduler *scheduler)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_timeout);
    SimtRun *run = scheduler->worker->run;
    SimtStall *stall = &scheduler->stall;
    unsigned long now = simt_nanoseconds();
    if (!stall->time)
        stall->time = now;
    if (!timeout || now - stall->time < LOOK_NANOSECONDS)
        return;

    unsigned long digest = digest_threads(scheduler);
    if (digest != stall->digest) {
        simt_stall_end(scheduler);
    } else if (!stall->is_frozen) {
        stall->is_frozen = true;
        run->last_motion = now;
        run->moving--;
    } else if (!run->moving && now > run->last_motion + timeout) {
        bool has_unstarted = run->next_block < run->block_count || scheduler->next_block < scheduler->end_block;
        report_blocks(scheduler->resident, NULL,
                      has_unstarted ? "more blocks cannot start until some of these end"
                                    : "a launch ends before the host goes on, so a kernel cannot wait for later work");
    }
    stall->digest = digest;
    stall->time = now;
}
