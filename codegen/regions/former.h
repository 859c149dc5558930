/* The steps of region formation, in their order. */
#ifndef SIMTCC_CODEGEN_REGIONS_FORMER_H
#define SIMTCC_CODEGEN_REGIONS_FORMER_H

#include "codegen/effects.h"
#include "codegen/query.h"
#include "codegen/uniformity.h"
#include "ir/build.h"

typedef struct {
    IrModule *module;
    Arena *arena;
    const Effects *effects;
    IrFunction *kernel;
    unsigned cut_at;
    bool prints;
    /* From the end of the first step. It takes variables that are made later to be varying. */
    Uniformity *uniformity;
    Map recipes; /* IrVariable -> the value from which each region that needs it computes it */
} Former;

/* Whether there is a cut at the statement, or within it. */
static inline bool former_cuts(const Former *former, IrBlock block)
{
    return effects_of_block(former->effects, block) & former->cut_at;
}

static inline bool former_is_uniform(const Former *former, const IrStmt *stmt)
{
    return uniformity_of_stmt(former->uniformity, stmt) == UNIFORM_IN_BLOCK;
}

/* Around sync points, leaves only uniform IFs: threads part by LEAVE alone. */
void former_flatten_branches(Former *former);
/* Finds the recipes, and removes the assignments that they replace. */
void former_find_recipes(Former *former);
/* Wraps the code between sync points in IR_THREADS, out of which jumps still go. */
void former_cut(Former *former);
/* Gives the values that cross a cut their storage. */
void former_assign_storage(Former *former);
/* Replaces the jumps out of regions with the mask. */
void former_add_masks(Former *former);

#endif
