/* Launches from a kernel. CUDA promises only that they are over when their parent counts as over, so they wait until
 * its threads have ended, and then run one by one, each followed by its own children. */
#ifndef SIMTCC_RUNTIME_CPU_CHILDREN_H
#define SIMTCC_RUNTIME_CPU_CHILDREN_H

#include "runtime/cpu/run.h"

/* Like simt_run, but with all the launch's descendants. */
cudaError_t simt_run_family(const SimtLaunch *launch, char **report);

#endif
