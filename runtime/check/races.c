/* Holds an access against the slots of its cells: see cells.h. */
#include "runtime/check/races.h"

#include <stdlib.h>

#include "runtime/check/cells.h"
#include "runtime/check/report.h"
#include "runtime/system.h"

/* How much it costs to forget a slot. */
typedef enum { WORTH_NOTHING, WORTH_A_READ, WORTH_A_WRITE } Worth;

/* An access as it goes through its words. */
typedef struct {
    const SimtAccess *access;
    Slot stamp;
    unsigned flags;
    SimtTime floor;
    bool keeps_value;    /* of a write */
    bool passes_signals; /* it has seen the earlier atomics here, and stands for them from now on */
} Visit;

/* A plain read that met an atomic. It is no race if the read turns out to be a look before an atomic update. */
typedef struct Suspect {
    SimtFinding finding;
    const simt_check_site *read;
    struct Suspect *next;
} Suspect;

static Suspect *suspects;

static unsigned place_id_of(Slot slot)
{
    return slot >> PLACE_SHIFT & ((1U << SIMT_PLACE_BITS) - 1);
}

static SimtPlace *place_of(Slot slot)
{
    return simt_checker.places[place_id_of(slot)];
}

/* Which of the accesses of this slot's size holds the first of `bytes`. */
static unsigned part_of(Slot slot, unsigned bytes)
{
    unsigned long size = place_of(slot)->site->size;
    return size ? __builtin_ctz(bytes) / size : 0;
}

static unsigned thread_of(Slot slot, unsigned bytes)
{
    return ((slot >> THREAD_SHIFT) + (slot & SPREAD ? part_of(slot, bytes) : 0)) & THREAD_MASK;
}

/* Those of `bytes` whose access is not ordered before the thread. */
static unsigned concurrent_bytes(const SimtCheckThread *thread, Slot slot, unsigned bytes)
{
    if (!(slot & SPREAD))
        return simt_order_precedes(thread, time_of(slot), thread_of(slot, bytes)) ? 0 : bytes;
    unsigned concurrent = 0;
    for (unsigned byte = 1; byte <= bytes; byte *= 2)
        if (bytes & byte && !simt_order_precedes(thread, time_of(slot), thread_of(slot, byte)))
            concurrent |= byte;
    return concurrent;
}

/* Reports */

typedef enum { SAME_WARP, SAME_BLOCK, OTHER_BLOCK } Distance;

static const struct {
    const char *whose, *hint;
} DISTANCES[] = {
    [SAME_WARP] = {"lane of its warp",
                   "lanes need not run in step: put __syncwarp() or __syncthreads() between the two"},
    [SAME_BLOCK] = {"warp of its block", "put __syncthreads() between the two, or use an atomic"},
    [OTHER_BLOCK] = {"block", "blocks run in any order: use a second buffer, a second launch, or an atomic; to signal "
                              "another block, call __threadfence() before the atomic"},
};

static Distance distance_of(const SimtCheckThread *thread, Slot slot, unsigned bytes)
{
    if (simt_order_block_at(time_of(slot)) != thread->block->number)
        return OTHER_BLOCK;
    return thread_of(slot, bytes) / SIMT_WARP_SIZE == thread->index / SIMT_WARP_SIZE ? SAME_WARP : SAME_BLOCK;
}

static SimtFinding describe(const Visit *visit, SimtFindingKind kind, Slot slot, unsigned bytes)
{
    const SimtAccess *access = visit->access;
    Distance distance = distance_of(access->thread, slot, bytes);
    const char *other_verb = simt_access_verb(place_of(slot)->site->flags);
    SimtFinding finding = simt_finding_in(kind, access->thread, access->place);
    simt_finding_locate(&finding, access->object, access->offset);
    simt_phrase(&finding.what, "%s of %s races with %s %s by another %s", simt_access_verb(visit->flags),
                simt_finding_subject(&finding).text, *other_verb == 'a' ? "an" : "a", other_verb,
                DISTANCES[distance].whose);
    finding.hint = DISTANCES[distance].hint;
    finding.other = place_of(slot);
    finding.other_thread = thread_of(slot, bytes);
    simt_phrase(&finding.other_note, "the other %s is here, by %s", other_verb,
                simt_thread_name(simt_order_block_at(time_of(slot)), thread_of(slot, bytes)).text);
    return finding;
}

/* Once for a kernel, since the idiom has such a pair on each of its lines. */
static void warn_of_lockstep(const Visit *visit, Slot slot, unsigned bytes)
{
    if (!simt_report_is_first(simt_checker.launch->kernel))
        return;
    SimtFinding finding = describe(visit, SIMT_WARNING_LOCKSTEP, slot, bytes);
    simt_phrase(&finding.what, "these volatile accesses rely on the lanes of a warp running in step");
    finding.hint = "GPUs since Volta do not promise that: use __syncwarp() between reads and writes, or shuffles";
    simt_report(&finding);
}

