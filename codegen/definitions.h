/* The locals that are assigned only once, and so stand for their values. */
#ifndef SIMTCC_CODEGEN_DEFINITIONS_H
#define SIMTCC_CODEGEN_DEFINITIONS_H

#include "ir/ir.h"

typedef struct {
    Arena *arena;
    Map written; /* the variables that are written by name, or pointed to */
    Map sole;    /* IrVariable -> its ASSIGN, for the locals that nothing else writes */
} Definitions;

Definitions definitions_in(IrModule *module, IrBlock block);
/* A copy in terms of the launch alone: constants, indices and parameters. NULL if there is none. */
IrExpr *expand_from_launch(IrModule *module, const Definitions *definitions, IrExpr *expr);

#endif
