/* The reads and writes of device code. Each is traced to its object and held against its bounds; the checks for
 * undefined values and for races then see only accesses that are in place. When the run goes on after a fault, the
 * faulty write is dropped and the faulty read gives zeros. */
#include <string.h>

#include "runtime/check/races.h"
#include "runtime/check/report.h"
#include "runtime/check/shortcuts.h"
#include "runtime/check/taints.h"
#include "runtime/check/variables.h"
#include "runtime/system.h"

enum { NULL_REACH = 1 << 16 };

static const char *verb_of(const SimtAccess *access)
{
    return simt_access_verb(access->place->site->flags);
}

/* Faults */

static void report_stray(const SimtAccess *access, ptrdiff_t offset)
{
    SimtFindingKind kind = access->object->is_freed ? SIMT_FAULT_USE_AFTER_FREE : SIMT_FAULT_OUT_OF_BOUNDS;
    if (!simt_report_is_new(access->place, kind))
        return;
    SimtFinding finding = simt_finding_in(kind, access->thread, access->place);
    simt_finding_locate(&finding, access->object, offset);
    simt_finding_describe_stray(&finding, verb_of(access));
    simt_report(&finding);
}

static void report_pointer(const SimtAccess *access, SimtFindingKind kind, const char *problem, const char *hint)
{
    if (!simt_report_is_new(access->place, kind))
        return;
    SimtFinding finding = simt_finding_in(kind, access->thread, access->place);
    const char *name = simt_finding_pointer_name(&finding);
    if (name)
        simt_phrase(&finding.what, "%s through '%s', which %s", verb_of(access), name, problem);
    else
        simt_phrase(&finding.what, "%s through a pointer that %s", verb_of(access), problem);
    finding.hint = hint;
    simt_report(&finding);
}

static void report_unknown(const SimtAccess *access, uintptr_t origin)
{
    unsigned tag = simt_tag_of(origin);
    if (tag == SIMT_CHECK_UNSET_TAG)
        simt_taint_use(access->thread, access->place, (SimtStoredTaint)(origin >> 32), "used as a pointer");
    else if (tag >= SIMT_FIRST_SHARED_TAG)
        report_pointer(access, SIMT_FAULT_USE_AFTER_FREE, "points to another block's shared memory",
                       "shared memory ends with its block, and no other block can reach it");
    else if (tag)
        report_pointer(access, SIMT_FAULT_USE_AFTER_FREE, "points to a local variable that is gone",
                       "a local ends when its function returns, and no other thread can reach it");
    else if (origin < NULL_REACH)
        report_pointer(access, SIMT_FAULT_OUT_OF_BOUNDS, "is null", "did its allocation fail, or never happen?");
    else if (access->place->site->flags & SIMT_SITE_CALLS)
        report_pointer(access, SIMT_FAULT_HOST_POINTER, "points to a host function",
                       "take the address in device code, or copy it from a __device__ variable");
    else
        report_pointer(
            access, SIMT_FAULT_HOST_POINTER, "points to host memory",
            simt_checker.launch->kernel->module->is_ascend
                ? "a kernel needs memory from aclrtMalloc, also for pointers inside structs"
                : "a kernel needs memory from cudaMalloc or cudaMallocManaged, also for pointers inside structs");
}

static void report_in_place(const SimtAccess *access, SimtFindingKind kind)
{
    if (!simt_report_is_new(access->place, kind))
        return;
    SimtFinding finding = simt_finding_in(kind, access->thread, access->place);
    simt_finding_locate(&finding, access->object, access->offset);
    if (kind == SIMT_FAULT_MISALIGNED) {
        simt_phrase(&finding.what, "%s of %zu bytes at an address that is not a multiple of %u", verb_of(access),
                    access->size, access->place->site->alignment);
        finding.hint = "a pointer that is cast to a wider type must be aligned for that type";
    } else {
        simt_phrase(&finding.what, "%s of %s, which a kernel may only read", verb_of(access),
                    simt_finding_subject(&finding).text);
    }
    simt_report(&finding);
}

/* Finding the object */

/* A later local may have the number of one that has ended. */
static bool is_derived_from(const SimtObject *object, uintptr_t origin)
{
    return object->kind != SIMT_OBJECT_LOCAL || origin - (object->start - object->size) <= 3 * object->size;
}

static SimtObject *search(const SimtAccess *access, uintptr_t pointer, uintptr_t origin)
{
    SimtObject *object;
    if (simt_tag_of(origin)) {
        object = simt_variable_tagged(access->thread, simt_tag_of(origin));
        return object && (is_derived_from(object, origin) || is_derived_from(object, pointer)) ? object : NULL;
    }
    object = simt_objects_find(pointer, origin);
    /* Ascend's kernels cannot reach pinned memory. */
    if (object && object->kind == SIMT_OBJECT_PINNED && simt_checker.launch->kernel->module->is_ascend)
        return NULL;
    if (object)
        access->place->object = object;
    return object;
}

/* PTX keeps a shared address in 32 bits, and what widens it again gives it the tag of dynamic shared memory. This is
 * what to add for the right tag. */
