/* The passes that simplify one function in place, in the order in which they usually run. */
#ifndef SIMTCC_CODEGEN_PASSES_H
#define SIMTCC_CODEGEN_PASSES_H

#include "codegen/effects.h"

typedef enum {
    INLINE_SYNC_POINTS, /* only what region formation must see */
    INLINE_SMALL,       /* and short functions that are called in loops */
    INLINE_ALL,         /* and everything else that is not recursive, within a budget */
} InlinePolicy;

void inline_calls(Effects *effects, IrFunction *function, InlinePolicy policy);

/* Replaces pointers that always point to one local with that local. Then splits each local record, and each array that
 * is indexed only by constants, into its scalars, unless its address escapes. Returns whether anything changed. */
bool scalarise_locals(IrModule *module, IrFunction *function);

/* Propagates copies and constants, folds branches, and removes dead code and unused locals. */
void simplify_function(IrModule *module, IrFunction *function);

/* The two above, until nothing more is gained. Run it again after unrolling. */
void optimise_function(IrModule *module, IrFunction *function);

#endif
