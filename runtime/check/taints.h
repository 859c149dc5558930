/* Undefined values: how they enter numbers from memory, go back into it, and are reported where they are used. */
#ifndef SIMTCC_RUNTIME_CHECK_TAINTS_H
#define SIMTCC_RUNTIME_CHECK_TAINTS_H

#include "runtime/check/checker.h"
#include "runtime/check/written.h"

static inline void simt_taints_fill(SimtStoredTaint *taints, size_t count, simt_taint taint)
{
    for (size_t i = 0; i < count; i++)
        taints[i] = taint;
}

static inline SimtStoredTaint *simt_taints_of_local(const SimtAccess *access)
{
    return access->thread->taints + access->object->first_taint + access->offset;
}

/* If not, ask simt_taints_load. */
static inline bool simt_taints_are_absent(const SimtAccess *access)
{
    if (access->object->kind != SIMT_OBJECT_LOCAL)
        return simt_written_all(access->object, access->offset, access->size);
    const SimtStoredTaint *taints = simt_taints_of_local(access);
    SimtStoredTaint any = 0;
    for (size_t at = 0; at < access->size; at++)
        any |= taints[at];
    return !any;
}

/* Gives each byte of the site's variable its part of a value's taint. */
void simt_taints_spread(SimtStoredTaint *taints, const simt_check_site *site, simt_taint taint);
simt_taint simt_taints_load(const SimtAccess *access);
void simt_taints_store(const SimtAccess *access, simt_taint taint);
void simt_taints_copy(const SimtAccess *to, const SimtAccess *from);

/* Gives a taint that stands for `undefined`, as the thread has met it at the place. */
simt_taint simt_taint_create(const SimtCheckThread *thread, SimtPlace *place, SimtUndefined undefined);
/* Reports it. `use` completes "the value is ...". */
void simt_taint_use(const SimtCheckThread *thread, SimtPlace *place, simt_taint taint, const char *use);

#endif
