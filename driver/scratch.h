/* Temporary files, and the child process that may be writing them. None outlives simtcc, even if a signal ends it. */
#ifndef SIMTCC_DRIVER_SCRATCH_H
#define SIMTCC_DRIVER_SCRATCH_H

#include <sys/types.h>

#include "support/compilation.h"

/* A private folder, made when first asked for. Failing is fatal. */
const char *scratch_folder(Compilation *compilation);
/* A path in it that was not given out before, and that ends in `name`. */
const char *scratch_path(Compilation *compilation, const char *name);

/* Each replaces the one before; NULL and 0 stand for none. */
void scratch_watch_file(const char *path);
void scratch_watch_child(pid_t child);

/* Removes everything. A signal handler may call it. */
void scratch_remove(void);

#endif
