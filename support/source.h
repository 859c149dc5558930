/* Source files and positions in them. A Location is one number that also knows the macro expansions behind it. */
#ifndef SIMTCC_SUPPORT_SOURCE_H
#define SIMTCC_SUPPORT_SOURCE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Compilation Compilation;

typedef uint32_t Location; /* 0 is nowhere */

typedef struct {
    const char *file;
    int line, column;
} Position;

/* Where a user would look: a macro's argument where it is written, a macro's body where the macro is used. */
Position source_position(Compilation *compilation, Location location);
/* The line at that position, without its newline. */
const char *source_line(Compilation *compilation, Location location);
/* Whether that position lies in one of simtcc's own headers. */
bool source_is_bundled(Compilation *compilation, Location location);

#endif
