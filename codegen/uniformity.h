/* Which values, and which branches, are the same for all threads of a block, a warp or a tile that get to them
 * together. */
#ifndef SIMTCC_CODEGEN_UNIFORMITY_H
#define SIMTCC_CODEGEN_UNIFORMITY_H

#include "codegen/liveness.h"

/* Among which threads something agrees; each implies the next. Between the last two lie the tiles of 16, 8, 4 and 2. */
typedef enum { UNIFORM_IN_BLOCK, UNIFORM_IN_WARP, UNIFORM_NOWHERE = UNIFORM_IN_WARP + 5 } Uniform;

typedef struct Uniformity Uniformity;

/* For a kernel, before or after region formation. With `whole_warps`, assumes that blockDim.x is a multiple of 32. */
Uniformity *uniformity_analyse(IrModule *module, IrFunction *kernel, const Liveness *liveness, bool whole_warps);

Uniform uniformity_of_variable(const Uniformity *uniformity, const IrVariable *variable);
Uniform uniformity_of_expr(const Uniformity *uniformity, const IrExpr *expr);
/* The smallest tile that holds all lanes of the mask of a warp operation. */
Uniform uniformity_tile_of_mask(const Uniformity *uniformity, const IrExpr *mask);
/* Which threads take the same arm of an IF or a SWITCH. */
Uniform uniformity_of_choice(const Uniformity *uniformity, const IrStmt *branch);
/* For an IF or a SWITCH, which threads take one way. For a SCOPE or a LOOP, which get to its end at the same time.
 * For a LEAVE, which of the threads inside its target take it together. */
Uniform uniformity_of_stmt(const Uniformity *uniformity, const IrStmt *stmt);

#endif
