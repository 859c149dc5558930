#include "runtime/cpu/warp.h"

unsigned simt_shuffle_source(int operation, unsigned lane, const simt_lane *request)
{
    unsigned within = (request->width - 1) % SIMT_WARP_SIZE, operand = request->operand % SIMT_WARP_SIZE;
    unsigned first = lane & ~within, last = lane | within;
    switch (operation) {
    case SIMT_WARP_SHUFFLE_UP: return lane >= first + operand ? lane - operand : lane;
    case SIMT_WARP_SHUFFLE_DOWN: return lane + operand <= last ? lane + operand : lane;
    case SIMT_WARP_SHUFFLE_XOR: return (lane ^ operand) <= last ? lane ^ operand : lane;
    default: return first | (operand & within);
    }
}

/* Masks only tell groups apart. A GPU lets a lane take part that its own mask leaves out, so a mistyped one works. */
static unsigned unmasked_lanes(const simt_lane *lanes, unsigned group)
{
    unsigned differences = 0;
    simt_each_lane (lane, group)
        differences |= lanes[lane].mask ^ lanes[__builtin_ctz(group)].mask;
    return differences ? 0 : group;
}

static void ballot(simt_lane *lanes, unsigned group)
{
    unsigned votes = 0, unmasked = unmasked_lanes(lanes, group);
    simt_each_lane (lane, group)
        votes |= (unsigned)(lanes[lane].value != 0) << lane;
    simt_each_lane (lane, group)
        lanes[lane].value = votes & (lanes[lane].mask | unmasked);
}

static void shuffle(int operation, simt_lane *lanes, unsigned group)
{
    unsigned values[SIMT_WARP_SIZE] = {0}, unmasked = unmasked_lanes(lanes, group);
    simt_each_lane (lane, group)
        values[lane] = lanes[lane].value;
    simt_each_lane (lane, group) {
        unsigned source = simt_shuffle_source(operation, lane, &lanes[lane]);
        lanes[lane].value = (lanes[lane].mask | unmasked) >> source & 1 ? values[source] : 0;
    }
}

void simt_warp_exchange(int operation, simt_lane *lanes, unsigned group)
{
    if (operation == SIMT_WARP_BALLOT)
        ballot(lanes, group);
    else if (operation != SIMT_WARP_SYNC)
        shuffle(operation, lanes, group);
}

void simt_warp_apply(int operation, simt_lane *lanes, const unsigned char *on, unsigned count)
{
    for (unsigned first = 0; first < count; first += SIMT_WARP_SIZE) {
        unsigned group = simt_existing_lanes(count - first);
        if (on)
            simt_each_lane (lane, group)
                group &= ~((unsigned)!on[first + lane] << lane);
        if (group)
            simt_warp_exchange(operation, lanes + first, group);
    }
}