static uintptr_t correction_of_tag(const SimtCheckThread *thread, uintptr_t origin)
{
    const SimtObject *tagged = simt_variable_tagged(thread, simt_tag_of(origin));
    if (!tagged || tagged->kind != SIMT_OBJECT_DYNAMIC_SHARED || origin - tagged->start < tagged->size)
        return 0;
    bool is_user_array = origin == tagged->start && !(tagged->site->flags & SIMT_SITE_BUNDLED);
    const SimtObject *meant = is_user_array ? NULL : simt_variable_nearest(thread->block, origin);
    return meant ? (meant->start & ~SIMT_CHECK_ADDRESS_MASK) - (origin & ~SIMT_CHECK_ADDRESS_MASK) : 0;
}

static __attribute__((noinline)) bool locate_slowly(SimtAccess *access, uintptr_t pointer, uintptr_t origin)
{
    uintptr_t correction = correction_of_tag(access->thread, origin);
    pointer += correction;
    origin += correction;
    SimtObject *object = access->object = search(access, pointer, origin);
    if (!object)
        report_unknown(access, origin);
    else if (object->is_freed || !simt_object_holds(object, pointer, access->size))
        report_stray(access, pointer - object->start);
    else
        return true;
    return false;
}

/* Fills in the access, and returns whether it may be done. */
SIMT_INLINE bool locate(SimtAccess *access, const simt_thread *thread, SimtPlace *place, const void *address,
                        const void *base, size_t size)
{
    uintptr_t pointer = (uintptr_t)address, origin = (uintptr_t)base;
    *access = (SimtAccess){.thread = simt_checked_thread(thread), .place = place, .size = size};
    unsigned tag = simt_tag_of(origin);
    SimtObject *likely = access->object = tag ? simt_variable_tagged(access->thread, tag) : place->object;
    bool is_right = likely && !likely->is_freed && origin - likely->start < likely->size &&
                    simt_object_holds(likely, pointer, size);
    if (!is_right && !locate_slowly(access, pointer, origin))
        return false;

    /* A GPU's compiler chooses where a variable starts, so only the offset within it is the program's doing. */
    const SimtObject *object = access->object;
    access->offset = (pointer - object->start) & SIMT_CHECK_ADDRESS_MASK;
    if ((object->kind >= SIMT_OBJECT_VARIABLE ? access->offset : pointer) & (place->site->alignment - 1))
        report_in_place(access, SIMT_FAULT_MISALIGNED);
    if (place->site->flags & SIMT_SITE_WRITES && simt_object_is_read_only(object)) {
        report_in_place(access, SIMT_FAULT_OUT_OF_BOUNDS);
        return false;
    }
    return true;
}

static char *bytes_of(const SimtAccess *access)
{
    return simt_object_bytes(access->object, access->offset);
}

static void *zeros(size_t size)
{
    static void *bytes;
    static size_t capacity;
    bytes = simt_reserve(bytes, &capacity, size, 1);
    return memset(bytes, 0, size);
}

/* Accesses */

static const void *read_undefined(const SimtAccess *access, simt_taint *taint)
{
    static uintptr_t undefined_pointer;
    unsigned flags = access->place->site->flags;
    if (flags & SIMT_SITE_BLIND)
        return bytes_of(access);
    *taint = simt_taints_load(access);
    if (flags & SIMT_SITE_WHOLE)
        return bytes_of(access);
    if (*taint && access->object->kind < SIMT_OBJECT_SHARED)
        simt_taint_use(access->thread, access->place, *taint, "read");
    if (!*taint || !(flags & SIMT_SITE_POINTER))
        return bytes_of(access);
    undefined_pointer = SIMT_CHECK_UNDEFINED_POINTER(*taint);
    return &undefined_pointer;
}

__attribute__((noinline)) static const void *read_fully(simt_thread *thread, SimtPlace *caller, simt_check_site *site,
                                                        const void *pointer, const void *origin, simt_taint *taint)
{
    SimtAccess access;
    if (!locate(&access, thread, simt_place(caller, site), pointer, origin, site->size)) {
        if (site->flags & SIMT_SITE_CALLS)
            simt_report_stop();
        return zeros(site->size);
    }
    simt_races_read(&access);
    simt_shortcut_open(&access);
    return simt_taints_are_absent(&access) ? bytes_of(&access) : read_undefined(&access, taint);
}

/* `value` is what will be stored, or NULL if that is not at hand. */
static void race_write(const SimtAccess *access, const void *value)
{
    if (access->object->kind != SIMT_OBJECT_LOCAL)
        simt_races_write(access, value && memcmp(bytes_of(access), value, access->size) == 0);
}

__attribute__((noinline)) static void write_fully(simt_thread *thread, SimtPlace *caller, simt_check_site *site,
                                                  void *pointer, const void *origin, const void *value,
                                                  simt_taint taint)
{
    SimtAccess access;
    if (!locate(&access, thread, simt_place(caller, site), pointer, origin, site->size))
        return;
    race_write(&access, value);
    simt_shortcut_open(&access);
    simt_taints_store(&access, taint);
    memcpy(bytes_of(&access), value, access.size);
}

