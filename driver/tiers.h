/* The tiered JIT: a program starts as libtcc compiled it, and the kernels that get hot are rebuilt while it runs. */
#ifndef SIMTCC_DRIVER_TIERS_H
#define SIMTCC_DRIVER_TIERS_H

#include "driver/build.h"

/* Before any of the program's code runs, if it is in memory. The build must live as long as the process. */
void tiers_start(const Build *build);

#endif
