/* The tables behind Locations, and the questions of support/source.h. */
#include "support/inclusion.h"

#include <string.h>

#include "support/compilation.h"
#include "support/limits.h"

static const Location FIRST_EXPANSION = 1U << 31;

Inclusion *inclusion_add(Compilation *compilation, File *file, const char *path, Origin origin, Location included_at)
{
    struct Sources *sources = compilation->sources;
    if (sources->end + file->spliced_length > LIMIT_SOURCE_SIZE)
        diagnose_fatal(compilation, included_at, "the source passes the limit of %d MiB", LIMIT_SOURCE_SIZE >> 20);
    Inclusion *inclusion = ARENA_MAKE(compilation->arena, Inclusion, .file = file, .path = path, .origin = origin,
                                      .start = sources->end + 1, .included_at = included_at);
    sources->end = inclusion->start + file->spliced_length;
    vector_push(compilation->arena, &sources->inclusions, inclusion);
    return inclusion;
}

void inclusion_set_line(Compilation *compilation, Inclusion *inclusion, uint32_t offset, int line, const char *path)
{
    if (!path)
        path = inclusion->marks.count ? vector_last(inclusion->marks).path : inclusion->path;
    int shift = line - file_line(compilation->arena, inclusion->file, offset).number;
    vector_push(compilation->arena, &inclusion->marks, (LineMark){offset, shift, path});
}

Location inclusion_add_expansion(Compilation *compilation, Expansion expansion)
{
    vector_push(compilation->arena, &compilation->sources->expansions, expansion);
    return FIRST_EXPANSION + (Location)compilation->sources->expansions.count - 1;
}

const Expansion *inclusion_expansion_at(const Compilation *compilation, Location location)
{
    return location >= FIRST_EXPANSION ? &compilation->sources->expansions.items[location - FIRST_EXPANSION] : NULL;
}

Inclusion *inclusion_at(const Compilation *compilation, Location *location)
{
    for (const Expansion *expansion; (expansion = inclusion_expansion_at(compilation, *location));)
        *location = expansion->used_at;
    int index = vector_last_at_most(compilation->sources->inclusions, ->start, *location);
    return index < 0 ? NULL : compilation->sources->inclusions.items[index];
}

Position source_position(Compilation *compilation, Location location)
{
    const Inclusion *inclusion = inclusion_at(compilation, &location);
    if (!inclusion)
        return (Position){"", 0, 0};
    uint32_t offset = location - inclusion->start;
    FileLine line = file_line(compilation->arena, inclusion->file, offset);
    int index = vector_last_at_most(inclusion->marks, .offset, offset);
    LineMark mark = index < 0 ? (LineMark){.path = inclusion->path} : inclusion->marks.items[index];
    return (Position){mark.path, line.number + mark.shift, line.column};
}

const char *source_line(Compilation *compilation, Location location)
{
    const Inclusion *inclusion = inclusion_at(compilation, &location);
    if (!inclusion)
        return "";
    const char *text = file_line(compilation->arena, inclusion->file, location - inclusion->start).text;
    return name_intern(compilation, text, strcspn(text, "\n"))->text;
}

bool source_is_bundled(Compilation *compilation, Location location)
{
    const Inclusion *inclusion = inclusion_at(compilation, &location);
    return inclusion && inclusion->origin == ORIGIN_BUNDLED;
}
