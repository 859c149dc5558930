/* libtcc as a back end. It needs no other compiler. */
#ifndef SIMTCC_DRIVER_TCC_H
#define SIMTCC_DRIVER_TCC_H

#include "driver/build.h"

extern const Backend tcc_backend;

/* Links all units into this process, for good. The runtime is the one that simtcc itself holds and exports. */
Program tcc_load(Build *build);

#endif
