/* Results appear whole or not at all: each is written beside its place and then renamed. Failing is fatal. */
#ifndef SIMTCC_DRIVER_OUTPUT_H
#define SIMTCC_DRIVER_OUTPUT_H

#include "support/compilation.h"

/* To standard output if `path` is NULL or "-". */
void output_text(Compilation *compilation, const char *path, const char *text);
/* A copy of the file `from`, with its permissions. */
void output_copy(Compilation *compilation, const char *path, const char *from);

#endif
