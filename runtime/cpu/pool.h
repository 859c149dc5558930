/* The OS threads that share a launch or a large copy. */
#ifndef SIMTCC_RUNTIME_CPU_POOL_H
#define SIMTCC_RUNTIME_CPU_POOL_H

#include <stdbool.h>

enum { SIMT_MOST_THREADS = 1024 };

/* Takes pieces of a job until none is left. `thread` is below simt_pool_size(), and 0 for the caller. */
typedef void SimtJob(void *data, unsigned thread);

/* SIMT_THREADS, or the CPUs that the process may run on. */
unsigned simt_pool_size(void);

/* Calls `job` on this thread, and on whichever others arrive before that call returns; there is work for `pieces` of
 * them. Returns when all those calls have. The caller holds SIMT_LOCK_POOL. */
void simt_pool_run(SimtJob *job, void *data, unsigned long pieces);

/* While a CPU is kept free for other work, one thread takes no new jobs, and may leave its own early. */
void simt_pool_lend(bool is_lending);
bool simt_pool_is_lent(unsigned thread);

#endif
