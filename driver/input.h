/* The files and libraries that a command names. */
#ifndef SIMTCC_DRIVER_INPUT_H
#define SIMTCC_DRIVER_INPUT_H

#include "driver/options.h"
#include "support/file.h"

/* INPUT_UNKNOWN if -x does not take that name. */
InputKind input_kind_of_language(const char *language);
/* By `language`, unless that is unknown or the file is an object. A name that says nothing is fatal. */
InputKind input_kind_of_path(Compilation *compilation, const char *path, InputKind language);
/* Whether -lNAME asks for something that the runtime stands in for, or that every program gets. */
bool input_library_is_built_in(const char *name);

/* Failing is fatal, in these two. */
File *input_read(Compilation *compilation, const char *path);
void input_require(Compilation *compilation, const char *path);

/* `path` without its folder, and with `suffix` in place of its own. */
const char *input_renamed(Arena *arena, const char *path, const char *suffix);

#endif
