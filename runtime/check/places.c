/* Places: each site of device code keeps a list of the call chains that have reached it, the latest first. */
#include "runtime/check/checker.h"
#include "runtime/system.h"

SimtPlace *simt_place_find(SimtPlace *caller, simt_check_site *site)
{
    SimtPlace **link = (SimtPlace **)&site->cache;
    while (*link && (*link)->caller != caller)
        link = &(*link)->next;
    SimtPlace *place = *link;
    if (place) {
        *link = place->next;
    } else {
        place = simt_allocate_zeroed(sizeof *place);
        *place = (SimtPlace){.caller = caller, .site = site};
    }
    place->next = site->cache;
    site->cache = place;
    return place;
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
