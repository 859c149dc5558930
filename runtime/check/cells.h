/* Each word of memory has a cell of three slots, and each slot holds one access of the launch: its time, thread, place
 * and bytes. A new access is tested against all three. It then takes the slot that is least likely to be missed, so
 * that a cell tends to hold the last write, the oldest read and the latest one. Forgetting an access can hide a race,
 * but never invents one. */
#ifndef SIMTCC_RUNTIME_CHECK_CELLS_H
#define SIMTCC_RUNTIME_CHECK_CELLS_H

#include "runtime/check/order.h"

typedef uint64_t Slot;

enum {
    ALL_BYTES = 0xf,
    WRITES = 1 << 4,
    SPREAD = 1 << 5,    /* consecutive threads took consecutive parts of the word; the thread is that of byte 0 */
    REWRITTEN = 1 << 6, /* other threads stored the same value */
    THREAD_SHIFT = 7,
    THREAD_MASK = 2047,
    PLACE_SHIFT = 18,
    TIME_SHIFT = 32,
};

static inline SimtTime time_of(Slot slot)
{
    return slot >> TIME_SHIFT;
}

/* The slot of an access, without its bytes. */
static inline Slot stamp_of(const SimtAccess *access, bool writes)
{
    return (Slot)simt_checker.now << TIME_SHIFT | (Slot)access->place->id << PLACE_SHIFT |
           access->thread->index << THREAD_SHIFT | (writes ? WRITES : 0);
}

/* Earlier slots are ordered before every thread that can come here. */
static inline SimtTime floor_of(const SimtAccess *access)
{
    return simt_object_is_shared(access->object) ? access->thread->block->barrier : simt_checker.settled;
}

/* It may say no for an access that is ordered. */
SIMT_INLINE bool has_met(const SimtCheckThread *thread, Slot slot)
{
    return time_of(slot) >= thread->block->resumed && !(slot & SPREAD) &&
           simt_order_has_met(thread, time_of(slot), slot >> THREAD_SHIFT & THREAD_MASK);
}

#endif
