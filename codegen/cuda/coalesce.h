/* Coalescing. Where each thread walks a row of its own, the 32 accesses of a warp's instruction lie a row apart, and
 * each waits for the one before. If the iterations are independent, the warp can share them out the other way:
 *
 *     for (col = 0; col < width; col++)         for (each row of the warp)
 *         out[row * width + col] = ...;             for (col = lane; col < width; col += 32) ...
 *
 * This part finds such loops and what one lane must learn from another to run its iterations; rows.c writes them. */
#ifndef SIMTCC_CODEGEN_CUDA_COALESCE_H
#define SIMTCC_CODEGEN_CUDA_COALESCE_H

#include "codegen/effects.h"
#include "codegen/rows.h"

/* A lane's turn at a row is a unit of consecutive iterations. It loads for a batch of units before it computes any. */
typedef struct {
    int unit, batch;
} CoalescedShape;

typedef struct {
    const RowAccess *access;
    bool is_early; /* a load that every iteration makes before its first store */
} CoalescedAccess;

typedef struct {
    const RowLoop *row;
    Map needed; /* the assignments that compute more than addresses */
    VECTOR(CoalescedAccess) accesses;
    IrExprList inputs; /* the counter, and the values that the loop does not change but that differ between threads */
    CoalescedShape narrow; /* its unit is 1 */
    CoalescedShape wide;   /* for aligned rows, with 16-byte accesses; its unit is 1 if the loop does not allow it */
} Coalesced;

/* Shorter rows share their cache lines well enough as they are. */
enum { COALESCE_SHORTEST_ROW = 8 };

/* Gives a copy of the kernel with its calls inlined, and maps the loops of that to their Coalesced; or NULL. */
IrFunction *coalesce_kernel(Effects *effects, IrFunction *kernel, Map *loops);

#endif
