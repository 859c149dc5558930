/* How Locations are made. Each reading of a file takes a range of them, one a byte; each token that comes out of a
 * macro's body takes one from the upper half, which remembers where it is spelled and where the macro was used. */
#ifndef SIMTCC_SUPPORT_INCLUSION_H
#define SIMTCC_SUPPORT_INCLUSION_H

#include "support/file.h"
#include "support/name.h"
#include "support/source.h"

typedef enum { ORIGIN_USER, ORIGIN_BUNDLED, ORIGIN_SYSTEM } Origin;

/* The effect of a #line directive. */
typedef struct {
    uint32_t offset;
    int shift;
    const char *path;
} LineMark;

typedef struct {
    File *file;
    const char *path;
    Origin origin;
    Location start, included_at;
    VECTOR(LineMark) marks;
} Inclusion;

typedef struct {
    const Name *macro;
    Location spelled_at, used_at;
} Expansion;

struct Sources {
    VECTOR(Inclusion *) inclusions;
    VECTOR(Expansion) expansions;
    Location end;
};

Inclusion *inclusion_add(Compilation *compilation, File *file, const char *path, Origin origin, Location included_at);
/* Gives the line at `offset` this number, and this path unless it is NULL. */
void inclusion_set_line(Compilation *compilation, Inclusion *inclusion, uint32_t offset, int line, const char *path);
Location inclusion_add_expansion(Compilation *compilation, Expansion expansion);

/* NULL unless `location` came out of a macro's body. */
const Expansion *inclusion_expansion_at(const Compilation *compilation, Location location);
/* Moves `location` out of all macro bodies, to where source_position points. NULL for nowhere. */
Inclusion *inclusion_at(const Compilation *compilation, Location *location);

#endif