SIMT_INLINE void *try_shortcut(simt_thread *running, const SimtPlace *caller, const simt_check_site *site,
                               const void *pointer, const void *origin, bool writes)
{
    SimtCheckThread *thread = simt_checked_thread(running);
    const SimtPlace *place = site->cache;
    if (!place || place->caller != caller)
        return NULL;
    if (site->size == sizeof(uint32_t))
        return simt_shortcut_take(thread, place, pointer, origin, sizeof(uint32_t), writes);
    if (site->size == sizeof(uint64_t))
        return simt_shortcut_take(thread, place, pointer, origin, sizeof(uint64_t), writes);
    return NULL;
}

const void *simt_check_read(simt_thread *thread, SimtPlace *caller, simt_check_site *site, const void *pointer,
                            const void *origin, simt_taint *taint)
{
    const void *bytes = try_shortcut(thread, caller, site, pointer, origin, false);
    *taint = 0;
    return bytes ? bytes : read_fully(thread, caller, site, pointer, origin, taint);
}

void simt_check_write(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer, const void *origin,
                      const void *value, simt_taint taint)
{
    void *bytes = taint ? NULL : try_shortcut(thread, caller, site, pointer, origin, true);
    if (!bytes)
        write_fully(thread, caller, site, pointer, origin, value, taint);
    else if (site->size == sizeof(uint32_t))
        memcpy(bytes, value, sizeof(uint32_t));
    else
        memcpy(bytes, value, sizeof(uint64_t));
}

void *simt_check_atomic(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer,
                        const void *origin)
{
    SimtAccess access;
    if (!locate(&access, thread, simt_place(caller, site), pointer, origin, site->size))
        return zeros(site->size);
    race_write(&access, NULL);
    simt_taint taint = site->flags & SIMT_SITE_BLIND || simt_taints_are_absent(&access) ? 0 : simt_taints_load(&access);
    if (taint)
        simt_taint_use(access.thread, access.place, taint, "updated");
    simt_taints_store(&access, 0);
    return bytes_of(&access);
}

static bool is_filled_with(const char *bytes, size_t size, char byte)
{
    return *bytes == byte && memcmp(bytes, bytes + 1, size - 1) == 0;
}

void simt_check_fill(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer, const void *origin,
                     int byte, unsigned long size)
{
    SimtAccess access;
    if (!size || !locate(&access, thread, simt_place(caller, site), pointer, origin, size))
        return;
    race_write(&access, is_filled_with(bytes_of(&access), size, (char)byte) ? bytes_of(&access) : NULL);
    simt_taints_store(&access, 0);
    memset(bytes_of(&access), byte, size);
}

void simt_check_copy(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer, const void *origin,
                     simt_check_site *source_site, const void *source, const void *source_origin, unsigned long size)
{
    SimtAccess to, from;
    if (!size)
        return;
    if (!locate(&from, thread, simt_place(caller, source_site), source, source_origin, size)) {
        simt_check_fill(thread, caller, site, pointer, origin, 0, size);
        return;
    }
    simt_races_read(&from);
    if (!locate(&to, thread, simt_place(caller, site), pointer, origin, size))
        return;
    race_write(&to, bytes_of(&from));
    simt_taints_copy(&to, &from);
    memmove(bytes_of(&to), bytes_of(&from), size);
}

void simt_check_stray_index(simt_thread *thread, SimtPlace *caller, simt_check_site *site, unsigned long index)
{
    SimtFinding finding =
        simt_finding_in(SIMT_FAULT_OUT_OF_BOUNDS, simt_checked_thread(thread), simt_place(caller, site));
    if (!simt_report_is_new(finding.place, finding.kind))
        return;
    simt_phrase(&finding.what, "access to element %ld of the member '%s', which has %lu elements", (long)index,
                site->name, site->size);
    simt_report(&finding);
}

void *simt_check_free(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer)
{
    simt_check_at(thread, caller, site, 0);
    const SimtCheckThread *freeing = simt_checked_thread(thread);
    uintptr_t address = (uintptr_t)pointer;
    const SimtObject *object = simt_tag_of(address) ? NULL : simt_objects_find(address, address);
    bool is_allocation = object && object->kind == SIMT_OBJECT_HEAP && object->start == address;
    if (!pointer || (is_allocation && !object->is_freed))
        return pointer;

    SimtFindingKind kind = is_allocation ? SIMT_FAULT_USE_AFTER_FREE : SIMT_FAULT_OUT_OF_BOUNDS;
    SimtFinding finding = simt_finding_in(kind, freeing, freeing->at);
    simt_phrase(&finding.what, is_allocation ? "this memory is freed a second time"
                                             : "the pointer that is freed did not come from malloc or new in a kernel");
    if (object)
        simt_finding_locate(&finding, object, address - object->start);
    if (simt_report_is_new(freeing->at, kind))
        simt_report(&finding);
    return NULL;
}
