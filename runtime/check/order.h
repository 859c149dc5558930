/* Happens-before. Time is one counter that ticks at each sync event, and an access is stamped with it and its thread.
 * An access is ordered before a thread if they have met since: at a barrier, at a warp operation, or through a chain
 * of fences and signals, which is what the thread's history holds. */
#ifndef SIMTCC_RUNTIME_CHECK_ORDER_H
#define SIMTCC_RUNTIME_CHECK_ORDER_H

#include "runtime/check/checker.h"

void simt_order_begin_launch(void);
void simt_order_end_launch(void);
void simt_order_begin_block(SimtCheckBlock *block);
void simt_order_end_block(SimtCheckBlock *block);
/* Call it before stamping an access of a block other than simt_checker.running. */
void simt_order_resume(SimtCheckBlock *block);

void simt_order_barrier(SimtCheckBlock *block);
void simt_order_grid_sync(SimtCheckBlock *block);
/* `first` is the warp's first thread. */
void simt_order_warp(SimtCheckThread *first, unsigned lanes);

/* For an atomic or volatile access. A read learns what has been published at the address, and a write publishes what
 * preceded the thread's last fence. Returns whether anything is published there. */
bool simt_order_signal(const SimtAccess *access, bool reads, bool writes);

/* The number of the block that was running. */
uint32_t simt_order_block_at(SimtTime time);

/* Whether an access of the thread's own block is ordered before it by barriers and warp operations alone. */
SIMT_INLINE bool simt_order_has_met(const SimtCheckThread *thread, SimtTime time, unsigned index)
{
    if (time < thread->block->barrier || index == thread->index)
        return true;
    if (index / SIMT_WARP_SIZE != thread->index / SIMT_WARP_SIZE)
        return false;
    const SimtCheckWarp *warp = &thread->block->warps[index / SIMT_WARP_SIZE];
    return time < warp->met ||
           (warp->pairs && time < warp->pairs[thread->index % SIMT_WARP_SIZE][index % SIMT_WARP_SIZE]);
}

/* The whole answer, for any access since simt_checker.settled. */
bool simt_order_precedes(const SimtCheckThread *thread, SimtTime time, unsigned index);

/* A launch of billions of sync events uses up the counter, and accesses cannot be ordered from then on. */
static inline bool simt_order_has_stopped(void)
{
    return simt_checker.now == UINT32_MAX;
}

#endif
