/* Lane code: what one thread does in a region, in the form that the analysis and the vector emitter take. */
#ifndef SIMTCC_CODEGEN_GANGS_LANES_H
#define SIMTCC_CODEGEN_GANGS_LANES_H

#include "codegen/emit.h"
#include "codegen/launches.h"
#include "codegen/rows.h"

/* The parameters of a region's code: threadIdx, the thread's number in its block, and its number in its gang. */
enum { LANE_X, LANE_Y, LANE_Z, LANE_THREAD, LANE_NUMBER, LANE_PARAMETERS };

/* A PER_THREAD variable, and the pointer through which lane code reaches it. */
typedef struct {
    IrVariable *variable, *pointer;
} View;

/* What the regions of one kernel have in common. */
typedef struct {
    IrModule *module;
    IrVariableList parameters;
    IrVariable *capacity; /* the threads that a PER_THREAD array has room for */
    VECTOR(View) views;
    Map is_view;   /* a pointer -> its variable */
    Map is_entire; /* the variables that are used other than by one scalar element at a time */
} LaneKernel;

/* The function's locals are all scalars that no pointer reaches. Any other variable is memory, or is never written. It
 * has no SWITCH, and only these calls outside `by_lane`: FENCE, ACTIVE_BALLOT, and ACTIVE_SHUFFLE over a whole warp. */
typedef struct {
    const LaneKernel *kernel; /* NULL for a row loop */
    IrFunction *function;
    Liveness *liveness;
    IrVariableList memory; /* local arrays, with room for each lane of a warp */
    Map by_lane;           /* IrStmt -> why it runs one lane after another, or "" if one is on; no jump leaves it */
    Map rows;              /* IrStmt -> RowLoop, for those of them whose iterations run as vectors */
} LaneCode;

/* `function` is a kernel that has its regions formed. */
LaneKernel *lanes_of_kernel(IrModule *module, IrFunction *function);
/* Leaves `body` as it is. */
LaneCode *lanes_of_region(LaneKernel *kernel, IrBlock body);
/* Code whose lanes are iterations, and whose parameter is the counter. */
LaneCode *lanes_of_iterations(IrModule *module, const RowLoop *row);

bool lanes_is_per_thread(const LaneCode *code, const IrExpr *place);
/* Whether it is a scalar that a thread keeps across a barrier, and that no pointer reaches. */
bool lanes_is_kept_scalar(const LaneCode *code, const IrExpr *place);
/* Whether no other OS thread uses the memory around `place`. */
bool lanes_is_private(const LaneCode *code, const IrExpr *place);
/* Declares what the scalar emitter needs for a call, from the parameters as scalars. */
void lanes_declare_identity(Emitter *emitter, const LaneCode *code);

#endif
