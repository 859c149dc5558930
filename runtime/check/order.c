#include "runtime/check/order.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/system.h"

/* A history's keys within one block: its threads, then its warps, then the block as a whole. */
enum { FIRST_WARP_KEY = 2048, BLOCK_KEY = 4095, KEY_BITS = 12 };

/* What the stores to some bytes of a word have published. A flag may be read at another width than it is written, so a
 * word has a list of these. */
typedef struct Signal {
    uintptr_t word;
    unsigned bytes; /* a bit for each */
    SimtHistory *history;
    struct Signal *next;
} Signal;

enum { SIGNAL_WORD_BYTES = 8 };

static uint64_t key_of(uint32_t block, unsigned part)
{
    return (uint64_t)block << KEY_BITS | part;
}

static SimtTime tick(void)
{
    return simt_order_has_stopped() ? simt_checker.now : ++simt_checker.now;
}

static unsigned warp_count(const SimtCheckBlock *block)
{
    return (block->thread_count + SIMT_WARP_SIZE - 1) / SIMT_WARP_SIZE;
}

static SimtCheckWarp *warp_of(const SimtCheckThread *thread)
{
    return &thread->block->warps[thread->index / SIMT_WARP_SIZE];
}

/* Launches and blocks */

static void drop_cells(SimtObject *object, void *unused)
{
    (void)unused;
    simt_object_drop_cells(object);
}

void simt_order_begin_launch(void)
{
    if (simt_checker.now > UINT32_MAX / 2) {
        simt_objects_visit(drop_cells, NULL);
        simt_checker.now = 0;
    }
    simt_checker.settled = tick();
    simt_checker.grid_syncs = 0;
    simt_checker.turn_count = 0;
}

static void destroy_signal(void *first)
{
    for (Signal *signal = first, *next; signal; signal = next) {
        next = signal->next;
        simt_history_assign(&signal->history, NULL);
        free(signal);
    }
}

void simt_order_end_launch(void)
{
    tdestroy(simt_checker.signals, destroy_signal);
    simt_checker.signals = NULL;
}

void simt_order_begin_block(SimtCheckBlock *block)
{
    block->warps = simt_allocate_zeroed(warp_count(block) * sizeof *block->warps);
    block->barrier = tick();
}

void simt_order_end_block(SimtCheckBlock *block)
{
    for (unsigned i = 0; block->has_histories && i < block->thread_count; i++) {
        simt_history_assign(&block->threads[i].acquired, NULL);
        simt_history_assign(&block->threads[i].block_fence, NULL);
        simt_history_assign(&block->threads[i].device_fence, NULL);
    }
    for (unsigned i = 0; i < warp_count(block); i++)
        free(block->warps[i].pairs);
    free(block->warps);
    tdestroy(block->signals, destroy_signal);
    if (simt_checker.running == block)
        simt_checker.running = NULL;
}

void simt_order_resume(SimtCheckBlock *block)
{
    SimtChecker *checker = &simt_checker;
    checker->running = block;
    block->resumed = tick();
    checker->turns =
        simt_reserve(checker->turns, &checker->turn_capacity, checker->turn_count + 1, sizeof *checker->turns);
    checker->turns[checker->turn_count++] = (SimtTurn){block->resumed, block->number};
}

/* Questions */

uint32_t simt_order_block_at(SimtTime time)
{
    size_t low = 0, high = simt_checker.turn_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (simt_checker.turns[middle].start <= time)
            low = middle;
        else
            high = middle;
    }
    return simt_checker.turns[low].block;
}

bool simt_order_precedes(const SimtCheckThread *thread, SimtTime time, unsigned index)
{
    uint32_t block = simt_order_block_at(time);
    if (block == thread->block->number && simt_order_has_met(thread, time, index))
        return true;
    const unsigned parts[] = {index, FIRST_WARP_KEY + index / SIMT_WARP_SIZE, BLOCK_KEY};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (time < simt_history_time(thread->acquired, key_of(block, parts[i])))
            return true;
    return false;
}

