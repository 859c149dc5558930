/* --profile: each kernel's launches and time, on stderr when the program ends. */
#include "runtime/api/api.h"

#include <stdlib.h>

static atomic_bool is_profiling;

cudaError_t simt_profile_launch(const SimtLaunch *launch)
{
    const SimtDevice *device = simt_device();
    if (!is_profiling)
        return device->launch(launch);
    /* A GPU is waited for, so that the time is this launch's alone. */
    bool is_asynchronous = device != &simt_cpu_device;
    if (is_asynchronous)
        device->synchronize();
    unsigned long start = simt_nanoseconds();
    cudaError_t error = device->launch(launch);
    if (is_asynchronous)
        device->synchronize();
    launch->kernel->state->nanoseconds += simt_nanoseconds() - start;
    launch->kernel->state->launches++;
    return error;
}

static int compare_times(const void *left, const void *right)
{
    unsigned long a = (*(simt_kernel *const *)left)->state->nanoseconds;
    unsigned long b = (*(simt_kernel *const *)right)->state->nanoseconds;
    return a > b ? -1 : a < b;
}

static const char *schedule_name(const simt_kernel *kernel)
{
    static const char *const names[] = {
        [SIMT_SCHEDULE_FIBERS] = "fibers", [SIMT_SCHEDULE_LOOPS] = "loops", [SIMT_SCHEDULE_GANGS] = "gangs"};
    return simt_device() == &simt_cpu_device ? names[__atomic_load_n(&kernel->code, __ATOMIC_ACQUIRE)->schedule]
                                             : "GPU";
}

static void print_profile(void)
{
    simt_kernel **kernels = NULL;
    size_t count = 0, capacity = 0;
    double total = 0;
    for (const simt_module *module = simt_modules(); module; module = module->next)
        for (unsigned i = 0; i < module->kernel_count; i++) {
            simt_kernel *kernel = module->kernels[i];
            if (kernel->module != module || !kernel->state->launches)
                continue;
            kernels = simt_reserve(kernels, &capacity, count + 1, sizeof *kernels);
            kernels[count++] = kernel;
            total += (double)kernel->state->nanoseconds;
        }
    fflush(stdout);
    if (!count) {
        fputs("simtcc: profile: no kernel was launched\n", stderr);
        return;
    }
    qsort(kernels, count, sizeof *kernels, compare_times);
    fprintf(stderr, "%10s %12s %12s %6s  %-8s  %s\n", "launches", "total ms", "mean ms", "share", "schedule", "kernel");
    for (size_t i = 0; i < count; i++) {
        unsigned long launches = kernels[i]->state->launches;
        double time = (double)kernels[i]->state->nanoseconds;
        fprintf(stderr, "%10lu %12.3f %12.4f %5.1f%%  %-8s  %s\n", launches, time / SIMT_MILLISECOND,
                time / SIMT_MILLISECOND / (double)launches, 100 * time / total, schedule_name(kernels[i]),
                kernels[i]->name);
    }
    free(kernels);
}

void simt_start_profile(void)
{
    if (!atomic_exchange(&is_profiling, true))
        atexit(print_profile);
}
