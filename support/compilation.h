/* What every stage of one compilation shares. */
#ifndef SIMTCC_SUPPORT_COMPILATION_H
#define SIMTCC_SUPPORT_COMPILATION_H

#include "support/arena.h"
#include "support/diagnostics.h"
#include "support/name.h"
#include "support/source.h"

struct Compilation {
    Arena *arena;
    struct NameTable *names;
    struct Sources *sources;
    struct Diagnostics *diagnostics;
};

/* NULL when there is no memory. */
Compilation *compilation_create(void);
void compilation_destroy(Compilation *compilation);

/* Runs `work`, catching fatal diagnostics. Returns whether no error has been reported. */
bool compilation_protect(Compilation *compilation, void (*work)(Compilation *compilation, void *context),
                         void *context);

#endif
