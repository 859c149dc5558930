#include "runtime/check/variables.h"

#include <stdlib.h>

#include "runtime/check/storage.h"
#include "runtime/check/taints.h"

static uintptr_t tagged(const void *address, size_t tag)
{
    return (uintptr_t)address | (uintptr_t)tag << SIMT_CHECK_TAG_SHIFT;
}

void *simt_check_shared(simt_thread *thread, simt_check_site *site, void *address)
{
    SimtCheckBlock *block = simt_checked_thread(thread)->block;
    SimtObjectKind kind = site->flags & SIMT_SITE_DYNAMIC ? SIMT_OBJECT_DYNAMIC_SHARED : SIMT_OBJECT_SHARED;
    for (size_t i = 0; i < block->shared_count; i++)
        if (block->shared[i].kind == kind && simt_object_bytes(&block->shared[i], 0) == address)
            return (void *)block->shared[i].start;

    size_t index = block->shared_count++;
    block->shared =
        simt_storage_reserve(block->shared, &block->shared_capacity, block->shared_count, sizeof *block->shared);
    SimtObject *object = &block->shared[index];
    *object = (SimtObject){
        .start = tagged(address, SIMT_FIRST_SHARED_TAG + index),
        .size = kind == SIMT_OBJECT_SHARED ? site->size : thread->context->dynamic_shared_bytes,
        .kind = kind,
        .site = site,
    };
    simt_object_track_writes(object);
    return (void *)object->start;
}

void *simt_check_local(simt_thread *running, simt_check_site *site, void *address, simt_taint taint)
{
    SimtCheckThread *thread = simt_checked_thread(running);
    size_t index = thread->local_count++;
    thread->locals =
        simt_storage_reserve(thread->locals, &thread->local_capacity, thread->local_count, sizeof *thread->locals);
    SimtObject *object = &thread->locals[index];
    *object = (SimtObject){
        .start = tagged(address, SIMT_FIRST_LOCAL_TAG + index),
        .size = site->size,
        .kind = SIMT_OBJECT_LOCAL,
        .site = site,
        .first_taint = thread->taint_count,
    };
    thread->taint_count += object->size;
    thread->taints =
        simt_storage_reserve(thread->taints, &thread->taint_capacity, thread->taint_count, sizeof *thread->taints);
    simt_taints_fill(thread->taints + object->first_taint, object->size, taint);
    return (void *)object->start;
}

void simt_check_declare(simt_thread *running, void *local)
{
    SimtCheckThread *thread = simt_checked_thread(running);
    const SimtObject *object = simt_variable_tagged(thread, simt_tag_of((uintptr_t)local));
    simt_taints_fill(thread->taints + object->first_taint, object->size, SIMT_TAINT_UNSET);
}

void simt_check_leave(simt_thread *running, unsigned long count)
{
    SimtCheckThread *thread = simt_checked_thread(running);
    thread->local_count -= count;
    thread->taint_count = thread->locals[thread->local_count].first_taint;
}

void simt_variables_end_block(SimtCheckBlock *block)
{
    for (unsigned i = 0; i < block->thread_count; i++) {
        free(block->threads[i].locals);
        free(block->threads[i].taints);
    }
    for (size_t i = 0; i < block->shared_count; i++)
        simt_object_drop_shadows(&block->shared[i]);
    free(block->shared);
}
