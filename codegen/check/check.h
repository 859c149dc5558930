/* --check: makes a module report its accesses to the checker in runtime/check/. */
#ifndef SIMTCC_CODEGEN_CHECK_CHECK_H
#define SIMTCC_CODEGEN_CHECK_CHECK_H

#include "ir/ir.h"

/* It takes the module as it was lowered, and every kernel must then run as fibers. Device functions get more parameters
 * and other symbols, so that checked code does not link with unchecked code. */
void check_instrument(IrModule *module, bool reports_all);

#endif
