/* Choices that affect only the speed of a region, made from the shapes of its values. */
#ifndef SIMTCC_CODEGEN_GANGS_CHOICES_H
#define SIMTCC_CODEGEN_GANGS_CHOICES_H

#include "codegen/gangs/analysis.h"

/* Marks what is faster one thread at a time, which spoils `analysis`. */
void choose_scalar_statements(LaneCode *code, Analysis *analysis);
/* The packets in a gang: more hide latency, and fewer leave room in the registers. */
int choose_packets(Analysis *analysis);
/* An i64, the same for the whole block, such that no thread with that threadIdx.x or more does anything; or NULL. */
IrExpr *choose_thread_bound(Analysis *analysis);
/* Whether gangs should finish a column of the block before the next, for the memory that its rows have in common. */
bool choose_columns_first(Analysis *analysis);

/* Whether `expr` is a place in memory that the lanes of a packet neither share nor have as neighbours. */
bool is_scattered(Analysis *analysis, IrExpr *expr);
/* A copy of `expr`, which follows the statements `before`, that has the same value ahead of them; or NULL. They store
 * nothing to memory. */
IrExpr *without_locals(IrModule *module, IrExpr *expr, IrBlock before);

/* turns.c: puts a loop that takes four turns at a time ahead of each that reads along rows. */
void group_turns(Analysis *analysis, IrFunction *function, IrBlock *block);

#endif
