/* Which variables hold a value that may still be read, at each statement of a function. */
#ifndef SIMTCC_CODEGEN_LIVENESS_H
#define SIMTCC_CODEGEN_LIVENESS_H

#include "ir/ir.h"

typedef struct Liveness Liveness;

/* Any change to the function spoils the result. The body of an IR_THREADS counts as running once. */
Liveness *liveness_analyse(IrModule *module, IrFunction *function);

/* Whether it is one of the function's own variables, and its address is never taken. All others are always live. */
bool liveness_tracks(const Liveness *liveness, const IrVariable *variable);
bool liveness_before(const Liveness *liveness, const IrStmt *stmt, const IrVariable *variable);
/* At its end, which is also where a LEAVE of it arrives. */
bool liveness_after(const Liveness *liveness, const IrStmt *stmt, const IrVariable *variable);

/* Removes the assignments whose values nothing needs, and drops such results of calls. */
void remove_dead_assignments(IrModule *module, IrFunction *function);

#endif
