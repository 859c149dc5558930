/* The passes that simplify one function in place, in the order in which they usually run. */
#ifndef SIMTCC_CODEGEN_PASSES_H
#define SIMTCC_CODEGEN_PASSES_H

#include "codegen/effects.h"

typedef enum {
    INLINE_SYNC_POINTS, /* only what the choice of schedule must see; nothing is optimised */
    INLINE_SMALL,       /* and short functions */
    INLINE_ALL,         /* and everything else that is not recursive, within a budget */
} InlinePolicy;

/* Gives zero to each local whose first mention reads it. */
void zero_unset_locals(IrModule *module, IrFunction *function);

/* A copy of `function` with its calls inlined and then optimised. It is made once, and must not be changed. */
IrFunction *inlined_copy(Effects *effects, IrFunction *function, InlinePolicy policy);
/* For host code: a copy with the short calls in its loops inlined, or `function` if there are none. */
IrFunction *inlined_in_loops(Effects *effects, IrFunction *function);

/* Puts the body of a function without a result into a SCOPE, which it leaves where it returned. */
void replace_returns(IrModule *module, IrFunction *function);
/* Gives each parameter that is written, or pointed to, a local to take its place. Returns whether there was one. */
bool copy_changed_parameters(IrModule *module, IrFunction *function);

/* Replaces pointers that always point into one variable with that variable. Returns whether anything changed. */
bool forward_pointers(IrModule *module, IrFunction *function);
/* Splits each local that is only used at constant offsets into its scalars. Returns whether anything changed. */
bool scalarise_locals(IrModule *module, IrFunction *function);

/* Propagates constants and copies, and folds what they make constant. */
void propagate_values(IrModule *module, IrFunction *function);
/* Moves a value that only the next statement uses into that statement. */
void merge_statements(IrModule *module, IrFunction *function);
/* Removes code that cannot run and jumps that go nowhere, and turns jumps into structure. */
void tidy_control(IrModule *module, IrFunction *function);

/* The three above, and the removal of dead code and unused locals. */
void simplify_function(IrModule *module, IrFunction *function);
/* All from forward_pointers on, until nothing more is gained. Run it again after unrolling. */
void optimise_function(IrModule *module, IrFunction *function);

/* Gives the unrelated values of a variable a variable each. */
void split_webs(IrModule *module, IrFunction *kernel);
/* Turns `stmt`, a SWITCH, into a SCOPE of IFs. */
void expand_switch(IrModule *module, IrFunction *function, IrStmt *stmt);

#endif
