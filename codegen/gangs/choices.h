/* Choices that affect only the speed of a region, made from the shapes of its values. */
#ifndef SIMTCC_CODEGEN_GANGS_CHOICES_H
#define SIMTCC_CODEGEN_GANGS_CHOICES_H

#include "codegen/gangs/analysis.h"

/* Roughly the cycles that a packet spends on gathers and scatters. */
int64_t scattering_cost(Analysis *analysis, IrBlock block);
/* Marks what is faster one thread at a time, which spoils `analysis` and the liveness. */
void choose_scalar_statements(LaneCode *code, Analysis *analysis);
/* Makes `original` the second arm of the IF `stmt`, to run one lane after another. */
void keep_as_rare_arm(LaneCode *code, IrModule *module, IrStmt *stmt, IrBlock original);
/* The packets in a gang: more hide latency, and fewer leave room in the registers. */
int choose_packets(Analysis *analysis);
/* An i64, the same for the whole block, such that no thread with that threadIdx.x or more does anything; or NULL. */
IrExpr *choose_thread_bound(Analysis *analysis);
/* Whether gangs should finish a column of the block before the next, for the memory that its rows have in common. */
bool choose_columns_first(Analysis *analysis);

/* streams.c: fills in `analysis->streams`. */
void find_streams(Analysis *analysis, bool spans_blocks);

/* Whether `expr` is a place in memory that the lanes of a packet neither share nor have as neighbours. */
bool is_scattered(Analysis *analysis, IrExpr *expr);
/* The same as an IrExprTest. */
bool scatters_or_gathers(IrExpr *expr, void *analysis);
/* A copy of `expr`, which follows the statements `before`, that has the same value ahead of them; or NULL. They store
 * nothing to memory. */
IrExpr *without_locals(IrModule *module, IrExpr *expr, IrBlock before);

/* The next two spoil `analysis` if they return true. */

/* counters.c: keeps the counters of divergent loops scalar. */
bool split_counters(Analysis *analysis, IrBlock *block);
/* guards.c: makes one test of the bounds for a thread's neighbouring elements. */
bool merge_guards(Analysis *analysis, LaneCode *code, IrBlock *block);

/* chunks.c: whether `place` is `distance` elements after `first`. */
bool place_follows(IrModule *module, IrExpr *first, IrExpr *place, int distance);
/* Whether the last of these loads, or stores, is for the element after the others', and may go with them. */
bool extends_chunk(IrModule *module, IrBlock moves, bool is_store);
/* stores.c: brings the stores of a chunk together. */
void sink_stores(Analysis *analysis, LaneCode *code, IrBlock *block);
/* loads.c: brings the loads of a chunk together. */
void group_loads(Analysis *analysis, IrBlock *block);
/* words.c: moves a thread's narrow neighbours as words. */
void pack_words(Analysis *analysis, IrBlock *block);
/* turns.c: puts a loop that takes four turns at a time ahead of each that reads along rows. */
void group_turns(Analysis *analysis, IrBlock *block);

#endif
