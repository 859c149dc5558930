/* The life of a compilation, and the one place that fatal diagnostics unwind to. */
#include "support/compilation.h"

#include <stdlib.h>

#include "support/inclusion.h"

/* What must exist before the arena has anything to give. */
typedef struct {
    Compilation compilation;
    struct Sources sources;
    struct Diagnostics diagnostics;
} Storage;

static void report_exhaustion(void *compilation)
{
    diagnose_out_of_memory(compilation);
}

static void create_names(Compilation *compilation, void *context)
{
    (void)context;
    compilation->names = name_table_create(compilation->arena);
}

Compilation *compilation_create(void)
{
    Storage *storage = calloc(1, sizeof *storage);
    if (!storage)
        return NULL;
    Compilation *compilation = &storage->compilation;
    compilation->sources = &storage->sources;
    compilation->diagnostics = &storage->diagnostics;
    compilation->diagnostics->style.stream = stderr;
    compilation->arena = arena_create(report_exhaustion, compilation);
    if (compilation->arena && compilation_protect(compilation, create_names, NULL))
        return compilation;
    compilation_destroy(compilation);
    return NULL;
}

void compilation_destroy(Compilation *compilation)
{
    if (compilation->arena)
        arena_destroy(compilation->arena);
    free(compilation);
}

bool compilation_protect(Compilation *compilation, void (*work)(Compilation *compilation, void *context), void *context)
{
    jmp_buf unwind, *outer = compilation->diagnostics->unwind;
    compilation->diagnostics->unwind = &unwind;
    if (!setjmp(unwind))
        work(compilation, context);
    compilation->diagnostics->unwind = outer;
    return diagnostics_error_count(compilation) == 0;
}
