/* The system's C compiler as a back end. */
#ifndef SIMTCC_DRIVER_CC_H
#define SIMTCC_DRIVER_CC_H

#include "driver/build.h"

extern const Backend cc_backend;

/* The path of the compiler, or NULL. It is fatal if the user named one that is not there. */
const char *cc_find(Build *build);
/* The compiler and its flags for generated C, without the input and the output. */
Words cc_command_for_generated(const Build *build);
/* Whether those flags allow AVX2, FMA and F16C. */
bool cc_targets_avx2(const Build *build);
/* What the compiler makes of a .c file with `flags` such as -E. */
const char *cc_inspect(Build *build, const Unit *unit, Words flags);

#endif