static void suspect(const Visit *visit, const simt_check_site *read, Slot slot, unsigned bytes)
{
    for (const Suspect *known = suspects; known; known = known->next)
        if (known->read == read)
            return;
    Suspect *added = simt_allocate_zeroed(sizeof *added);
    *added = (Suspect){describe(visit, SIMT_FAULT_RACE, slot, bytes), read, suspects};
    suspects = added;
}

static void report_race(const SimtFinding *finding, bool may_have_cause)
{
    (may_have_cause ? simt_report_hold : simt_report)(finding);
    simt_report_is_new(finding->other, SIMT_FAULT_RACE);
}

void simt_races_end_block(void)
{
    while (suspects) {
        Suspect first = *suspects;
        free(suspects);
        suspects = first.next;
        if (!(first.read->flags & SIMT_SITE_PEEKS) && simt_report_is_new(first.finding.place, SIMT_FAULT_RACE))
            report_race(&first.finding, false);
    }
}

void simt_races_end_launch(void)
{
    for (Suspect *next; suspects; suspects = next) {
        next = suspects->next;
        free(suspects);
    }
}

/* Judging */

static bool is_plain(unsigned flags)
{
    return !(flags & (SIMT_SITE_VOLATILE | SIMT_SITE_ATOMIC));
}

static unsigned flags_of(const SimtPlace *place)
{
    unsigned flags = place->site->flags;
    while (flags & SIMT_SITE_VOLATILE && (place = place->caller))
        flags |= place->site->flags & SIMT_SITE_INHERITED;
    return flags;
}

/* Running in step does not help lanes that store to one address at once. */
static bool is_ordered_by_lockstep(const SimtAccess *access, Slot slot, unsigned bytes)
{
    return distance_of(access->thread, slot, bytes) == SAME_WARP && place_of(slot) != access->place;
}

/* The slot and the visit share `bytes`, one of them writes, and nothing orders them. */
static void judge(const Visit *visit, Slot slot, unsigned bytes)
{
    const SimtAccess *access = visit->access;
    const simt_check_site *other = place_of(slot)->site;
    unsigned either = flags_of(access->place) | flags_of(place_of(slot));
    if (either & SIMT_SITE_SIGNAL && !is_plain(visit->flags) && !is_plain(other->flags))
        return;
    /* The reader stored this value too, so it reads the same in any order. */
    if (slot & REWRITTEN && !(visit->stamp & WRITES) && access->thread->stored >> place_id_of(slot) % 64 & 1)
        return;

    if (either & SIMT_SITE_ATOMIC && !(slot & visit->stamp & WRITES) && !(either & SIMT_SITE_VOLATILE)) {
        if (!(either & SIMT_SITE_PEEKS))
            suspect(visit, slot & WRITES ? access->place->site : other, slot, bytes);
    } else if (either & SIMT_SITE_LOCKSTEP && is_ordered_by_lockstep(access, slot, bytes)) {
        warn_of_lockstep(visit, slot, bytes);
    } else if (simt_report_is_new(access->place, SIMT_FAULT_RACE)) {
        SimtFinding finding = describe(visit, SIMT_FAULT_RACE, slot, bytes);
        report_race(&finding, distance_of(access->thread, slot, bytes) != OTHER_BLOCK);
    } else {
        simt_report_repeat();
    }
}

static bool is_live(const Visit *visit, Slot slot, unsigned bytes)
{
    return slot & bytes && time_of(slot) >= visit->floor;
}

static bool is_signal(Slot slot)
{
    return place_of(slot)->site->flags & SIMT_SITE_SIGNAL;
}

/* Whether the write stores what another thread, not ordered before it, has stored. */
static bool rewrites(const Visit *visit, const Slot *cell, unsigned bytes)
{
    for (int i = 0; i < SIMT_CELL_SLOTS; i++)
        if (is_live(visit, cell[i], bytes) && cell[i] & WRITES &&
            !(place_of(cell[i])->site->flags & SIMT_SITE_ATOMIC) &&
            (cell[i] & REWRITTEN || concurrent_bytes(visit->access->thread, cell[i], cell[i] & bytes)))
            return true;
    return false;
}

static void note_peeks(const Visit *visit, const Slot *cell, unsigned bytes)
{
    const SimtCheckThread *thread = visit->access->thread;
    for (int i = 0; i < SIMT_CELL_SLOTS; i++)
        if (is_live(visit, cell[i], bytes) && !(cell[i] & WRITES) && time_of(cell[i]) >= thread->block->barrier &&
            time_of(cell[i]) >= thread->block->resumed && thread_of(cell[i], bytes) == thread->index)
            place_of(cell[i])->site->flags |= SIMT_SITE_PEEKS;
}

/* Recording */

/* The slot as it would be if spread, or 0 if it holds more than one part. */
static Slot spread_form(Slot slot)
{
    unsigned bytes = slot & ALL_BYTES, part = part_of(slot, bytes);
    if (slot & SPREAD)
        return slot;
    if (part != part_of(slot, 1U << (31 - __builtin_clz(bytes))))
        return 0;
    Slot thread = (thread_of(slot, bytes) - part) & THREAD_MASK;
    return (slot & ~((Slot)THREAD_MASK << THREAD_SHIFT)) | thread << THREAD_SHIFT | SPREAD;
}

