/* Row loops: counted loops in which one thread walks along memory, and whose iterations may run together. The CPU runs
 * them as vectors, and the GPU with a whole warp.
 *
 *     for (col = 0; col < width; col++) output[row * width + col] = input[index[row] * width + col];
 */
#ifndef SIMTCC_CODEGEN_ROWS_H
#define SIMTCC_CODEGEN_ROWS_H

#include "codegen/liveness.h"

typedef struct {
    IrExpr *place;  /* in the loop */
    IrExpr *first;  /* its address in the first iteration, a u64 */
    IrExpr *end;    /* the address after it in the last */
    int64_t stride; /* in bytes, from one iteration to the next: 0 or more, and for a store at least its size */
    bool is_store, is_conditional;
} RowAccess;

/* The expressions hold just before the loop. All but `is_entered` may read memory that only a first iteration would. */
typedef struct {
    IrVariable *counter;        /* goes up by 1 */
    IrBlock body;               /* without the test and the update; no jump leaves it, and it calls nothing */
    IrVariableList temporaries; /* the locals that the body writes; none carries a value out of an iteration */
    VECTOR(RowAccess) accesses;
    IrExpr *is_entered;
    IrExpr *count;          /* of iterations, an i64 */
    IrExpr *is_independent; /* no address wraps, and no iteration touches what another one stores */
} RowLoop;

/* NULL unless `loop`, in the function of `liveness`, is one that stores something. It is left as it is. */
RowLoop *row_loop_match(IrModule *module, const Liveness *liveness, IrStmt *loop);

#endif
