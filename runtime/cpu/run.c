/* Workers take ranges of blocks from one counter. A range is a share of what is left, so ranges shrink towards the
 * end, and it is kept to a few milliseconds, so that a better build of the kernel or a failure is noticed soon. */
#include "runtime/cpu/run.h"

#include "runtime/cpu/cpu.h"
#include "runtime/cpu/faults.h"
#include "runtime/cpu/fibers.h"
#include "runtime/cpu/output.h"
#include "runtime/cpu/pool.h"
#include "runtime/cpu/progress.h"

#include <stdlib.h>
#include <string.h>

enum { KERNEL_STACK_BYTES = 64 << 20, RANGE_NANOSECONDS = 2 * SIMT_MILLISECOND, MOST_RANGE_GROWTH = 16 };

atomic_bool simt_cpu_is_interrupted;
static SimtWorker *workers[SIMT_MOST_THREADS];

bool simt_claim_blocks(SimtRun *run, unsigned long limit, unsigned long *first, unsigned long *end)
{
    unsigned shares = run->worker_count > 1 ? 2 * run->worker_count : 1;
    unsigned long next = run->next_block, count;
    do {
        if (next == run->block_count || run->error)
            return false;
        count = simt_max(1, simt_min(limit, (run->block_count - next) / shares));
    } while (!atomic_compare_exchange_weak(&run->next_block, &next, next + count));
    *first = next;
    *end = next + count;
    return true;
}

void simt_fail_run(SimtRun *run, cudaError_t error, char *report)
{
    if (atomic_compare_exchange_strong(&run->error, &(cudaError_t){cudaSuccess}, error))
        run->report = report;
    else
        free(report);
}

void simt_leave_kernel(SimtWorker *worker)
{
    SimtCoroutine forgotten;
    worker->code = NULL;
    simt_coroutine_switch(&forgotten, &worker->native);
    __builtin_unreachable();
}

void simt_abandon_launch(const simt_context *context, cudaError_t error, const char *report)
{
    simt_fail_run(context->worker->run, error, report ? strdup(report) : NULL);
    simt_leave_kernel(context->worker);
}

_Noreturn static void run_on_kernel_stack(void *data)
{
    for (SimtWorker *worker = data;;) {
        worker->code->run(&worker->context, worker->run->launch->arguments);
        simt_coroutine_switch(&worker->kernel, &worker->native);
    }
}

static bool prepare_range(SimtWorker *worker)
{
    if (!worker->kernel.stack) {
        if (!simt_coroutines_create(&worker->kernel, 1, KERNEL_STACK_BYTES))
            return false;
        simt_coroutine_begin(&worker->kernel, run_on_kernel_stack, worker);
    }
    const simt_code *code = worker->code = __atomic_load_n(&worker->context.kernel->code, __ATOMIC_ACQUIRE);
    worker->context.follows_other_code = code != worker->run->first_code;
    size_t threads = simt_round_up(worker->context.thread_count, SIMT_WARP_SIZE);
    return simt_areas_assign(&worker->areas, &worker->context,
                             code->scratch_per_block + code->scratch_per_thread * threads);
}

static void run_range(SimtWorker *worker, SimtHostThread *thread)
{
    if (!prepare_range(worker)) {
        simt_fail_for_memory(worker);
        return;
    }
    thread->worker = worker;
    simt_coroutine_switch(&worker->native, &worker->kernel);
    thread->worker = NULL;
    if (worker->code)
        return;
    if (worker->signal.number)
        simt_fail_for_signal(worker);
    simt_fibers_discard(worker);
    simt_coroutine_begin(&worker->kernel, run_on_kernel_stack, worker);
}

static void account_for_range(SimtWorker *worker, unsigned long limit, unsigned long nanoseconds)
{
    simt_kernel *kernel = worker->run->launch->kernel;
    unsigned long blocks = worker->context.end_block - worker->context.first_block;
    if (nanoseconds > 2 * RANGE_NANOSECONDS || (blocks >= limit && nanoseconds < RANGE_NANOSECONDS / 2)) {
        unsigned long fitting = simt_min(blocks * RANGE_NANOSECONDS / (nanoseconds + 1), blocks * MOST_RANGE_GROWTH);
        atomic_store_explicit(&kernel->state->range_limit, fitting, memory_order_relaxed);
    }
}

static SimtWorker *join_run(SimtRun *run, unsigned number)
{
    if (!workers[number]) /* on cache lines of its own */
        workers[number] = memset(simt_require_memory(aligned_alloc(64, simt_round_up(sizeof(SimtWorker), 64))), 0,
                                 sizeof(SimtWorker));
    SimtWorker *worker = workers[number];
    const SimtLaunch *launch = run->launch;
    worker->run = run;
    worker->context = (simt_context){.grid_dim = launch->config.grid_dim,
                                     .block_dim = launch->config.block_dim,
                                     .thread_count = simt_volume(launch->config.block_dim),
                                     .dynamic_shared_bytes = launch->config.dynamic_shared_bytes,
                                     .variables = launch->kernel->module->addresses,
                                     .kernel = launch->kernel,
                                     .worker = worker};
    return worker;
}

static void work(void *data, unsigned number)
{
    SimtRun *run = data;
    SimtWorker *worker = join_run(run, number);
    SimtHostThread *thread = simt_host_thread();
    simt_provide_signal_stack(thread);
    run->moving++;
    for (unsigned long start = simt_nanoseconds(); !simt_pool_is_lent(number);) {
        unsigned long limit = atomic_load_explicit(&run->launch->kernel->state->range_limit, memory_order_relaxed);
        if (!simt_claim_blocks(run, limit, &worker->context.first_block, &worker->context.end_block))
            break;
        run_range(worker, thread);
        if (simt_cpu_is_interrupted)
            simt_fail_run(run, cudaErrorLaunchFailure, strdup("the launch was interrupted"));
        unsigned long end = simt_nanoseconds();
        account_for_range(worker, limit, end - start);
        start = end;
    }
    if (run->last_motion)
        run->last_motion = simt_nanoseconds();
    run->moving--;
}

cudaError_t simt_run(const SimtLaunch *launch, struct SimtChildren *children, char **report)
{
    SimtRun run = {.launch = launch, .children = children, .block_count = simt_volume(launch->config.grid_dim)};
    run.first_code = __atomic_load_n(&launch->kernel->code, __ATOMIC_ACQUIRE);
    run.worker_count = simt_observer->is_serial ? 1 : simt_min(run.block_count, simt_pool_size());
    simt_catch_faults();
    simt_lock(SIMT_LOCK_POOL);
    simt_progress_show(&run);
    simt_pool_run(work, &run, run.worker_count);
    simt_progress_show(NULL);
    simt_output_end_launch();
    simt_unlock(SIMT_LOCK_POOL);
    *report = run.report;
    return run.error;
}
