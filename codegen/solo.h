/* What becomes of a loop around a compare-and-swap if no other thread runs meanwhile. A retry then succeeds, while a
 * lock or a semaphore of much the same shape spins for ever. */
#ifndef SIMTCC_CODEGEN_SOLO_H
#define SIMTCC_CODEGEN_SOLO_H

#include "codegen/effects.h"

/* From the best to the worst. */
typedef enum {
    SOLO_ENDS,     /* within a few turns */
    SOLO_COUNTS,   /* or else it keeps adding to its word */
    SOLO_MOVES_ON, /* or else it keeps trying new addresses */
    SOLO_MAY_STALL,
} SoloOutcome;

SoloOutcome solo_outcome(const Effects *effects, IrStmt *loop);

#endif
