/* A background thread looks every few milliseconds at which kernels are running. One that it sees once is looked for
 * in the cache, and one that it sees often is compiled. Workers pick up the new code at their next range of blocks. A
 * kernel whose rebuild fails in any way just stays as it is. */
#include "driver/tiers.h"

#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "driver/background.h"
#include "driver/process.h"
#include "driver/rebuild.h"
#include "runtime/cpu/pool.h"
#include "runtime/state.h"
#include "support/limits.h"

enum { TICK_MILLISECONDS = 4, HOT_MILLISECONDS = 24 };

typedef struct Candidate {
    struct Candidate *next;
    Rebuild rebuild;
    atomic_uint launches; /* under way */
    long milliseconds;
    enum { COLD, PREPARED, SETTLED } stage;
    bool is_awaited; /* its first launch waits for `attended` */
    sem_t attended;
} Candidate;

static struct {
    const Build *build;
    char **environment;    /* as it was before the program could change it */
    long hot_milliseconds; /* with 0, each kernel is rebuilt before its first launch */
    bool has_thread;
    Candidate *_Atomic candidates;
    sem_t summons;
} tiers;

/* The background thread */

static void advance(Candidate *candidate)
{
    Rebuild *rebuild = &candidate->rebuild;
    if (candidate->stage == COLD)
        candidate->stage = !rebuild_prepare(rebuild) || rebuild_from_cache(rebuild) ? SETTLED : PREPARED;
    if (candidate->stage == PREPARED && candidate->milliseconds >= tiers.hot_milliseconds) {
        simt_pool_lend(true); /* the compiler makes more of a CPU than libtcc's code does */
        bool succeeded = rebuild_by_compiler(rebuild, tiers.environment);
        simt_pool_lend(false);
        if (!succeeded && tiers.build->options.verify)
            fprintf(stderr, "simtcc: warning: kernel '%s' was not rebuilt; -v says why\n", rebuild->kernel->name);
        candidate->stage = SETTLED;
    }
}

/* False if a launch summoned the thread before the tick. */
static bool wait_for_tick(void)
{
    unsigned long tick = simt_nanoseconds() + TICK_MILLISECONDS * SIMT_MILLISECOND;
    struct timespec deadline = {(time_t)(tick / SIMT_SECOND), (long)(tick % SIMT_SECOND)};
    return sem_clockwait(&tiers.summons, CLOCK_MONOTONIC, &deadline) != 0;
}

_Noreturn static void *watch(void *unused)
{
    (void)unused;
    pthread_setname_np(pthread_self(), "simt compiler");
    for (;;) {
        bool is_tick = wait_for_tick();
        for (Candidate *candidate = tiers.candidates; candidate; candidate = candidate->next)
            if (candidate->is_awaited) {
                candidate->is_awaited = false;
                advance(candidate);
                sem_post(&candidate->attended);
            } else if (is_tick && candidate->launches) {
                candidate->milliseconds += TICK_MILLISECONDS;
                advance(candidate);
            }
    }
}

/* The program's threads */

static const Unit *unit_of(const simt_kernel *kernel)
{
    vector_each (unit, tiers.build->units)
        if (unit->loaded_module == kernel->module)
            return unit;
    return NULL; /* it is a library's */
}

static void start_thread(void)
{
    for (size_t stack = LIMIT_STACK; !tiers.has_thread && stack >= LIMIT_STACK / 16; stack /= 4)
        tiers.has_thread = simt_start_large_thread(watch, NULL, stack);
}

static void enlist(Candidate *candidate, simt_kernel *kernel)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_thread);
    candidate->rebuild = (Rebuild){.build = tiers.build, .unit = unit_of(kernel), .kernel = kernel};
    if (!tiers.has_thread || !candidate->rebuild.unit)
        return;
    bool waits = candidate->is_awaited = !tiers.hot_milliseconds || rebuild_is_promised(&candidate->rebuild);
    sem_init(&candidate->attended, 0, 0);
    while (!atomic_compare_exchange_weak(&tiers.candidates, &candidate->next, candidate))
        continue;
    if (waits) {
        sem_post(&tiers.summons);
        while (sem_wait(&candidate->attended) != 0)
            continue;
    }
}

static Candidate *candidate_of(simt_kernel *kernel)
{
    void *known = kernel->state->observer_data;
    if (known)
        return known;
    Candidate *candidate = simt_allocate_zeroed(sizeof *candidate);
    if (!atomic_compare_exchange_strong(&kernel->state->observer_data, &known, candidate)) {
        free(candidate);
        return known;
    }
    enlist(candidate, kernel);
    return candidate;
}

static void launch_began(const SimtLaunch *launch)
{
    candidate_of(launch->kernel)->launches++;
}

static void launch_ended(const SimtLaunch *launch, cudaError_t error)
{
    (void)error;
    candidate_of(launch->kernel)->launches--;
}

/* The thread may have been in the middle of its work, which a forked child could not take up. */
static void forget_thread(void)
{
    tiers.has_thread = false;
}

void tiers_start(const Build *build)
{
    static const SimtObserver observer = {.launch_began = launch_began, .launch_ended = launch_ended};
    const Options *options = &build->options;
    if (!build->compiler || options->check || options->target != CODEGEN_TARGET_CPU)
        return;
    tiers.build = build;
    tiers.environment = process_environment(build->arena, BACKGROUND_FOLDER);
    tiers.hot_milliseconds = simt_setting("SIMTCC_HOT_MILLISECONDS", HOT_MILLISECONDS, 0, INT_MAX);
    sem_init(&tiers.summons, 0, 0);
    pthread_atfork(NULL, NULL, forget_thread);
    simt_observe(&observer);
}
