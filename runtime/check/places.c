/* Places: a site of device code has one for each call chain that has reached it, and caches the latest. */
#include <stdlib.h>

#include "runtime/check/checker.h"
#include "runtime/system.h"

/* Open addressing, at most half full. */
static SimtPlace **table;
static size_t table_size, table_count;

static SimtPlace **slot_of(const SimtPlace *caller, const simt_check_site *site)
{
    uint64_t hash = ((uintptr_t)caller * 31 + (uintptr_t)site) * 0x9e3779b97f4a7c15;
    size_t i = hash >> 32 & (table_size - 1);
    while (table[i] && (table[i]->caller != caller || table[i]->site != site))
        i = (i + 1) & (table_size - 1);
    return &table[i];
}

static void grow_table(void)
{
    SimtPlace **old = table;
    size_t old_size = table_size;
    table_size = simt_max(2 * old_size, 1024);
    table = simt_allocate_zeroed(table_size * sizeof(SimtPlace *));
    for (size_t i = 0; i < old_size; i++)
        if (old[i])
            *slot_of(old[i]->caller, old[i]->site) = old[i];
    free(old);
}

SimtPlace *simt_place_find(SimtPlace *caller, simt_check_site *site)
{
    if (2 * table_count >= table_size)
        grow_table();
    SimtPlace **slot = slot_of(caller, site);
    if (!*slot) {
        SimtPlace *place = *slot = simt_allocate_zeroed(sizeof *place), *sibling = site->cache ?: place;
        *place = (SimtPlace){.caller = caller, .site = site, .next = place};
        place->next = sibling->next;
        sibling->next = place;
        table_count++;
    }
    return site->cache = *slot;
}

void simt_place_number(SimtPlace *place)
{
    place->shortcut.size = 0;
    place->launch = simt_checker.launch_count;
    place->id = simt_checker.place_count < 1U << SIMT_PLACE_BITS ? simt_checker.place_count++ : 0;
    simt_checker.places[place->id] = place;
}

const SimtPlace *simt_place_of_user(const SimtPlace *place)
{
    while (place->site->flags & SIMT_SITE_BUNDLED && place->caller)
        place = place->caller;
    return place;
}

/* A recursive call goes back to the place of its first turn, which keeps the number of places small. */
SimtPlace *simt_check_call(simt_thread *thread, SimtPlace *caller, simt_check_site *site)
{
    (void)thread;
    for (SimtPlace *outer = caller; outer; outer = outer->caller)
        if (outer->site == site)
            return outer;
    return simt_place(caller, site);
}
