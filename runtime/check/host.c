/* Host code that touches the runtime's memory: it must keep out of device memory, and inside the rest. */
#include "runtime/check/host.h"

#include "runtime/check/report.h"
#include "runtime/check/written.h"

const simt_check_site *simt_check_host_call;

static bool is_out_of_reach(const SimtObject *object)
{
    return object->kind == SIMT_OBJECT_DEVICE || object->kind == SIMT_OBJECT_HEAP ||
           object->kind == SIMT_OBJECT_VARIABLE || object->kind == SIMT_OBJECT_CONSTANT;
}

static void report(const simt_check_site *site, const SimtObject *object, uintptr_t pointer, const char *verb)
{
    SimtFinding finding = {.site = site};
    simt_finding_locate(&finding, object, pointer - object->start);
    if (is_out_of_reach(object)) {
        finding.kind = SIMT_FAULT_DEVICE_POINTER;
        simt_phrase(&finding.what, "%s of %s by host code, which cannot reach device memory", verb,
                    simt_finding_subject(&finding).text);
        finding.hint = simt_object_is_allocated(object)
                           ? "copy it with cudaMemcpy, or use cudaMallocManaged"
                           : "use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress";
    } else {
        finding.kind = object->is_freed ? SIMT_FAULT_USE_AFTER_FREE : SIMT_FAULT_OUT_OF_BOUNDS;
        simt_finding_describe_stray(&finding, verb);
    }
    if (site->flags & SIMT_SITE_BUNDLED && simt_check_host_call)
        finding.site = simt_check_host_call;
    if (simt_report_is_first(finding.site))
        simt_report(&finding);
    /* The host's own access cannot be dropped, and may well crash. */
    if (!simt_is_embedded() && (object->is_freed || !simt_object_holds(object, pointer, site->size)))
        simt_report_exit();
}

/* Each site remembers its object. Host threads may share it, but any object that they store there is a valid guess. */
static SimtObject *find(const simt_check_site *site, uintptr_t pointer, uintptr_t origin)
{
    void **cache = (void **)&site->cache;
    SimtObject *object = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (object && !object->is_freed && origin - object->start < object->size)
        return object;
    object = simt_objects_find(pointer, origin);
    __atomic_store_n(cache, object, __ATOMIC_RELAXED);
    return object;
}

void simt_check_host_access(const simt_check_site *site, const void *pointer, const void *origin)
{
    uintptr_t address = (uintptr_t)pointer;
    SimtObject *object = find(site, address, (uintptr_t)origin);
    if (!object || object->kind == SIMT_OBJECT_READONLY)
        return;
    if (is_out_of_reach(object) || object->is_freed || !simt_object_holds(object, address, site->size))
        report(site, object, address, simt_access_verb(site->flags));
    else if (site->flags & SIMT_SITE_WRITES)
        simt_written_set(object, address - object->start, site->size, true);
}

/* A library may write anywhere in what it is given, unseen. */
void simt_check_host_argument(const simt_check_site *site, const void *pointer)
{
    uintptr_t address = (uintptr_t)pointer;
    SimtObject *object = simt_objects_find(address, address);
    if (!object)
        return;
    if (site->flags & SIMT_SITE_FOLLOWS && (is_out_of_reach(object) || object->is_freed))
        report(site, object, address, "use");
    else if (object->kind == SIMT_OBJECT_MANAGED || site->flags & SIMT_SITE_WRITES)
        simt_written_assume(object);
}

static SimtObject *holder(const void *address, size_t size)
{
    SimtObject *object = simt_objects_find((uintptr_t)address, (uintptr_t)address);
    return object && !object->is_freed && simt_object_holds(object, (uintptr_t)address, size) ? object : NULL;
}

void simt_host_transferring(const SimtTransfer *transfer)
{
    if (!transfer->width || !transfer->height)
        return;
    size_t last = transfer->height - 1;
    SimtObject *to = holder(transfer->destination, last * transfer->destination_pitch + transfer->width);
    const SimtObject *from =
        transfer->source ? holder(transfer->source, last * transfer->source_pitch + transfer->width) : NULL;
    for (size_t row = 0; to && row < transfer->height; row++) {
        size_t offset = (uintptr_t)transfer->destination - to->start + row * transfer->destination_pitch;
        if (from)
            simt_written_copy(to, offset, from,
                              (uintptr_t)transfer->source - from->start + row * transfer->source_pitch,
                              transfer->width);
        else
            simt_written_set(to, offset, transfer->width, true);
    }
}
