/* What is worth a warning when the program ends: allocations that were never freed, and errors never read. */
#ifndef SIMTCC_RUNTIME_CHECK_LEFTOVERS_H
#define SIMTCC_RUNTIME_CHECK_LEFTOVERS_H

#include "runtime/hooks.h"

/* Members of the runtime's observer. */
void simt_leftovers_launch_refused(const SimtLaunch *launch, cudaError_t error, const char *reason);
void simt_leftovers_error_read(cudaError_t error);

void simt_leftovers_report(void);

#endif
