/* The calls of device code, to functions and to built-ins. */
#ifndef SIMTCC_CODEGEN_CHECK_CALLS_H
#define SIMTCC_CODEGEN_CHECK_CALLS_H

#include "codegen/check/values.h"

void calls_rewrite(Rewrite *rewrite, IrStmt *call);

#endif
