/* The formats of printf and its kin. */
#ifndef SIMTCC_CODEGEN_CHECK_FORMATS_H
#define SIMTCC_CODEGEN_CHECK_FORMATS_H

#include "ir/ir.h"

/* Whether a literal format among the call's arguments takes that of this index for a %s. */
bool formats_take_string(const IrStmt *call, int index);

#endif
