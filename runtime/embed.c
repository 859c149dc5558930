/* simt.h: the kernels of a shared library, for a host program that simtcc did not compile. */
#include "runtime/include/simt.h"

#include "runtime/api/api.h"
#include "runtime/cpu/cpu.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Kernels and variables */

/* Gives the one numbered `*index`, or else takes their count from `*index`. */
static simt_kernel *walk_kernels(size_t *index)
{
    for (const simt_module *module = simt_modules(); module; module = module->next)
        for (unsigned i = 0; i < module->kernel_count; i++)
            if (module->kernels[i]->module == module && (*index)-- == 0)
                return module->kernels[i];
    return NULL;
}

size_t simt_kernel_count(void)
{
    size_t left = -1;
    walk_kernels(&left);
    return ~left;
}

simt_kernel *simt_kernel_at(size_t index)
{
    return walk_kernels(&index);
}

static bool is_same_but_for_blanks(const char *a, const char *b)
{
    do {
        a += strspn(a, " ");
        b += strspn(b, " ");
    } while (*a == *b && *a && (a++, b++));
    return *a == *b;
}

simt_kernel *simt_kernel_named(const char *name)
{
    simt_kernel *found = NULL, *kernel;
    for (size_t i = 0; (kernel = simt_kernel_at(i)); i++) {
        if (!is_same_but_for_blanks(kernel->name, name))
            continue;
        if (found)
            return NULL;
        found = kernel;
    }
    return found;
}

const char *simt_kernel_name(const simt_kernel *kernel)
{
    return kernel->name;
}

size_t simt_parameter_count(const simt_kernel *kernel)
{
    return kernel->parameter_count;
}

const char *simt_parameter_name(const simt_kernel *kernel, size_t index)
{
    return index < kernel->parameter_count ? kernel->parameters[index].name : NULL;
}

const char *simt_parameter_type(const simt_kernel *kernel, size_t index)
{
    return index < kernel->parameter_count ? kernel->parameters[index].type : NULL;
}

static void *walk_globals(size_t *index, const char **name, size_t *size)
{
    for (const simt_module *module = simt_modules(); module; module = module->next)
        for (unsigned i = 0; i < module->variable_count; i++)
            if (module->variables[i].space != SIMT_SPACE_SHARED && (*index)-- == 0) {
                *name = module->variables[i].name;
                *size = module->variables[i].size;
                return module->addresses[i];
            }
    return NULL;
}

size_t simt_global_count(void)
{
    size_t left = -1;
    walk_globals(&left, &(const char *){NULL}, &(size_t){0});
    return ~left;
}

void *simt_global_at(size_t index, const char **name, size_t *size)
{
    return walk_globals(&index, name, size);
}

/* Calls */

static int compare_starts(const void *left, const void *right)
{
    const simt_buffer *a = left, *b = right;
    return a->start < b->start ? -1 : a->start > b->start;
}

/* Tells the checker of the caller's memory, joining what overlaps. Leaves in `buffers` what has to be released, and
 * gives their count. */
static size_t register_buffers(simt_buffer *buffers, size_t count)
{
    size_t registered = 0;
    qsort(buffers, count, sizeof *buffers, compare_starts);
    for (size_t i = 0; i < count;) {
        simt_buffer whole = buffers[i];
        while (++i < count) {
            size_t offset = (char *)buffers[i].start - (char *)whole.start;
            if (offset && offset >= whole.size)
                break;
            whole.size = simt_max(whole.size, offset + buffers[i].size);
            whole.is_read_only = whole.is_read_only && buffers[i].is_read_only;
        }
        unsigned flags = whole.is_read_only ? cudaHostRegisterReadOnly : cudaHostRegisterDefault;
        if (whole.start && !simt_memory_allocate(SIMT_MEMORY_REGISTERED, whole.size, flags, &whole.start))
            buffers[registered++] = whole;
    }
    return registered;
}

static simt_outcome fail(simt_outcome outcome, char *report)
{
    SimtHostThread *thread = simt_host_thread();
    free(thread->report);
    thread->report = report;
    simt_clear_sticky_error();
    return outcome;
}

static simt_outcome launch(simt_kernel *kernel, const simt_shape *shape, void *const *arguments)
{
    const unsigned *grid = shape->grid, *block = shape->block;
    simt_launch_config config = {
        .grid_dim = {grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}, shape->shared_bytes};
    if (shape->shared_bytes)
        kernel->state->dynamic_shared_limit = simt_properties()->sharedMemPerBlockOptin - kernel->shared_bytes;
    SimtHostThread *thread = simt_host_thread();
    thread->has_message = false;
    cudaError_t error = simt_launch_with(kernel, &config, arguments, shape->is_cooperative);
    if (error)
        return fail(SIMT_REFUSED, strdup(thread->has_message ? thread->message : cudaGetErrorString(error)));
    error = simt_device()->synchronize();
    return error ? fail(SIMT_FAULTED, simt_cpu_recover() ?: strdup(cudaGetErrorString(error))) : SIMT_DONE;
}

static struct sigaction usual_action;

static void interrupt(int number)
{
    simt_cpu_is_interrupted = true;
    usual_action.sa_handler(number);
}

static simt_outcome launch_interruptibly(simt_kernel *kernel, const simt_shape *shape, void *const *arguments)
{
    sigaction(SIGINT, NULL, &usual_action);
    struct sigaction action = usual_action;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || action.sa_flags & SA_SIGINFO)
        return launch(kernel, shape, arguments);
    action.sa_handler = interrupt;
    sigaction(SIGINT, &action, NULL);
    simt_outcome outcome = launch(kernel, shape, arguments);
    sigaction(SIGINT, &usual_action, NULL);
    simt_cpu_is_interrupted = false;
    return outcome;
}

static bool is_checked(void)
{
    return simt_observer->allocated;
}

simt_outcome simt_call_on(simt_kernel *kernel, const simt_shape *shape, void *const *arguments,
                          const simt_buffer *buffers, size_t buffer_count)
{
    simt_embed();
    if (!kernel || !shape)
        return fail(SIMT_REFUSED, strdup(kernel ? "there is no shape" : "there is no kernel"));
    simt_buffer *known = NULL;
    size_t count = 0, bytes = buffer_count * sizeof *buffers;
    simt_lock(SIMT_LOCK_CALL);
    if (is_checked() && buffer_count) {
        known = memcpy(simt_allocate_zeroed(bytes), buffers, bytes);
        count = register_buffers(known, buffer_count);
    }
    simt_outcome outcome = (shape->is_interruptible ? launch_interruptibly : launch)(kernel, shape, arguments);
    while (count)
        simt_memory_release(1U << SIMT_MEMORY_REGISTERED, known[--count].start);
    simt_unlock(SIMT_LOCK_CALL);
    free(known);
    return outcome;
}

simt_outcome simt_call(simt_kernel *kernel, const simt_shape *shape, void *const *arguments, const size_t *extents)
{
    if (!kernel || !arguments || !is_checked())
        return simt_call_on(kernel, shape, arguments, NULL, 0);
    if (!extents)
        return fail(SIMT_REFUSED, strdup("--check needs the extents of the arrays"));
    simt_buffer buffers[kernel->parameter_count + 1];
    size_t count = 0;
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        if (kernel->parameters[i].type[0] == '*')
            buffers[count++] = (simt_buffer){*(void **)arguments[i], extents[i], false};
    return simt_call_on(kernel, shape, arguments, buffers, count);
}

const char *simt_call_report(void)
{
    return simt_host_thread()->report ?: "";
}
