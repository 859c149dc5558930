/* Locals and shared memory keep a taint for each undefined byte, so a report can name the first read. Global memory
 * keeps only a bit, so reading or storing an undefined number there is a use. Copying a record with undefined bytes
 * is not, until they have been read as a number. */
#include "runtime/check/taints.h"

#include "runtime/check/report.h"

enum { RECORD_BYTES = 64 - SIMT_TAINT_BITS };

simt_taint simt_taint_create(const SimtCheckThread *thread, SimtPlace *place, SimtUndefined undefined)
{
    undefined.block = thread->block->number;
    undefined.thread = thread->index;
    place->undefined = undefined;
    return simt_place_id(place);
}

simt_taint simt_check_unset(simt_thread *thread, SimtPlace *caller, simt_check_site *site)
{
    return simt_taint_create(simt_checked_thread(thread), simt_place(caller, site),
                             (SimtUndefined){.kind = SIMT_UNDEFINED_VARIABLE});
}

/* Reports */

static void describe_shuffle(SimtFinding *finding, const SimtUndefined *undefined)
{
    unsigned lane = undefined->thread % SIMT_WARP_SIZE;
    if (undefined->mask >> undefined->source & 1) {
        finding->kind = SIMT_WARNING_ABSENT_LANE;
        simt_phrase(&finding->what, "lane %u shuffles from lane %u, which has returned or does not exist", lane,
                    undefined->source);
    } else {
        finding->kind = SIMT_FAULT_WARP_MASK;
        simt_phrase(&finding->what, "lane %u shuffles from lane %u, which is not in the mask 0x%08x", lane,
                    undefined->source, undefined->mask);
    }
    finding->hint = "the result is undefined: let all lanes take part, with a neutral value in those without data";
}

static void describe_memory(SimtFinding *finding, const SimtUndefined *undefined)
{
    simt_finding_locate(finding, &undefined->object, undefined->offset);
    simt_phrase(&finding->what, "read of %s, %s nothing has written", simt_finding_subject(finding).text,
                undefined->is_part ? "part of which" : "which");
    if (simt_object_is_shared(&undefined->object))
        finding->hint = "shared memory starts undefined in each block; is a write or a __syncthreads() missing?";
    else if (simt_object_is_allocated(&undefined->object))
        finding->hint = "new memory is not cleared; the sizes of cudaMemcpy and cudaMemset are in bytes";
}

static SimtFinding describe(const SimtPlace *source)
{
    if (source->undefined.kind == SIMT_UNDEFINED_COPY) {
        SimtFinding finding = describe(source->undefined.copy);
        finding.member_read = source;
        return finding;
    }
    const SimtUndefined *undefined = &source->undefined;
    SimtFinding finding = {
        .kind = SIMT_FAULT_UNINITIALIZED, .place = source, .block = undefined->block, .thread = undefined->thread};
    if (undefined->kind == SIMT_UNDEFINED_SHUFFLE)
        describe_shuffle(&finding, undefined);
    else if (undefined->kind == SIMT_UNDEFINED_MEMORY)
        describe_memory(&finding, undefined);
    else
        simt_phrase(&finding.what, "read of '%s', which has not been given a value",
                    source->site->name ? source->site->name : "a variable");
    return finding;
}

static SimtPlace *source_of(simt_taint taint)
{
    unsigned id = taint & (SIMT_TAINT_COPIED - 1);
    return id > SIMT_TAINT_UNSET && id < simt_checker.place_count ? simt_checker.places[id] : NULL;
}

static bool share_line(const SimtPlace *a, const SimtPlace *b)
{
    a = simt_place_of_user(a);
    b = simt_place_of_user(b);
    return a->site->line == b->site->line && a->caller == b->caller;
}

void simt_taint_use(const SimtCheckThread *thread, SimtPlace *place, simt_taint taint, const char *use)
{
    const SimtPlace *source = source_of(taint);
    SimtFinding finding = source ? describe(source) : simt_finding_in(SIMT_FAULT_UNINITIALIZED, thread, place);
    if (!source)
        simt_phrase(&finding.what, "an undefined value is %s", use);
    if (!simt_report_is_new(finding.place, finding.kind)) {
        simt_report_repeat();
        return;
    }
    if (finding.member_read &&
        (share_line(finding.member_read, finding.place) || share_line(finding.member_read, place)))
        finding.member_read = NULL;
    if (!share_line(finding.place, place)) {
        finding.other = place;
        simt_phrase(&finding.other_note, "the value is %s here", use);
    }
    if (finding.has_object && finding.object.kind != SIMT_OBJECT_LOCAL)
        simt_report_hold(&finding);
    else
        simt_report(&finding);
}

