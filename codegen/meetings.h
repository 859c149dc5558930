/* Sync points that may meet. On a GPU, threads that call one operation from two places wait for each other and act
 * together. Regions run the two places one after the other, so such a kernel needs fibers. */
#ifndef SIMTCC_CODEGEN_MEETINGS_H
#define SIMTCC_CODEGEN_MEETINGS_H

#include "codegen/liveness.h"

/* A barrier or a masked warp call that some threads may miss, and then call elsewhere or later; or NULL. With
 * `whole_warps`, assumes that blockDim.x is a multiple of 32. */
IrStmt *find_meeting(IrModule *module, IrFunction *kernel, const Liveness *liveness, bool whole_warps);

#endif
