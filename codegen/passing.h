/* Where libtcc departs from the calling convention. */
#ifndef SIMTCC_CODEGEN_PASSING_H
#define SIMTCC_CODEGEN_PASSING_H

#include "ir/ir.h"

/* A function of another unit that libtcc calls wrongly unless libtcc has built that one too; or NULL. */
const IrFunction *passing_find_misfit(const IrModule *module);

#endif
