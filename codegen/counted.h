/* Loops of the form "for (; counter < end; counter += step) body". */
#ifndef SIMTCC_CODEGEN_COUNTED_H
#define SIMTCC_CODEGEN_COUNTED_H

#include "ir/ir.h"

typedef struct {
    IrVariable *counter;
    IrExpr *test;     /* true while the loop goes on: a comparison of the counter, perhaps converted, on its left */
    IrExpr *step;     /* what is added to the counter, or NULL if it is updated in another way */
    IrStmt *update;   /* the only assignment to the counter */
    IrBlock body;     /* between the test and the update */
    IrBlock trailing; /* after the update */
} CountedLoop;

/* The counter is a local integer, but the caller must see that no pointer reaches it. `test` is a copy. */
bool counted_loop_match(IrModule *module, IrStmt *loop, CountedLoop *counted);
/* The assignment that gives the counter its first value, among the statements `before` the loop; or NULL. */
IrStmt *counted_loop_start(const CountedLoop *counted, IrBlock before);

#endif