static bool is_from_shuffle(simt_taint taint)
{
    const SimtPlace *source = source_of(taint);
    return source && source->undefined.kind == SIMT_UNDEFINED_SHUFFLE;
}

/* Memory that nothing has written may hold a NaN, which survives the product. */
simt_taint simt_check_times_zero(simt_thread *thread, simt_taint taint)
{
    (void)thread;
    return is_from_shuffle(taint) ? 0 : taint;
}

/* In a reduction, the lanes whose results are discarded still compare what they were given. */
void simt_check_use(simt_thread *thread, SimtPlace *caller, simt_check_site *site, simt_taint taint)
{
    if (site->flags & SIMT_SITE_PRIVATE && is_from_shuffle(taint))
        return;
    simt_taint_use(simt_checked_thread(thread), simt_place(caller, site), taint, "used");
}

/* Records */

/* The bits of a record's taint that stand for these bytes. */
static simt_taint bits_of(size_t offset, size_t size)
{
    if (offset >= RECORD_BYTES)
        return 0;
    return (size < RECORD_BYTES ? (1UL << size) - 1 : ~0UL) << (SIMT_TAINT_BITS + offset);
}

static SimtStoredTaint byte_of(const simt_check_site *site, simt_taint taint, size_t at)
{
    return site->flags & SIMT_SITE_WHOLE && !(taint & bits_of(at, 1)) ? 0 : (SimtStoredTaint)taint;
}

void simt_taints_spread(SimtStoredTaint *taints, const simt_check_site *site, simt_taint taint)
{
    simt_taints_fill(taints, site->size, 0);
    for (size_t at = 0; taint && at < site->size; at++)
        taints[at] = byte_of(site, taint, at);
}

/* Bundled code takes records apart to shuffle them. */
static simt_taint read_as_number(const SimtCheckThread *thread, SimtPlace *place, simt_taint taint)
{
    if (!(taint & SIMT_TAINT_COPIED) || place->site->flags & SIMT_SITE_BUNDLED || !source_of(taint))
        return taint;
    return simt_taint_create(thread, place, (SimtUndefined){.kind = SIMT_UNDEFINED_COPY, .copy = source_of(taint)});
}

simt_taint simt_check_part(simt_thread *thread, SimtPlace *caller, simt_check_site *site, simt_taint whole,
                           unsigned long offset)
{
    simt_taint bits = bits_of(offset, site->size), taint = (SimtStoredTaint)whole;
    if (!(whole & bits))
        return 0;
    if (site->flags & SIMT_SITE_WHOLE)
        return taint | (whole & bits) >> offset;
    return ~whole & bits ? 0 : read_as_number(simt_checked_thread(thread), simt_place(caller, site), taint);
}

simt_taint simt_check_with_part(simt_thread *thread, simt_check_site *site, simt_taint whole, unsigned long offset,
                                simt_taint part)
{
    (void)thread;
    simt_taint bits = bits_of(offset, site->size), kept = whole & bits_of(0, RECORD_BYTES) & ~bits;
    if (bits && site->flags & SIMT_SITE_WHOLE)
        bits &= (part & bits_of(0, RECORD_BYTES)) << offset;
    if (part && bits)
        return kept | bits | (SimtStoredTaint)part;
    return kept ? kept | (SimtStoredTaint)whole : 0;
}

/* Memory */

static simt_taint stored_taint(const SimtAccess *access, size_t at)
{
    const SimtObject *object = access->object;
    if (object->kind == SIMT_OBJECT_LOCAL)
        return simt_taints_of_local(access)[at];
    if (simt_written_byte(object, access->offset + at))
        return 0;
    return object->taints && object->taints[access->offset + at] ? object->taints[access->offset + at]
                                                                 : SIMT_TAINT_UNSET;
}

static simt_taint taint_of_read(const SimtAccess *access, size_t at)
{
    SimtUndefined undefined = {.kind = SIMT_UNDEFINED_MEMORY, .object = *access->object, .offset = access->offset + at};
    return simt_taint_create(access->thread, access->place, undefined);
}

