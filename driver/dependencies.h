/* Rules for make, in gcc's form. */
#ifndef SIMTCC_DRIVER_DEPENDENCIES_H
#define SIMTCC_DRIVER_DEPENDENCIES_H

#include "driver/build.h"

const char *dependencies_quote(Arena *arena, const char *path);
/* The rule that makes `target`, unless -MT names another, depend on the unit's source and headers. */
const char *dependencies_rule(Build *build, const Unit *unit, const char *target);

#endif
