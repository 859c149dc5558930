#include "runtime/check/leftovers.h"

#include <stdlib.h>

#include "runtime/check/report.h"
#include "runtime/include/cuda_runtime_api.h"
#include "runtime/system.h"

typedef struct {
    SimtFinding finding;
    cudaError_t error;
} Refusal;

/* All that one site has allocated and not freed. */
typedef struct {
    SimtObject total;
    size_t count;
} Leak;

typedef struct {
    Leak *items;
    size_t count, capacity;
} Leaks;

static Refusal *refusals;
static size_t refusal_count, refusal_capacity;

static void remember(Refusal refusal)
{
    simt_checker_lock();
    size_t at = 0;
    while (at < refusal_count && refusals[at].finding.site != refusal.finding.site)
        at++;
    refusal_count += at == refusal_count;
    refusals = simt_reserve(refusals, &refusal_capacity, refusal_count, sizeof *refusals);
    refusals[at] = refusal;
    simt_checker_unlock();
}

void simt_leftovers_launch_refused(const SimtLaunch *launch, cudaError_t error, const char *reason)
{
    SimtFinding finding = {SIMT_WARNING_LAUNCH_ERROR, .site = simt_check_host_call,
                           .hint = "call cudaGetLastError() after a launch"};
    simt_phrase(&finding.what, "kernel '%s' did not run, and the program never read the error: %s",
                launch->kernel->name, reason);
    remember((Refusal){finding, error});
}

void simt_check_ignored(const simt_check_site *site, int error)
{
    /* From there on, the codes are those of queries and of a kernel's faults, which have their own reports. */
    if (error >= cudaErrorNotReady)
        return;
    SimtFinding finding = {SIMT_WARNING_IGNORED_ERROR, .site = site};
    simt_phrase(&finding.what, "this call of '%s' failed, and the program never read the error: %s", site->name,
                cudaGetErrorString(error));
    remember((Refusal){finding, error});
}

void simt_leftovers_error_read(cudaError_t error)
{
    simt_checker_lock();
    size_t kept = 0;
    for (size_t i = 0; i < refusal_count; i++)
        if (refusals[i].error != error)
            refusals[kept++] = refusals[i];
    refusal_count = kept;
    simt_checker_unlock();
}

static void note_leak(SimtObject *object, void *context)
{
    Leaks *leaks = context;
    if (!simt_object_is_allocated(object) || object->is_freed)
        return;
    size_t at = 0;
    while (at < leaks->count &&
           (leaks->items[at].total.site != object->site || leaks->items[at].total.kind != object->kind))
        at++;
    if (at == leaks->count) {
        leaks->items = simt_reserve(leaks->items, &leaks->capacity, ++leaks->count, sizeof *leaks->items);
        leaks->items[at] = (Leak){.total = {.kind = object->kind, .site = object->site}};
    }
    leaks->items[at].total.size += object->size;
    leaks->items[at].count++;
}

static void report_leak(const Leak *leak)
{
    SimtFinding finding = {.kind = SIMT_WARNING_LEAK, .site = leak->total.site};
    SimtPhrase amount = simt_object_description(&leak->total);
    if (leak->count == 1)
        simt_phrase(&finding.what, "this allocation of %s is never freed", amount.text);
    else
        simt_phrase(&finding.what, "%zu allocations here, %s in all, are never freed", leak->count, amount.text);
    simt_report(&finding);
}

void simt_leftovers_report(void)
{
    for (size_t i = 0; i < refusal_count; i++)
        simt_report(&refusals[i].finding);
    Leaks leaks = {0};
    simt_objects_visit(note_leak, &leaks);
    for (size_t i = 0; i < leaks.count; i++)
        report_leak(&leaks.items[i]);
    free(leaks.items);
}
