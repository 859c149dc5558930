/* Gives a program with a missing barrier the answer that a GPU gives it, where threads run each statement together. */
#ifndef SIMTCC_CODEGEN_RACES_H
#define SIMTCC_CODEGEN_RACES_H

#include "codegen/schedule.h"

/* If the plan's kernel seems to race, replaces it with a copy that has a STEP around each store concerned. A STEP waits
 * for the threads of the block that are behind it, and for no others. To regions it is a barrier like any other. */
void keep_in_step(Effects *effects, KernelPlan *plan);

#endif
