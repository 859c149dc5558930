/* Other programs: the C compiler and the archiver. No shell comes between, so any path is safe. */
#ifndef SIMTCC_DRIVER_PROCESS_H
#define SIMTCC_DRIVER_PROCESS_H

#include "driver/build.h"

typedef struct {
    bool succeeded;
    const char *messages; /* all that it printed */
} Outcome;

/* The path of an executable, by PATH unless `name` has a slash; or NULL. */
const char *process_find(Arena *arena, const char *name);
/* A copy of this process's, for a child that is to keep its temporary files in the folder `temporary`. */
char **process_environment(Arena *arena, const char *temporary);
/* Runs a command to its end. It is fatal if it cannot start, or if a signal ends it. */
Outcome process_run(const Build *build, Words command);

#endif