/* A record of two bytes is most likely a 16-bit float, which the user takes for a number. */
static simt_taint taint_of_copy(const SimtAccess *access, size_t at)
{
    simt_taint taint = taint_of_read(access, at);
    bool is_part = at > 0 || !stored_taint(access, access->size - 1);
    access->place->undefined.is_part = is_part;
    return access->size == 2 && !is_part ? taint : taint | SIMT_TAINT_COPIED;
}

static simt_taint load_record(const SimtAccess *access)
{
    simt_taint taint = 0, bits = 0;
    for (size_t at = 0; at < access->size && at < RECORD_BYTES; at++) {
        simt_taint stored = stored_taint(access, at);
        if (!stored)
            continue;
        bits |= bits_of(at, 1);
        if (!taint)
            taint = stored == SIMT_TAINT_UNSET ? taint_of_copy(access, at) : stored;
    }
    return taint | bits;
}

/* Code that packs a local record into words takes its padding along, so one defined byte is enough there. */
simt_taint simt_taints_load(const SimtAccess *access)
{
    if (access->place->site->flags & SIMT_SITE_WHOLE)
        return load_record(access);
    simt_taint taint = 0;
    for (size_t at = 0; at < access->size; at++) {
        simt_taint stored = stored_taint(access, at);
        if (!stored && access->object->kind == SIMT_OBJECT_LOCAL)
            return 0;
        taint = taint ? taint : stored;
    }
    return taint == SIMT_TAINT_UNSET ? taint_of_read(access, 0) : read_as_number(access->thread, access->place, taint);
}

static bool is_from_half_of_pair(const SimtPlace *source)
{
    if (source && source->undefined.kind == SIMT_UNDEFINED_COPY)
        return is_from_half_of_pair(source->undefined.copy);
    return source && source->site->flags & SIMT_SITE_PAIR && source->undefined.is_part;
}

/* A kernel on pairs also computes on the half that follows an odd count. That counts as copying it. */
static simt_taint excuse_half(const SimtAccess *access, simt_taint taint, bool has_defined_half)
{
    bool is_spare =
        access->place->site->flags & SIMT_SITE_PAIR && has_defined_half && is_from_half_of_pair(source_of(taint));
    return is_spare ? taint | SIMT_TAINT_COPIED : taint;
}

static void store(const SimtAccess *access, size_t at, size_t size, simt_taint taint)
{
    SimtObject *object = access->object;
    if (object->kind == SIMT_OBJECT_LOCAL) {
        simt_taints_fill(simt_taints_of_local(access) + at, size, taint);
        return;
    }
    if (taint && simt_object_is_shared(object)) {
        if (!object->taints)
            simt_object_create_taints(object);
        simt_taints_fill(object->taints + access->offset + at, size, taint);
    } else if (taint && !(access->place->site->flags & SIMT_SITE_WHOLE && taint & SIMT_TAINT_COPIED)) {
        simt_taint_use(access->thread, access->place, taint, "stored in global memory");
        taint = 0;
    }
    simt_written_set(object, access->offset + at, size, !taint);
}

void simt_taints_store(const SimtAccess *access, simt_taint taint)
{
    const simt_check_site *site = access->place->site;
    taint = excuse_half(access, taint, ~taint & bits_of(0, access->size));
    if (!taint || !(site->flags & SIMT_SITE_WHOLE))
        store(access, 0, access->size, taint);
    else
        for (size_t at = 0; at < access->size; at++)
            store(access, at, 1, byte_of(site, taint, at));
    if (site->padding && access->offset + access->size + site->padding <= access->object->size)
        store(access, access->size, site->padding, 0);
}

void simt_taints_copy(const SimtAccess *to, const SimtAccess *from)
{
    if (simt_taints_are_absent(from)) {
        simt_taints_store(to, 0);
        return;
    }
    simt_taint read = 0;
    bool has_defined_half = !stored_taint(from, 0) || !stored_taint(from, from->size - 1);
    for (size_t at = 0; at < from->size; at++) {
        simt_taint taint = stored_taint(from, at);
        if (taint == SIMT_TAINT_UNSET)
            taint = read = read ? read : taint_of_copy(from, at);
        store(to, at, 1, excuse_half(to, taint, has_defined_half));
    }
}
