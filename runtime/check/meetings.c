#include "runtime/check/meetings.h"

#include "runtime/check/order.h"
#include "runtime/check/report.h"
#include "runtime/check/taints.h"
#include "runtime/cpu/warp.h"

void simt_check_at(simt_thread *thread, SimtPlace *caller, simt_check_site *site, simt_taint taint)
{
    SimtCheckThread *checked = simt_checked_thread(thread);
    checked->at = simt_place(caller, site);
    checked->offered = taint;
    simt_checker.announcer = checked;
}

simt_taint simt_check_shuffled(simt_thread *thread)
{
    return simt_checked_thread(thread)->received;
}

/* Barriers */

static bool is_at(const SimtCheckThread *thread, const SimtPlace *place)
{
    return !thread->view->has_returned && thread->at == place;
}

static unsigned count_at(const SimtCheckBlock *block, const SimtPlace *place)
{
    unsigned count = 0;
    for (unsigned i = 0; i < block->thread_count; i++)
        count += is_at(&block->threads[i], place);
    return count;
}

static int depth_of(const SimtPlace *place)
{
    return place ? 1 + depth_of(place->caller) : 0;
}

/* The calls at which the ways to two places part. */
static void part_ways(const SimtPlace **a, const SimtPlace **b)
{
    while ((*a)->caller != (*b)->caller) {
        const SimtPlace **deeper = depth_of(*a) >= depth_of(*b) ? a : b;
        *deeper = (*deeper)->caller;
    }
}

static bool comes_before(const SimtPlace *a, const SimtPlace *b)
{
    part_ways(&a, &b);
    return a->site->line < b->site->line;
}

/* `waiting` is at a barrier that `other` has skipped, on its way to `place`. */
static void report_divergence(const SimtCheckThread *waiting, const SimtCheckThread *other, const SimtPlace *place)
{
    if (!simt_report_is_new(waiting->at, SIMT_FAULT_DIVERGENT_BARRIER))
        return;
    const SimtCheckBlock *block = waiting->block;
    const SimtPlace *way = waiting->at;
    part_ways(&way, &place);
    SimtFinding finding = simt_finding_in(SIMT_FAULT_DIVERGENT_BARRIER, waiting, waiting->at);
    simt_phrase(&finding.what, "only %u of the block's %u threads reach this barrier", count_at(block, waiting->at),
                block->thread_count);
    finding.hint = "all threads that have not returned must reach the same barrier: move it out of the branch or loop";
    finding.other = place;
    simt_phrase(&finding.other_note, "%s %s instead", simt_thread_name(block->number, other->index).text,
                other->view->has_returned ? "goes on to here" : "waits here");
    simt_report(&finding);
}

static bool went_past(const SimtCheckThread *thread, const SimtPlace *place, const SimtPlace *barrier)
{
    return !is_at(thread, barrier) && comes_before(barrier, place);
}

/* A thread that went past the barrier and raced there does not count as arrived, even if it has returned. In a later
 * turn of a loop it is more likely the race that made the threads part. */
static void explain_race(const SimtCheckThread *waiting)
{
    const SimtCheckBlock *block = waiting->block;
    const SimtFinding *race = simt_report_held();
    if (!race || race->kind != SIMT_FAULT_RACE || race->block != block->number ||
        waiting->at->passed_by == block->serial)
        return;
    const SimtCheckThread *thread = &block->threads[race->thread];
    const SimtPlace *place = race->place;
    if (!went_past(thread, place, waiting->at)) {
        thread = &block->threads[race->other_thread];
        place = race->other;
    }
    if (!went_past(thread, place, waiting->at))
        return;
    simt_report_drop();
    report_divergence(waiting, thread, thread->view->has_returned ? place : thread->at);
}

/* Leads with the barrier that comes first, since that is the one which some threads have skipped. */
static void check_barrier(const SimtCheckBlock *block)
{
    const SimtCheckThread *first = NULL, *second = NULL;
    for (const SimtCheckThread *thread = block->threads; thread < block->threads + block->thread_count; thread++) {
        if (thread->view->has_returned)
            continue;
        if (!first)
            first = thread;
        else if (!second && thread->at != first->at)
            second = thread;
    }
    if (!first)
        return;
    if (second && comes_before(second->at, first->at)) {
        const SimtCheckThread *earlier = second;
        second = first;
        first = earlier;
    }
    explain_race(first);
    if (second)
        report_divergence(first, second, second->at);
    first->at->passed_by = block->serial;
    simt_report_release_block();
}

/* Warps */

static void report_mask(const SimtCheckThread *thread, SimtFinding *finding)
{
    if (simt_report_is_new(thread->at, SIMT_FAULT_WARP_MASK))
        simt_report(finding);
}

