/* The library of device code, other than printf. */
#include "runtime/cpu/faults.h"

long simt_clock(void)
{
    return (long)simt_nanoseconds();
}

void *simt_malloc(const simt_thread *thread, unsigned long size, const simt_site *site)
{
    (void)thread, (void)site;
    void *address;
    return simt_memory_allocate(SIMT_MEMORY_HEAP, size, 0, &address) ? NULL : address;
}

void simt_free(const simt_thread *thread, void *pointer, const simt_site *site)
{
    if (pointer && simt_memory_release(1U << SIMT_MEMORY_HEAP, pointer))
        simt_fail_thread(thread, site, cudaErrorIllegalAddress,
                         "freed memory that is free already, or did not come from malloc in a kernel");
}

void simt_trap(const simt_thread *thread, const simt_site *site)
{
    simt_site shown = site ? *site : (simt_site){0};
    SIMT_NOTIFY(trapped, thread, &shown);
    simt_fail_thread(thread, &shown, cudaErrorLaunchFailure, "reached a trap");
}

/* In the words of the platform that the program was written for. */
void simt_assert_fail(const simt_thread *thread, const char *expression, const char *file, unsigned line,
                      const char *function)
{
    const simt_context *context = thread->context;
    simt_dim3 t = thread->thread_idx, b = thread->block_idx;
    char *report;
    int length =
        context->kernel->module->is_ascend
            ? asprintf(&report, "[ASSERT] %s:%u: %s: Assertion `%s' failed.\n", file, line, function, expression)
            : asprintf(&report, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file, line,
                       function, b.x, b.y, b.z, t.x, t.y, t.z, expression);
    simt_fail_run(context->worker->run, cudaErrorAssert, length < 0 ? NULL : report);
    simt_leave_kernel(context->worker);
}
