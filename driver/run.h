/* Starting the program that -run built. */
#ifndef SIMTCC_DRIVER_RUN_H
#define SIMTCC_DRIVER_RUN_H

#include "driver/build.h"

/* This process becomes the program. Returns only if that cannot start. The build stays alive meanwhile. */
void run_program(Build *build, const Program *program);

#endif
