/* A history says, for each of some keys, up to what time its accesses are known to have happened: a sparse vector
 * clock. Histories never change and share their common parts, so handing one on through a lock or a counter costs only
 * what is new in it. NULL is the empty history. They are counted references. */
#ifndef SIMTCC_RUNTIME_CHECK_HISTORY_H
#define SIMTCC_RUNTIME_CHECK_HISTORY_H

#include <stdint.h>

typedef uint32_t SimtTime;
typedef struct SimtHistory SimtHistory;

/* 0 if the key is absent. */
SimtTime simt_history_time(const SimtHistory *history, uint64_t key);

/* Each replaces `*history` with one that has the later time for every key. `more` is only borrowed. */
void simt_history_add(SimtHistory **history, uint64_t key, SimtTime time);
void simt_history_merge(SimtHistory **history, SimtHistory *more);

void simt_history_assign(SimtHistory **history, SimtHistory *value);

#endif
