/* On a terminal, a line that shows how far a long launch has come. */
#ifndef SIMTCC_RUNTIME_CPU_PROGRESS_H
#define SIMTCC_RUNTIME_CPU_PROGRESS_H

#include "runtime/cpu/run.h"

/* Watches `run` until the next call, which erases the line. The caller holds SIMT_LOCK_POOL. */
void simt_progress_show(const SimtRun *run);

#endif