/* Fences */

/* Adds what the thread has met at barriers and warp operations. */
static void add_meetings(SimtHistory **history, const SimtCheckThread *thread)
{
    const SimtCheckBlock *block = thread->block;
    const SimtCheckWarp *warp = warp_of(thread);
    unsigned lane = thread->index % SIMT_WARP_SIZE;
    simt_history_add(history, key_of(block->number, BLOCK_KEY), block->barrier);
    if (warp->met > block->barrier)
        simt_history_add(history, key_of(block->number, FIRST_WARP_KEY + thread->index / SIMT_WARP_SIZE), warp->met);
    for (unsigned other = 0; warp->pairs && other < SIMT_WARP_SIZE; other++) {
        SimtTime time = warp->pairs[lane][other];
        if (time > warp->met && time > block->barrier)
            simt_history_add(history, key_of(block->number, thread->index - lane + other), time);
    }
}

static void publish(SimtCheckThread *thread, SimtHistory *history, SimtScope scope)
{
    simt_history_assign(&thread->block_fence, history);
    if (scope == SIMT_SCOPE_DEVICE)
        simt_history_assign(&thread->device_fence, history);
}

static void widen(SimtScope *scope, SimtScope wider)
{
    if (*scope < wider)
        *scope = wider;
}

void simt_check_fence(simt_thread *thread, int is_device_wide)
{
    SimtCheckThread *checked = simt_checked_thread(thread);
    SimtScope scope = is_device_wide ? SIMT_SCOPE_DEVICE : SIMT_SCOPE_BLOCK;
    SimtHistory *history = NULL;
    simt_history_assign(&history, checked->acquired);
    add_meetings(&history, checked);
    simt_history_add(&history, key_of(checked->block->number, checked->index), tick());
    publish(checked, history, scope);
    simt_history_assign(&history, NULL);
    widen(&warp_of(checked)->fenced, scope);
    widen(&checked->block->fenced, scope);
    checked->block->has_histories = true;
}

/* Meetings */

static bool takes_part(unsigned lanes, unsigned index)
{
    return lanes >> index % SIMT_WARP_SIZE & 1;
}

/* Threads that meet pool what they have acquired. Kernels often fence in all threads, meet, and let one of them
 * signal, so a fence before the meeting also counts as a fence after it. */
static void pool_histories(SimtCheckThread *threads, unsigned count, unsigned lanes, SimtScope fenced)
{
    SimtHistory *pooled = NULL;
    for (unsigned i = 0; i < count; i++)
        if (takes_part(lanes, i))
            simt_history_merge(&pooled, threads[i].acquired);
    for (unsigned i = 0; i < count; i++)
        if (takes_part(lanes, i))
            simt_history_assign(&threads[i].acquired, pooled);
    if (fenced) {
        add_meetings(&pooled, &threads[__builtin_ctz(lanes)]);
        for (unsigned i = 0; i < count; i++)
            if (takes_part(lanes, i))
                publish(&threads[i], pooled, fenced);
    }
    simt_history_assign(&pooled, NULL);
}

void simt_order_barrier(SimtCheckBlock *block)
{
    block->barrier = tick();
    if (!block->has_histories)
        return;
    pool_histories(block->threads, block->thread_count, ~0U, block->fenced);
    block->fenced = SIMT_SCOPE_NONE;
    for (unsigned i = 0; i < warp_count(block); i++)
        block->warps[i].fenced = SIMT_SCOPE_NONE;
}

/* The first block to go on does so when all have arrived. */
void simt_order_grid_sync(SimtCheckBlock *block)
{
    simt_order_barrier(block);
    if (++block->grid_syncs > simt_checker.grid_syncs) {
        simt_checker.grid_syncs = block->grid_syncs;
        simt_checker.settled = tick();
    }
}

