/* The fibers schedule, as the rest of the runtime sees it. */
#ifndef SIMTCC_RUNTIME_CPU_FIBERS_H
#define SIMTCC_RUNTIME_CPU_FIBERS_H

#include "runtime/cpu/run.h"

/* NULL if the worker is not in a fiber. */
const SimtFiberView *simt_fibers_running(const SimtWorker *worker);
/* Forgets the blocks of a launch that the worker has left. */
void simt_fibers_discard(SimtWorker *worker);
/* Makes room on every stack for this many bytes more. */
void simt_fibers_extend_stacks(size_t bytes);

#endif
