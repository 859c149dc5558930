/* What the --check pass needs to know of a device function before it rewrites it. */
#ifndef SIMTCC_CODEGEN_CHECK_SURVEY_H
#define SIMTCC_CODEGEN_CHECK_SURVEY_H

#include "ir/ir.h"

/* The maps are sets. */
typedef struct {
    Arena *arena;
    const struct VolatileUsers *volatile_users;
    Map in_memory;      /* the locals whose accesses go through the checker */
    Map unset;          /* the other locals that are declared without a value */
    Map tainted;        /* and those that may come to hold an undefined one */
    Map polls;          /* the volatile loads that a loop waits on or a branch tests, and the calls that hold them */
    bool only_computes; /* it gives a number, and has no other effect */
    bool relies_on_lockstep;
} Survey;

/* Which functions load and store volatile memory, themselves or through their calls. */
typedef struct VolatileUsers VolatileUsers;

/* Before any function is rewritten. */
const VolatileUsers *survey_volatile_users(IrModule *module);
Survey survey_function(IrModule *module, const VolatileUsers *users, IrFunction *function);

/* The flags that a volatile access has, or that a call passes on to those within it. */
unsigned survey_volatile_flags(const Survey *survey, const IrStmt *stmt);

/* Whether the place is, or is part of, a local that the checker does not see. */
bool survey_is_register(const Survey *survey, const IrExpr *place);
/* Whether an IF does nothing but choose the values of some numbers in registers. */
bool survey_is_choice(const Survey *survey, IrStmt *branch);
/* Whether a branch changes nothing but locals, in registers or not. */
bool survey_is_private(IrStmt *branch);

#endif
