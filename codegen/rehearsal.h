/* Finds the races that a GPU forgives, such as a missing barrier, by running a few threads of a block on made-up data.
 * The answer is a guess either way: only speed may depend on a false alarm. */
#ifndef SIMTCC_CODEGEN_REHEARSAL_H
#define SIMTCC_CODEGEN_REHEARSAL_H

#include "codegen/launches.h"

typedef struct Rehearsal Rehearsal;

/* The kernel has no GOTO. */
Rehearsal *rehearse(const Effects *effects, const IrFunction *kernel, BlockSize block);
/* A statement that reads what another thread writes, or the reverse, with no sync point between; or NULL. */
const IrStmt *rehearsal_first_race(const Rehearsal *rehearsal);
/* Whether there is a race, or other threads might have one: an object is read in one spot and written in another. */
bool rehearsal_is_suspect(const Rehearsal *rehearsal);
/* Whether a store or an atomic was run, and only on objects without a race. */
bool rehearsal_clears(const Rehearsal *rehearsal, const IrStmt *store);

#endif
