/* --check: makes a module report its accesses to the checker in runtime/check/. */
#ifndef SIMTCC_CODEGEN_CHECK_CHECK_H
#define SIMTCC_CODEGEN_CHECK_CHECK_H

#include "ir/ir.h"

/* Every kernel must run as fibers, with its joins and yields in place and nothing optimised. Device functions get
 * more parameters and other symbols, so that checked code does not link with unchecked code. Returns a host function
 * that must run before the module registers. */
IrFunction *check_instrument(IrModule *module, bool reports_all);

#endif
