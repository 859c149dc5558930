/* The words of a finding: threads, objects and elements as the user's source would name them. */
#include <stdarg.h>
#include <stdio.h>

#include "runtime/check/report.h"

static const char *const MEMORY_NAMES[] = {
    [SIMT_OBJECT_DEVICE] = "device memory",
    [SIMT_OBJECT_HEAP] = "the device heap",
    [SIMT_OBJECT_MANAGED] = "managed memory",
    [SIMT_OBJECT_PINNED] = "pinned host memory",
    [SIMT_OBJECT_REGISTERED] = "registered host memory",
    [SIMT_OBJECT_REGISTERED_READONLY] = "read-only host memory",
    [SIMT_OBJECT_VARIABLE] = "device memory",
    [SIMT_OBJECT_CONSTANT] = "constant memory",
    [SIMT_OBJECT_READONLY] = "read-only memory",
    [SIMT_OBJECT_SHARED] = "shared memory",
    [SIMT_OBJECT_DYNAMIC_SHARED] = "dynamic shared memory",
    [SIMT_OBJECT_LOCAL] = "local memory",
};

void simt_phrase(SimtPhrase *phrase, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(phrase->text, sizeof phrase->text, format, arguments);
    va_end(arguments);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static SimtPhrase coordinates(unsigned long number, simt_dim3 extent)
{
    SimtPhrase phrase;
    unsigned long x = number % extent.x, y = number / extent.x % extent.y, z = number / extent.x / extent.y;
    if (extent.z > 1)
        simt_phrase(&phrase, "(%lu, %lu, %lu)", x, y, z);
    else if (extent.y > 1)
        simt_phrase(&phrase, "(%lu, %lu)", x, y);
    else
        simt_phrase(&phrase, "%lu", x);
    return phrase;
}

SimtPhrase simt_thread_name(uint32_t block, unsigned thread)
{
    const simt_launch_config *config = &simt_checker.launch->config;
    SimtPhrase phrase;
    simt_phrase(&phrase, "thread %s of block %s", coordinates(thread, config->block_dim).text,
                coordinates(block, config->grid_dim).text);
    return phrase;
}

SimtPhrase simt_object_description(const SimtObject *object)
{
    SimtPhrase phrase;
    simt_phrase(&phrase, "%zu byte%s of %s", object->size, plural(object->size), MEMORY_NAMES[object->kind]);
    return phrase;
}

const char *simt_access_verb(unsigned flags)
{
    if (flags & SIMT_SITE_CALLS)
        return "call";
    return flags & SIMT_SITE_ATOMIC ? "atomic update" : flags & SIMT_SITE_WRITES ? "write" : "read";
}

SimtFinding simt_finding_in(SimtFindingKind kind, const SimtCheckThread *thread, const SimtPlace *place)
{
    return (SimtFinding){.kind = kind, .place = place, .block = thread->block->number, .thread = thread->index};
}

void simt_finding_locate(SimtFinding *finding, const SimtObject *object, ptrdiff_t offset)
{
    finding->has_object = true;
    finding->object = *object;
    finding->offset = offset;
}

static const simt_check_site *site_of(const SimtFinding *finding)
{
    return finding->place ? finding->place->site : finding->site;
}

static bool is_declared(const SimtObject *object)
{
    return object->kind >= SIMT_OBJECT_VARIABLE && object->site;
}

/* A variable has its own elements; anything else is counted in those of the pointer. */
static ptrdiff_t stride_of(const SimtFinding *finding)
{
    const SimtObject *object = &finding->object;
    bool has_own = is_declared(object) && object->kind != SIMT_OBJECT_DYNAMIC_SHARED && object->site->stride;
    ptrdiff_t stride = has_own ? object->site->stride : site_of(finding)->stride;
    bool is_within_record = has_own && (size_t)stride == object->size && site_of(finding)->size < object->size;
    return stride && !is_within_record ? stride : 1;
}

const char *simt_finding_pointer_name(const SimtFinding *finding)
{
    const simt_check_site *site = site_of(finding);
    if (!(site->flags & SIMT_SITE_BUNDLED))
        return site->name;
    return finding->place && site->flags & SIMT_SITE_ATOMIC ? simt_place_of_user(finding->place)->site->argument : NULL;
}

static const char *unit_of(const SimtFinding *finding)
{
    return stride_of(finding) == 1 && site_of(finding)->stride != 1 ? "byte" : "element";
}

static SimtPhrase object_name(const SimtFinding *finding)
{
    const char *pointer = simt_finding_pointer_name(finding);
    SimtPhrase phrase;
    if (is_declared(&finding->object) && finding->object.site->name)
        simt_phrase(&phrase, "'%s'", finding->object.site->name);
    else if (is_declared(&finding->object))
        simt_phrase(&phrase, finding->object.kind == SIMT_OBJECT_READONLY ? "a literal" : "a temporary");
    else if (pointer)
        simt_phrase(&phrase, "the buffer behind '%s'", pointer);
    else
        simt_phrase(&phrase, "a buffer");
    return phrase;
}

SimtPhrase simt_finding_subject(const SimtFinding *finding)
{
    ptrdiff_t stride = stride_of(finding), offset = finding->offset;
    if (offset >= 0 && offset < stride && finding->object.size == (size_t)stride)
        return object_name(finding);
    SimtPhrase phrase;
    simt_phrase(&phrase, "%s %td of %s", unit_of(finding), offset < 0 ? -1 - (-1 - offset) / stride : offset / stride,
                object_name(finding).text);
    return phrase;
}

void simt_finding_describe_stray(SimtFinding *finding, const char *verb)
{
    const SimtObject *object = &finding->object;
    SimtPhrase subject = simt_finding_subject(finding);
    size_t count = object->size / stride_of(finding);
    if (object->is_freed)
        simt_phrase(&finding->what, "%s of %s, which has been freed", verb, subject.text);
    else if (finding->offset >= 0 && (size_t)finding->offset < count * stride_of(finding))
        simt_phrase(&finding->what, "%s that starts in %s runs past its end", verb, subject.text);
    else
        simt_phrase(&finding->what, "%s of %s, which has %zu %s%s", verb, subject.text, count, unit_of(finding),
                    plural(count));
    if (object->kind == SIMT_OBJECT_DYNAMIC_SHARED)
        finding->hint = "the size of extern __shared__ memory is the third argument of <<<...>>>, in bytes";
}
