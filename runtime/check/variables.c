#include "runtime/check/variables.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/check/taints.h"
#include "runtime/system.h"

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
    block->shared = simt_reserve(block->shared, &block->shared_capacity, block->shared_count, sizeof *block->shared);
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

const SimtObject *simt_variable_nearest(const SimtCheckBlock *block, uintptr_t address)
{
    const SimtObject *nearest = NULL;
    uintptr_t least = UINTPTR_MAX;
    for (size_t i = 0; i < block->shared_count; i++) {
        intptr_t distance = (address & SIMT_CHECK_ADDRESS_MASK) - (block->shared[i].start & SIMT_CHECK_ADDRESS_MASK);
        if (block->shared[i].size && distance >= 0 && (uintptr_t)distance < least) {
            nearest = &block->shared[i];
            least = distance;
        }
    }
    return nearest;
}

void *simt_check_local(simt_thread *thread, simt_check_site *site, void *address, simt_taint taint)
{
    SimtCheckThread *checked = simt_checked_thread(thread);
    size_t index = checked->local_count++;
    checked->locals =
        simt_reserve(checked->locals, &checked->local_capacity, checked->local_count, sizeof *checked->locals);
    SimtObject *object = &checked->locals[index];
    *object = (SimtObject){
        .start = tagged(address, SIMT_FIRST_LOCAL_TAG + index),
        .size = site->size,
        .kind = SIMT_OBJECT_LOCAL,
        .site = site,
        .first_taint = checked->taint_count,
    };
    checked->taint_count += object->size;
    checked->taints =
        simt_reserve(checked->taints, &checked->taint_capacity, checked->taint_count, sizeof *checked->taints);
    simt_taints_spread(checked->taints + object->first_taint, site, taint);
    return (void *)object->start;
}

void simt_check_declare(simt_thread *thread, void *local)
{
    SimtCheckThread *checked = simt_checked_thread(thread);
    const SimtObject *object = simt_variable_tagged(checked, simt_tag_of((uintptr_t)local));
    simt_taints_fill(checked->taints + object->first_taint, object->size, SIMT_TAINT_UNSET);
    /* Threads that store the same record then agree on its padding too. */
    memset(simt_object_bytes(object, 0), 0, object->size);
}

void simt_check_leave(simt_thread *thread, unsigned long count)
{
    SimtCheckThread *checked = simt_checked_thread(thread);
    checked->local_count -= count;
    checked->taint_count = checked->locals[checked->local_count].first_taint;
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
