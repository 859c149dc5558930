/* The pipeline: from one source to C. */
#ifndef SIMTCC_DRIVER_TRANSLATE_H
#define SIMTCC_DRIVER_TRANSLATE_H

#include "driver/build.h"

/* Takes the unit as far as the build's goal needs, in a compilation of its own that the caller destroys. Returns
 * whether there was no error. */
bool translate(const Build *build, Unit *unit, File *file);

#endif