void simt_meetings_warp_called(const SimtFiberView *view, int operation, unsigned mask, const simt_lane *operands)
{
    SimtCheckThread *thread = view->observer_data;
    unsigned lane = thread->index % SIMT_WARP_SIZE, width = operands->width;
    bool shuffles = operation >= SIMT_WARP_SHUFFLE;
    thread->awaits_warp = true;
    thread->mask = mask;
    thread->source = shuffles ? simt_shuffle_source(operation, lane, operands) : lane;

    bool has_bad_width = shuffles && (width - 1 >= SIMT_WARP_SIZE || width & (width - 1));
    if (mask >> lane & 1 && !has_bad_width)
        return;
    SimtFinding finding = simt_finding_in(SIMT_FAULT_WARP_MASK, thread, thread->at);
    if (has_bad_width) {
        simt_phrase(&finding.what, "the width of this shuffle is %d, not a power of two up to 32", (int)width);
    } else {
        simt_phrase(&finding.what, "lane %u calls this warp operation, but is not in its mask 0x%08x", lane, mask);
        finding.hint = "the mask must name exactly the lanes that make the call";
    }
    report_mask(thread, &finding);
}

static void report_missing(const SimtCheckThread *thread, const SimtCheckThread *partner)
{
    unsigned lane = partner->index % SIMT_WARP_SIZE;
    SimtFinding finding = simt_finding_in(SIMT_FAULT_WARP_MASK, thread, thread->at);
    simt_phrase(&finding.what, "the mask 0x%08x names lane %u, which never joins this warp operation", thread->mask,
                lane);
    finding.hint = "every lane in the mask that has not returned must make the same call, with the same mask";
    finding.other = partner->at;
    if (partner->view->has_returned)
        simt_phrase(&finding.other_note, "lane %u calls it with the mask 0x%08x", lane, partner->mask);
    else if (partner->awaits_warp)
        simt_phrase(&finding.other_note, "lane %u waits here, with the mask 0x%08x", lane, partner->mask);
    else
        simt_phrase(&finding.other_note, "lane %u waits here", lane);
    report_mask(thread, &finding);
}

/* A mask may name lanes that have returned, but not those that made the same call without this one. */
static void check_returned(const SimtCheckThread *first, unsigned lanes)
{
    const SimtCheckThread *thread = &first[__builtin_ctz(lanes)];
    unsigned absent = thread->mask & ~lanes & simt_existing_lanes(first->block->thread_count - first->index);
    simt_each_lane (lane, absent)
        if (first[lane].at == thread->at && !(first[lane].mask & lanes))
            report_missing(thread, &first[lane]);
}

static void exchange_taints(SimtCheckThread *first, unsigned lanes, bool has_mask)
{
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        SimtCheckThread *thread = &first[__builtin_ctz(rest)];
        thread->awaits_warp = false;
        if (lanes >> thread->source & 1)
            thread->received = first[thread->source].offered;
        else if (!has_mask)
            thread->received = 0;
        else
            thread->received = simt_taint_create(
                thread, thread->at,
                (SimtUndefined){.kind = SIMT_UNDEFINED_SHUFFLE, .mask = thread->mask, .source = thread->source});
    }
}

void simt_meetings_synchronized(SimtSyncKind kind, SimtFiberView *const *views, unsigned lanes)
{
    SimtCheckThread *first = views[0]->observer_data;
    switch (kind) {
    case SIMT_SYNC_BARRIER:
        check_barrier(first->block);
        simt_order_barrier(first->block);
        break;
    case SIMT_SYNC_GRID:
        check_barrier(first->block);
        simt_order_grid_sync(first->block);
        break;
    case SIMT_SYNC_WARP:
        check_returned(first, lanes);
        exchange_taints(first, lanes, true);
        simt_order_warp(first, lanes);
        break;
    case SIMT_SYNC_ACTIVE_WARP:
        exchange_taints(first, lanes, false);
        simt_order_warp(first, lanes);
        break;
    case SIMT_SYNC_JOIN: break;
    }
}

/* A lane that the thread's mask names, and that waits for something else. */
static const SimtCheckThread *missing_partner(const SimtCheckThread *thread)
{
    unsigned start = thread->index - thread->index % SIMT_WARP_SIZE;
    for (unsigned rest = thread->mask; rest && start + __builtin_ctz(rest) < thread->block->thread_count;
         rest &= rest - 1) {
        const SimtCheckThread *other = &thread->block->threads[start + __builtin_ctz(rest)];
        if (!other->view->has_returned &&
            (!other->awaits_warp || other->mask != thread->mask || other->at != thread->at))
            return other;
    }
    return NULL;
}

void simt_meetings_deadlocked(SimtFiberView *const *views)
{
    const SimtCheckBlock *block = ((SimtCheckThread *)views[0]->observer_data)->block;
    for (const SimtCheckThread *thread = block->threads; thread < block->threads + block->thread_count; thread++) {
        const SimtCheckThread *partner = thread->awaits_warp ? missing_partner(thread) : NULL;
        if (!partner)
            continue;
        if (!partner->awaits_warp && partner->at && comes_before(partner->at, thread->at))
            report_divergence(partner, thread, thread->at);
        else
            report_missing(thread, partner);
        simt_abandon_launch(thread->view->thread.context, cudaErrorLaunchFailure, NULL);
    }
    simt_report_release();
}
