/* Most accesses are plain ones of a word or two, to the same object as the last at their place, and race with nothing.
 * Those are settled here, in a fraction of the time. At the first doubt they take the long way instead. */
#ifndef SIMTCC_RUNTIME_CHECK_SHORTCUTS_H
#define SIMTCC_RUNTIME_CHECK_SHORTCUTS_H

#include "runtime/check/cells.h"

/* After a scalar access that took the long way. */
static inline void simt_shortcut_open(const SimtAccess *access)
{
    const SimtObject *object = access->object;
    SimtPlace *place = access->place;
    unsigned flags = place->site->flags;
    /* A kernel can free the heap's objects at any time. */
    if (!object->cells || object->kind == SIMT_OBJECT_HEAP || (access->size != 4 && access->size != 8) ||
        object->start & (access->size - 1) || !place->id || flags & SIMT_SITE_VOLATILE ||
        place->site->alignment > access->size || place->site->padding || simt_order_has_stopped())
        return;
    Slot thread = (Slot)THREAD_MASK << THREAD_SHIFT;
    place->shortcut = (SimtShortcut){.time = simt_checker.now,
                                     .floor = floor_of(access),
                                     .start = object->start,
                                     .size = object->size & -access->size,
                                     .stamp = (stamp_of(access, flags & SIMT_SITE_WRITES) & ~thread) | ALL_BYTES,
                                     .cells = object->cells,
                                     .written = object->written};
}

SIMT_INLINE bool is_live_since(Slot slot, SimtTime floor)
{
    return time_of(slot) >= floor && slot & ALL_BYTES;
}

SIMT_INLINE bool record_read(const SimtCheckThread *thread, Slot *cell, SimtTime floor, Slot added)
{
    Slot *latest_read = NULL, *spare = NULL;
#pragma GCC unroll 3
    for (Slot *slot = cell + SIMT_CELL_SLOTS - 1; slot >= cell; slot--) {
        if (!is_live_since(*slot, floor) || (!(*slot & WRITES) && has_met(thread, *slot)))
            spare = slot;
        else if (!(*slot & WRITES))
            latest_read = latest_read ? latest_read : slot;
        else if (!has_met(thread, *slot))
            return false;
    }
    if (spare || latest_read)
        *(spare ? spare : latest_read) = added;
    return true;
}

SIMT_INLINE bool record_write(const SimtCheckThread *thread, Slot *cell, SimtTime floor, Slot added)
{
#pragma GCC unroll 3
    for (const Slot *slot = cell; slot < cell + SIMT_CELL_SLOTS; slot++)
        if (is_live_since(*slot, floor) && (*slot & REWRITTEN || !has_met(thread, *slot)))
            return false;
    cell[0] = added;
    cell[1] = cell[2] = 0;
    return true;
}

/* Gives the address on which to do the access, or NULL. */
SIMT_INLINE void *simt_shortcut_take(SimtCheckThread *thread, const SimtPlace *place, const void *pointer,
                                     const void *origin, size_t size, bool writes)
{
    const SimtShortcut *shortcut = &place->shortcut;
    size_t offset = (uintptr_t)pointer - shortcut->start;
    if (shortcut->time != simt_checker.now || place->launch != simt_checker.launch_count ||
        thread->block != simt_checker.running || offset >= shortcut->size ||
        (uintptr_t)origin - shortcut->start >= shortcut->size || offset % size)
        return NULL;
    unsigned char bits = ((1U << size) - 1) << offset % 8;
    if (!writes && shortcut->written && ~shortcut->written[offset / 8] & bits)
        return NULL;

    Slot added = shortcut->stamp | thread->index << THREAD_SHIFT;
    for (size_t word = 0; word < size / SIMT_CELL_BYTES; word++) {
        Slot *cell = shortcut->cells[offset / SIMT_CELL_BYTES + word];
        if (!(writes ? record_write : record_read)(thread, cell, shortcut->floor, added))
            return NULL;
    }
    if (writes)
        thread->stored |= 1ULL << place->id % 64;
    if (writes && shortcut->written)
        shortcut->written[offset / 8] |= bits;
    return (void *)((uintptr_t)pointer & SIMT_CHECK_ADDRESS_MASK);
}

#endif
