/* Private folders for temporary files. Nothing here allocates, so a signal handler may call it. */
#ifndef SIMTCC_DRIVER_TEMPORARY_H
#define SIMTCC_DRIVER_TEMPORARY_H

#include <limits.h>
#include <stdbool.h>

/* On failure `path` is empty, and errno says why. */
bool temporary_make(char path[PATH_MAX]);
/* With the files in it. */
void temporary_remove(const char *path);

#endif