static void meet_in_part(SimtCheckWarp *warp, unsigned lanes)
{
    if (!warp->pairs)
        warp->pairs = simt_allocate_zeroed(SIMT_WARP_SIZE * sizeof *warp->pairs);
    SimtTime known[SIMT_WARP_SIZE] = {0}, now = tick();
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        const SimtTime *row = warp->pairs[__builtin_ctz(rest)];
        for (unsigned other = 0; other < SIMT_WARP_SIZE; other++)
            known[other] = row[other] > known[other] ? row[other] : known[other];
        known[__builtin_ctz(rest)] = now;
    }
    for (unsigned rest = lanes; rest; rest &= rest - 1)
        memcpy(warp->pairs[__builtin_ctz(rest)], known, sizeof known);
}

void simt_order_warp(SimtCheckThread *first, unsigned lanes)
{
    SimtCheckWarp *warp = warp_of(first);
    unsigned left = first->block->thread_count - first->index, count = left < SIMT_WARP_SIZE ? left : SIMT_WARP_SIZE;
    uint64_t stored = 0;
    bool is_whole = true;
    for (unsigned lane = 0; lane < count; lane++) {
        if (takes_part(lanes, lane))
            stored |= first[lane].stored;
        else if (!first[lane].view->has_returned)
            is_whole = false;
    }
    for (unsigned rest = lanes; rest; rest &= rest - 1)
        first[__builtin_ctz(rest)].stored = stored;

    if (is_whole)
        warp->met = tick();
    else
        meet_in_part(warp, lanes);
    if (first->block->has_histories)
        pool_histories(first, count, lanes, warp->fenced);
    if (is_whole)
        warp->fenced = SIMT_SCOPE_NONE;
}

/* Signals */

static int compare_signals(const void *left, const void *right)
{
    const Signal *a = left, *b = right;
    return (a->word > b->word) - (a->word < b->word);
}

static Signal *find_or_add_signal(void **signals, Signal key)
{
    Signal **link = simt_require_memory(tsearch(&key, signals, compare_signals));
    if (*link == &key)
        *link = NULL;
    while (*link && (*link)->bytes != key.bytes)
        link = &(*link)->next;
    if (!*link) {
        *link = simt_allocate_zeroed(sizeof **link);
        **link = key;
    }
    return *link;
}

static bool exchange_in_word(void **signals, Signal key, SimtCheckThread *reader, SimtHistory *published)
{
    if (published)
        simt_history_merge(&find_or_add_signal(signals, key)->history, published);
    Signal **first = tfind(&key, signals, compare_signals);
    bool has_any = false;
    for (const Signal *signal = first ? *first : NULL; signal; signal = signal->next) {
        if (!(signal->bytes & key.bytes))
            continue;
        has_any = true;
        if (reader) {
            simt_history_merge(&reader->acquired, signal->history);
            reader->block->has_histories = true;
        }
    }
    return has_any;
}

static bool exchange(void **signals, const SimtAccess *access, bool reads, SimtHistory *published)
{
    bool has_any = false;
    for (uintptr_t at = access->object->start + access->offset, end = at + access->size, size; at < end; at += size) {
        unsigned skipped = at % SIGNAL_WORD_BYTES;
        size = simt_min(end - at, SIGNAL_WORD_BYTES - skipped);
        Signal key = {.word = at - skipped, .bytes = ((1U << size) - 1) << skipped};
        has_any |= exchange_in_word(signals, key, reads ? access->thread : NULL, published);
    }
    return has_any;
}

bool simt_order_signal(const SimtAccess *access, bool reads, bool writes)
{
    SimtCheckThread *thread = access->thread;
    SimtHistory *to_block = writes ? thread->block_fence : NULL, *to_device = writes ? thread->device_fence : NULL;
    if (simt_object_is_shared(access->object))
        return exchange(&thread->block->signals, access, reads, to_block);
    bool in_block = exchange(&thread->block->signals, access, reads, to_block == to_device ? NULL : to_block);
    return exchange(&simt_checker.signals, access, reads, to_device) || in_block;
}
