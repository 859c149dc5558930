/* The IR for people who work on the compiler: a verifier and a dump. */
#ifndef SIMTCC_IR_INSPECT_H
#define SIMTCC_IR_INSPECT_H

#include "ir/ir.h"
#include "support/text.h"

/* NULL if the rules of ir.h hold; otherwise the first that is broken, with its function and line. */
const char *ir_verify_function(IrModule *module, IrFunction *function);

const char *ir_operator_spelling(IrOperator op); /* as in C */
/* One line, without the statements nested in it. */
void ir_dump_head(Text *out, IrStmt *stmt);

#endif
