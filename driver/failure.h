/* Puts what a back end complains of in the user's terms. */
#ifndef SIMTCC_DRIVER_FAILURE_H
#define SIMTCC_DRIVER_FAILURE_H

#include "driver/build.h"

/* `messages` are the back end's own. */
_Noreturn void failure_to_compile(Build *build, const Unit *unit, const char *messages);
_Noreturn void failure_to_link(Build *build, const char *messages);
_Noreturn void failure_to_find_main(Build *build);

#endif
