#include "runtime/cpu/children.h"

#include <stdarg.h>
#include <stdlib.h>

typedef struct {
    SimtLaunch launch; /* it owns the arguments */
    bool is_tail;
    unsigned long block; /* of the parent */
    size_t serial;
} Child;

typedef struct SimtChildren {
    Child *waiting; /* a stack */
    size_t count, capacity;
    bool *has_failed; /* by thread of the running grid; NULL until a launch of theirs is refused */
} SimtChildren;

static unsigned long number_of(const simt_thread *thread)
{
    const simt_context *context = thread->context;
    return simt_linear_index(thread->block_idx, context->grid_dim) * context->thread_count +
           simt_linear_index(thread->thread_idx, context->block_dim);
}

void simt_launch_child(const simt_thread *thread, void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                       unsigned block_x, unsigned block_y, unsigned block_z, unsigned long shared_bytes, void *stream,
                       ...)
{
    void *arguments[((simt_kernel *)kernel)->parameter_count + 1];
    va_list list;
    va_start(list, stream);
    for (unsigned i = 0; i < ((simt_kernel *)kernel)->parameter_count; i++)
        arguments[i] = va_arg(list, void *);
    va_end(list);

    const simt_context *context = thread->context;
    SimtChildren *children = context->worker->run->children;
    simt_launch_config config = {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, NULL, NULL};
    void *packed = simt_launch_fits(kernel, &config) ? simt_pack_arguments(kernel, arguments) : NULL;
    simt_lock(SIMT_LOCK_HANDLES);
    if (packed) {
        size_t serial = children->count++;
        children->waiting = simt_reserve(children->waiting, &children->capacity, children->count, sizeof(Child));
        children->waiting[serial] = (Child){.launch = {kernel, config, packed, false},
                                            .is_tail = stream == cudaStreamTailLaunch,
                                            .block = simt_linear_index(thread->block_idx, context->grid_dim),
                                            .serial = serial};
    } else {
        if (!children->has_failed)
            children->has_failed = simt_allocate_zeroed(simt_volume(context->grid_dim) * context->thread_count);
        children->has_failed[number_of(thread)] = true;
    }
    simt_unlock(SIMT_LOCK_HANDLES);
}

int simt_child_error(const simt_thread *thread, int clears)
{
    const SimtChildren *children = thread->context->worker->run->children;
    simt_lock(SIMT_LOCK_HANDLES);
    bool has_failed = children->has_failed && children->has_failed[number_of(thread)];
    if (has_failed && clears)
        children->has_failed[number_of(thread)] = false;
    simt_unlock(SIMT_LOCK_HANDLES);
    return has_failed ? cudaErrorInvalidConfiguration : cudaSuccess;
}

/* The top of the stack runs first. Going by block keeps the order the same however the workers shared the blocks. */
static int compare_last_first(const void *left, const void *right)
{
    const Child *a = left, *b = right;
    if (a->is_tail != b->is_tail)
        return a->is_tail ? -1 : 1;
    if (a->block != b->block)
        return a->block > b->block ? -1 : 1;
    return (a->serial < b->serial) - (a->serial > b->serial);
}

static cudaError_t run_parent(const SimtLaunch *launch, SimtChildren *children, char **report)
{
    size_t older = children->count;
    SIMT_NOTIFY(launch_began, launch);
    cudaError_t error = simt_run(launch, children, report);
    SIMT_NOTIFY(launch_ended, launch, error);
    if (children->count > older)
        qsort(children->waiting + older, children->count - older, sizeof(Child), compare_last_first);
    free(children->has_failed);
    children->has_failed = NULL;
    return error;
}

cudaError_t simt_run_family(const SimtLaunch *launch, char **report)
{
    SimtChildren children = {0};
    cudaError_t error = run_parent(launch, &children, report);
    while (children.count) {
        SimtLaunch child = children.waiting[--children.count].launch;
        if (!error)
            error = run_parent(&child, &children, report);
        free((void *)child.arguments);
    }
    free(children.waiting);
    return error;
}
