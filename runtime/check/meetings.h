/* Barriers and warp operations: whether the right threads meet. These are members of the runtime's observer. */
#ifndef SIMTCC_RUNTIME_CHECK_MEETINGS_H
#define SIMTCC_RUNTIME_CHECK_MEETINGS_H

#include "runtime/hooks.h"

void simt_meetings_warp_called(const SimtFiberView *view, int operation, unsigned mask, const simt_lane *operands);
void simt_meetings_synchronized(SimtSyncKind kind, SimtFiberView *const *views, unsigned lanes);
void simt_meetings_deadlocked(SimtFiberView *const *views);

#endif
