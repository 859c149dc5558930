/* What warp operations compute, for every schedule. */
#ifndef SIMTCC_RUNTIME_CPU_WARP_H
#define SIMTCC_RUNTIME_CPU_WARP_H

#include "runtime/abi.h"

/* Runs its statement with `lane` set to each bit of `lanes`, from the lowest. */
#define simt_each_lane(lane, lanes) \
    for (unsigned lane, rest_of_##lane = (lanes); rest_of_##lane && (lane = __builtin_ctz(rest_of_##lane), 1); \
         rest_of_##lane &= rest_of_##lane - 1)

/* The lanes of a warp that has `count` threads left in its block. */
static inline unsigned simt_existing_lanes(unsigned count)
{
    return count >= SIMT_WARP_SIZE ? ~0U : (1U << count) - 1;
}

/* The lane whose value `lane` gets. */
unsigned simt_shuffle_source(int operation, unsigned lane, const simt_lane *request);
/* Replaces the value of each lane in `group` by its result. */
void simt_warp_exchange(int operation, simt_lane *lanes, unsigned group);

#endif
