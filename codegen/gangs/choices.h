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

#endif
