/* The passes that make the lane code of a region faster. A change spoils `analysis`. */
#ifndef SIMTCC_CODEGEN_GANGS_TUNING_H
#define SIMTCC_CODEGEN_GANGS_TUNING_H

#include "codegen/gangs/analysis.h"

/* These two say whether they changed anything. */

/* counters.c: keeps the counters of divergent loops scalar. */
bool split_counters(Analysis *analysis, IrBlock *block);
/* guards.c: makes one test of the bounds for a thread's neighbouring elements. */
bool merge_guards(Analysis *analysis, LaneCode *code, IrBlock *block);

/* These prepare for chunks.c. */

/* stores.c: brings the stores of a chunk together. */
void sink_stores(Analysis *analysis, LaneCode *code, IrBlock *block);
/* loads.c: brings the loads of a chunk together. */
void group_loads(Analysis *analysis, IrBlock *block);
/* words.c: moves a thread's narrow neighbours as words. */
void pack_words(Analysis *analysis, IrBlock *block);
/* turns.c: puts a loop that takes four turns at a time ahead of each that reads along rows. */
void group_turns(Analysis *analysis, IrBlock *block);

#endif
