/* Starts the checker, and follows the runtime's allocations, launches and blocks. */
#include "runtime/check/checker.h"

#include <pthread.h>
#include <stdlib.h>

#include "runtime/check/host.h"
#include "runtime/check/leftovers.h"
#include "runtime/check/meetings.h"
#include "runtime/check/order.h"
#include "runtime/check/races.h"
#include "runtime/check/report.h"
#include "runtime/check/variables.h"
#include "runtime/system.h"

SimtChecker simt_checker;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void simt_checker_lock(void)
{
    pthread_mutex_lock(&lock);
}

void simt_checker_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* Allocations */

static SimtObjectKind kind_of(const SimtAllocation *allocation)
{
    switch (allocation->kind) {
    case SIMT_MEMORY_DEVICE: return SIMT_OBJECT_DEVICE;
    case SIMT_MEMORY_PINNED: return SIMT_OBJECT_PINNED;
    case SIMT_MEMORY_MANAGED: return SIMT_OBJECT_MANAGED;
    case SIMT_MEMORY_REGISTERED:
        return allocation->flags & cudaHostRegisterReadOnly ? SIMT_OBJECT_REGISTERED_READONLY : SIMT_OBJECT_REGISTERED;
    case SIMT_MEMORY_HEAP: return SIMT_OBJECT_HEAP;
    case SIMT_MEMORY_VARIABLE: break;
    }
    return allocation->variable->space == SIMT_SPACE_CONSTANT ? SIMT_OBJECT_CONSTANT : SIMT_OBJECT_VARIABLE;
}

static const simt_check_site *site_of(const SimtAllocation *allocation)
{
    if (allocation->kind == SIMT_MEMORY_HEAP)
        return simt_checker.announcer ? simt_place_of_user(simt_checker.announcer->at)->site : NULL;
    const simt_variable *variable = allocation->variable;
    if (allocation->kind != SIMT_MEMORY_VARIABLE)
        return simt_check_host_call;
    simt_check_site *site = simt_allocate_zeroed(sizeof *site);
    *site = (simt_check_site){.file = variable->site.file,
                              .line = variable->site.line,
                              .column = variable->site.column,
                              .name = variable->name};
    return site;
}

static void allocated(const SimtAllocation *allocation)
{
    SimtObject object = {.start = (uintptr_t)allocation->address,
                         .size = allocation->size,
                         .kind = kind_of(allocation),
                         .site = site_of(allocation)};
    if (object.kind <= SIMT_OBJECT_MANAGED)
        simt_object_track_writes(&object);
    simt_objects_add(object);
}

static void released(const SimtAllocation *allocation)
{
    simt_checker_lock();
    bool is_variable = allocation->kind == SIMT_MEMORY_VARIABLE;
    simt_objects_release((uintptr_t)allocation->address, is_variable ? NULL : site_of(allocation));
    simt_checker_unlock();
}

void simt_check_readonly(const void *address, simt_check_site *site)
{
    simt_objects_add(
        (SimtObject){.start = (uintptr_t)address, .size = site->size, .kind = SIMT_OBJECT_READONLY, .site = site});
}

/* Blocks */

static void block_began(SimtFiberView *const *views)
{
    const simt_thread *first = &views[0]->thread;
    simt_dim3 grid = first->context->grid_dim;
    SimtCheckBlock *block = simt_allocate_zeroed(sizeof *block);
    block->number = (first->block_idx.z * grid.y + first->block_idx.y) * grid.x + first->block_idx.x;
    block->serial = (uint64_t)simt_checker.launch_count << 32 | block->number;
    block->thread_count = first->context->thread_count;
    block->threads = simt_allocate_zeroed(block->thread_count * sizeof *block->threads);
    for (unsigned i = 0; i < block->thread_count; i++) {
        block->threads[i] = (SimtCheckThread){.view = views[i], .block = block, .index = i};
        views[i]->observer_data = &block->threads[i];
    }
    block->next = simt_checker.blocks;
    simt_checker.blocks = block;
    simt_checker.context = first->context;
    simt_order_begin_block(block);
}

static void destroy_block(SimtCheckBlock *block)
{
    SimtCheckBlock **link = &simt_checker.blocks;
    while (*link != block)
        link = &(*link)->next;
    *link = block->next;
    simt_checker.announcer = NULL;
    simt_order_end_block(block);
    simt_variables_end_block(block);
    free(block->threads);
    free(block);
}

static void block_ended(SimtFiberView *const *views)
{
    simt_checker.context = views[0]->thread.context;
    simt_races_end_block();
    simt_report_release_block();
    destroy_block(((SimtCheckThread *)views[0]->observer_data)->block);
}

static void trapped(const simt_thread *thread, simt_site *site)
{
    const SimtCheckThread *last = simt_checker.announcer;
    if (!last || &last->view->thread != thread) /* its file was built without --check */
        return;
    const simt_check_site *own = simt_place_of_user(last->at)->site;
    *site = (simt_site){.file = own->file, .line = own->line, .column = own->column};
}

/* Launches */

static void launch_began(const SimtLaunch *launch)
{
    const simt_check_site *site = simt_check_host_call;
    simt_checker_lock();
    simt_checker.launch = launch;
    simt_checker.launch_site = site;
    simt_checker.launch_count++;
    simt_checker.place_count = SIMT_TAINT_UNSET + 1;
    simt_order_begin_launch();
}

static void warn_of_limits(void)
{
    if (!simt_order_has_stopped() && simt_checker.place_count < 1U << SIMT_PLACE_BITS)
        return;
    SimtFinding finding = {.kind = SIMT_WARNING_LIMIT, .site = simt_checker.launch_site};
    simt_phrase(&finding.what, "kernel '%s' was checked for races only in part: it has too many %s",
                simt_checker.launch->kernel->name, simt_order_has_stopped() ? "sync points" : "accesses in its code");
    simt_report(&finding);
}

static void launch_ended(const SimtLaunch *launch, cudaError_t error)
{
    (void)launch;
    (void)error;
    simt_checker.context = NULL;
    simt_report_release();
    while (simt_checker.blocks) /* of a launch that was abandoned */
        destroy_block(simt_checker.blocks);
    warn_of_limits();
    simt_races_end_launch();
    simt_order_end_launch();
    simt_checker.launch = NULL;
    simt_checker_unlock();
}

/* The program */

static const SimtObserver OBSERVER = {
    .spaces_allocations = true,
    .is_serial = true,
    .allocated = allocated,
    .released = released,
    .transferring = simt_host_transferring,
    .launch_began = launch_began,
    .launch_ended = launch_ended,
    .launch_refused = simt_leftovers_launch_refused,
    .error_read = simt_leftovers_error_read,
    .block_began = block_began,
    .block_ended = block_ended,
    .synchronized = simt_meetings_synchronized,
    .warp_called = simt_meetings_warp_called,
    .deadlocked = simt_meetings_deadlocked,
    .trapped = trapped,
};

static void finish(void)
{
    simt_leftovers_report();
    if (simt_report_has_faults())
        simt_report_exit();
}

void simt_check_start(int reports_all)
{
    static bool has_started;
    simt_checker.reports_all |= reports_all;
    if (has_started)
        return;
    has_started = true;
    simt_observe(&OBSERVER);
    if (!simt_is_embedded())
        atexit(finish);
}
