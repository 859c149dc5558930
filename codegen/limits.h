/* What nvcc refuses for its size is refused here too, for either target. */
#ifndef SIMTCC_CODEGEN_LIMITS_H
#define SIMTCC_CODEGEN_LIMITS_H

#include "codegen/layout.h"

void limits_check(IrModule *module, const Layout *layout);

#endif
