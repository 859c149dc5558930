/* The conditions under which the compiler works. */
#ifndef SIMTCC_DRIVER_SHELTER_H
#define SIMTCC_DRIVER_SHELTER_H

#include <stdbool.h>

/* Calls `work` on a stack that is deep enough for any sensible source. However it ends, even by a signal or a crash,
 * the scratch files go. Afterwards signals are as they were, for the program that -run starts. */
void shelter_call(void (*work)(void *context), void *context);
/* Whether such a call is under way. */
bool shelter_is_occupied(void);

#endif
