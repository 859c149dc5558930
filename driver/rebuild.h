/* A second build of a running program's kernel, by the system's compiler or from the cache. */
#ifndef SIMTCC_DRIVER_REBUILD_H
#define SIMTCC_DRIVER_REBUILD_H

#include "driver/build.h"
#include "runtime/abi.h"
#include "runtime/cache.h"

typedef struct {
    const Build *build;
    const Unit *unit;
    simt_kernel *kernel;
    /* From rebuild_prepare. */
    CodegenResult generated;
    char **command;
    SimtCacheKey key;
} Rebuild;

/* Whether an earlier run of the same program left this kernel in the cache. It is quick, and safe on any thread. */
bool rebuild_is_promised(const Rebuild *rebuild);

/* The others use the build's arenas, so only one thread may call them. Each returns whether it succeeded. */

bool rebuild_prepare(Rebuild *rebuild);
/* These two give the kernel its new code. */
bool rebuild_from_cache(const Rebuild *rebuild);
bool rebuild_by_compiler(const Rebuild *rebuild, char **environment);

#endif
