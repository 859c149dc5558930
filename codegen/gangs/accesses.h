/* Where the loads and stores of lane code lie, from lane to lane and from one to the next. */
#ifndef SIMTCC_CODEGEN_GANGS_ACCESSES_H
#define SIMTCC_CODEGEN_GANGS_ACCESSES_H

#include "codegen/gangs/analysis.h"

/* An IrExprTest, for a scalar place that is no register. */
bool is_in_memory(IrExpr *expr, void *analysis);
/* Whether `expr` is a place in memory that the lanes of a packet neither share nor have as neighbours. */
bool is_scattered(Analysis *analysis, IrExpr *expr);
/* The same as an IrExprTest. */
bool scatters_or_gathers(IrExpr *expr, void *analysis);

/* Whether `place` is `distance` elements after `first`. */
bool place_follows(IrModule *module, IrExpr *first, IrExpr *place, int distance);
/* Whether the last of these loads, or stores, is for the element after the others', and may go with them. */
bool extends_chunk(IrModule *module, IrBlock moves, bool is_store);
/* A u64 that is small only if the pointer `read` is just below `stored`, so that later reads may see the store. */
IrExpr *lag_behind(IrModule *module, const IrExpr *stored, const IrExpr *read);

#endif
