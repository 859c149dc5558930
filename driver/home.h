/* Where simtcc's own files are. */
#ifndef SIMTCC_DRIVER_HOME_H
#define SIMTCC_DRIVER_HOME_H

#include "support/compilation.h"

/* The folder that holds include/ and libsimt.a. Not finding it is fatal. */
const char *home_find(Compilation *compilation);

#endif
