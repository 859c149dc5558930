/* Atomic counts that wait in a table of the OS thread's own until its range of blocks ends. Cores that add to the same
 * few cache lines would otherwise spend their time passing them back and forth. */
#ifndef SIMTCC_CODEGEN_GANGS_TALLIES_H
#define SIMTCC_CODEGEN_GANGS_TALLIES_H

#include "codegen/emit.h"

/* The pointer parameters through which a kernel counts, and those through which it does anything else. */
typedef struct {
    IrExprList counted, others;
    bool has_sums; /* floating-point ones, which wait in queues, since adding them up first would round otherwise */
} Tallies;

/* NULL unless the kernel counts at addresses that depend on data, and nothing in it could notice the delay. */
Tallies *tallies_plan(IrModule *module, IrFunction *kernel);

/* These go around the loop over the blocks. */
void tallies_open(Emitter *emitter, const Tallies *tallies);
void tallies_close(Emitter *emitter, const Tallies *tallies);
/* A hook for the statements in between. */
bool tallies_emit_count(Emitter *emitter, IrStmt *stmt);

#endif
