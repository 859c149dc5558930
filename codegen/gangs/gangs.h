/* The gangs schedule: the threads of a warp run together, as vectors under a mask. */
#ifndef SIMTCC_CODEGEN_GANGS_GANGS_H
#define SIMTCC_CODEGEN_GANGS_GANGS_H

#include "codegen/effects.h"
#include "codegen/emit.h"

/* A kernel for the launches of some block shapes. */
typedef struct {
    IrFunction *kernel; /* a copy of its own, with regions formed */
    /* The launches that it can run: a bool on the dimensions and the parameters. Others go to the next build, and after
     * the last to the loops schedule. */
    IrExpr *guard;
    struct Tiling *tiling;
} GangBuild;

typedef VECTOR(GangBuild) GangBuildList;

/* The C compiler takes about a second for 1,500 lines of gangs, so the kernels of a file share an allowance. */
typedef struct {
    int64_t kernels_size; /* of them all, as block_size has it */
    int64_t spent;        /* sizes times packets */
} GangAllowance;

/* `kernel` is inlined, optimised and fit for regions, and is left as it is. There may be no build at all. */
GangBuildList gangs_plan(Emitter *emitter, Effects *effects, const IrFunction *kernel, GangAllowance *allowance);
/* Writes the loop over the blocks, with all that is in it, in a function that has what emit.h lists for kernels. */
void gangs_emit(Emitter *emitter, const GangBuild *build);

#endif
