/* How often a block of code names each variable, and in which way. */
#ifndef SIMTCC_CODEGEN_USAGE_H
#define SIMTCC_CODEGEN_USAGE_H

#include "ir/ir.h"

typedef struct {
    int mentions; /* of any kind, but for declarations */
    int writes;   /* by name, of the whole or a part */
    bool is_addressed;
} VariableUsage;

typedef struct {
    Arena *arena;
    IrVariableList variables; /* in order of first mention */
    Map counts;
} Usage;

Usage usage_in(IrModule *module, IrBlock block);
/* All zeros for a variable that is not mentioned. */
VariableUsage usage_of(const Usage *usage, const IrVariable *variable);
/* Whether it is a scalar local or parameter that no pointer reaches. `usage` is that of its whole function. */
bool usage_is_register(const Usage *usage, const IrVariable *variable);

#endif
