/* Histories as Patricia trees, whose shape depends only on their keys: equal subtrees line up, and a merge skips them.
 */
#include "runtime/check/history.h"

#include <stdlib.h>

#include "runtime/system.h"

struct SimtHistory {
    uint64_t prefix; /* the bits above `bit` that all its keys share; a leaf's whole key */
    uint64_t bit;    /* that tells its children apart; 0 in a leaf */
    SimtHistory *children[2];
    SimtTime time;
    unsigned references;
};

static uint64_t bits_above(uint64_t key, uint64_t bit)
{
    return bit ? key & ~(bit | (bit - 1)) : key;
}

static SimtHistory *retain(SimtHistory *history)
{
    if (history)
        history->references++;
    return history;
}

static void release(SimtHistory *history)
{
    if (!history || --history->references)
        return;
    release(history->children[0]);
    release(history->children[1]);
    free(history);
}

static SimtHistory *create(SimtHistory contents)
{
    SimtHistory *history = simt_require_memory(malloc(sizeof *history));
    *history = contents;
    history->references = 1;
    return history;
}

static SimtHistory *join_disjoint(SimtHistory *a, SimtHistory *b)
{
    uint64_t bit = 1ULL << (63 - __builtin_clzll(a->prefix ^ b->prefix));
    SimtHistory parent = {.prefix = bits_above(a->prefix, bit), .bit = bit};
    parent.children[(a->prefix & bit) != 0] = retain(a);
    parent.children[(b->prefix & bit) != 0] = retain(b);
    return create(parent);
}

/* Gives a new reference: to `a` or to `b` if it holds all that the other does. */
static SimtHistory *join(SimtHistory *a, SimtHistory *b)
{
    if (!a || !b || a == b)
        return retain(a ? a : b);
    if (a->bit < b->bit)
        return join(b, a);
    if (bits_above(b->prefix, a->bit) != a->prefix)
        return join_disjoint(a, b);
    if (!a->bit)
        return retain(a->time > b->time ? a : b);

    SimtHistory parent = {.prefix = a->prefix, .bit = a->bit};
    for (int side = 0; side < 2; side++) {
        SimtHistory *part = a->bit == b->bit ? b->children[side] : side == ((b->prefix & a->bit) != 0) ? b : NULL;
        parent.children[side] = join(a->children[side], part);
    }
    SimtHistory *candidates[] = {b, a};
    for (int i = 0; i < 2; i++)
        if (candidates[i]->children[0] == parent.children[0] && candidates[i]->children[1] == parent.children[1]) {
            parent.children[0]->references--;
            parent.children[1]->references--;
            return retain(candidates[i]);
        }
    return create(parent);
}

SimtTime simt_history_time(const SimtHistory *history, uint64_t key)
{
    while (history && history->bit)
        history = history->children[(key & history->bit) != 0];
    return history && history->prefix == key ? history->time : 0;
}

void simt_history_add(SimtHistory **history, uint64_t key, SimtTime time)
{
    if (simt_history_time(*history, key) >= time)
        return;
    SimtHistory *leaf = create((SimtHistory){.prefix = key, .time = time});
    simt_history_merge(history, leaf);
    release(leaf);
}

void simt_history_merge(SimtHistory **history, SimtHistory *more)
{
    SimtHistory *joined = join(*history, more);
    release(*history);
    *history = joined;
}

void simt_history_assign(SimtHistory **history, SimtHistory *value)
{
    retain(value);
    release(*history);
    *history = value;
}
