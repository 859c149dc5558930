/* The local and shared variables of running threads. A pointer's tag is its variable's number. */
#ifndef SIMTCC_RUNTIME_CHECK_VARIABLES_H
#define SIMTCC_RUNTIME_CHECK_VARIABLES_H

#include "runtime/check/checker.h"

enum { SIMT_FIRST_LOCAL_TAG = 1, SIMT_FIRST_SHARED_TAG = SIMT_CHECK_UNSET_TAG + 1 };

static inline unsigned simt_tag_of(uintptr_t pointer)
{
    return pointer >> SIMT_CHECK_TAG_SHIFT;
}

/* NULL if the thread has no such variable now. The result moves when another variable begins. */
static inline SimtObject *simt_variable_tagged(const SimtCheckThread *thread, unsigned tag)
{
    size_t local = tag - SIMT_FIRST_LOCAL_TAG, shared = tag - SIMT_FIRST_SHARED_TAG;
    if (shared < thread->block->shared_count)
        return &thread->block->shared[shared];
    return local < thread->local_count ? &thread->locals[local] : NULL;
}

/* The block's shared variable that holds the address, or else the last one below it; or NULL. Its tag is ignored. */
const SimtObject *simt_variable_nearest(const SimtCheckBlock *block, uintptr_t address);

void simt_variables_end_block(SimtCheckBlock *block);

#endif