/* Lets the parts of a word share a slot if one statement took them, in one thread or in consecutive ones. */
static bool merge(Slot *slot, Slot added)
{
    if (!(*slot & ALL_BYTES) || (*slot ^ added) >> PLACE_SHIFT)
        return false;
    Slot old = *slot;
    if ((old ^ added) & ~(Slot)ALL_BYTES) {
        old = spread_form(old);
        added = spread_form(added);
    }
    if (!old || (old ^ added) & ~(Slot)ALL_BYTES)
        return false;
    *slot = old | added;
    return true;
}

static Worth worth_of(const Visit *visit, Slot slot)
{
    if (!is_live(visit, slot, ALL_BYTES))
        return WORTH_NOTHING;
    return slot & WRITES && !is_signal(slot) ? WORTH_A_WRITE : WORTH_A_READ;
}

static void record(const Visit *visit, Slot *cell, Slot added)
{
    for (int i = 0; (added & ALL_BYTES) != ALL_BYTES && i < SIMT_CELL_SLOTS; i++)
        if (merge(&cell[i], added))
            return;
    int chosen = 0;
    Worth least = WORTH_A_WRITE;
    for (int i = 0; i < SIMT_CELL_SLOTS && least != WORTH_NOTHING; i++) {
        Worth worth = worth_of(visit, cell[i]);
        if (worth <= least) {
            least = worth;
            chosen = i;
        }
    }
    if (least != WORTH_A_WRITE || added & WRITES)
        cell[chosen] = added;
}

/* Whether any later access that races with the slot will also race with the visit, or else does not matter. */
static bool supersedes(const Visit *visit, Slot slot, bool is_ordered, bool is_rewrite)
{
    if (visit->stamp & WRITES && !(visit->flags & SIMT_SITE_SIGNAL))
        return !is_rewrite || slot & WRITES;
    if (visit->passes_signals && is_signal(slot))
        return true;
    return is_ordered && (!(slot & WRITES) || (visit->stamp & WRITES && is_signal(slot)));
}

static void visit_word(const Visit *visit, Slot *cell, unsigned bytes)
{
    const SimtCheckThread *thread = visit->access->thread;
    bool is_rewrite = visit->keeps_value && rewrites(visit, cell, bytes);
    if (visit->flags & SIMT_SITE_UPDATES)
        note_peeks(visit, cell, bytes);
    for (int i = SIMT_CELL_SLOTS - 1; i >= 0; i--) {
        Slot slot = cell[i];
        if (!is_live(visit, slot, bytes))
            continue;
        bool is_ordered = has_met(thread, slot);
        if (!is_ordered && (slot | visit->stamp) & WRITES && !is_rewrite &&
            !(visit->flags & SIMT_SITE_SIGNAL && is_signal(slot))) {
            unsigned concurrent = concurrent_bytes(thread, slot, slot & bytes);
            if (concurrent)
                judge(visit, slot, concurrent);
        }
        if (supersedes(visit, slot, is_ordered, is_rewrite))
            cell[i] = slot & ~(Slot)bytes;
    }
    record(visit, cell, visit->stamp | bytes | (is_rewrite ? REWRITTEN : 0));
}

static void visit_words(const SimtAccess *access, bool writes, bool keeps_value)
{
    SimtCheckThread *thread = access->thread;
    SimtObject *object = access->object;
    simt_check_site *site = access->place->site;
    unsigned id = simt_place_id(access->place);
    if (thread->block != simt_checker.running)
        simt_order_resume(thread->block);
    if (!object->cells)
        simt_object_create_cells(object);

    bool passes_signals = false;
    if (!is_plain(site->flags)) {
        passes_signals = simt_order_signal(access, !writes || site->flags & SIMT_SITE_ATOMIC, writes);
        /* A volatile store after a fence sets a flag. */
        if (writes && thread->block_fence)
            site->flags |= SIMT_SITE_SIGNAL;
    }
    if (!id || simt_order_has_stopped())
        return;
    if (writes)
        thread->stored |= 1ULL << id % 64;

    Visit visit = {
        .access = access,
        .stamp = stamp_of(access, writes),
        .flags = site->flags,
        .floor = floor_of(access),
        .keeps_value = keeps_value,
        .passes_signals = passes_signals,
    };
    for (size_t at = access->offset, end = at + access->size; at < end; at = (at | (SIMT_CELL_BYTES - 1)) + 1) {
        unsigned bytes = end - at < SIMT_CELL_BYTES ? (1U << (end - at)) - 1 : ALL_BYTES;
        visit_word(&visit, object->cells[at / SIMT_CELL_BYTES], bytes << at % SIMT_CELL_BYTES & ALL_BYTES);
    }
}

void simt_races_read(const SimtAccess *access)
{
    if (access->object->kind != SIMT_OBJECT_LOCAL && !simt_object_is_read_only(access->object))
        visit_words(access, false, false);
}

void simt_races_write(const SimtAccess *access, bool keeps_value)
{
    visit_words(access, true, keeps_value);
}
