/* Region formation: turns the code of one thread into the code of a whole block.
 *
 * The result is ordinary IR that runs once for the block. Its IR_THREADS statements are the regions: each runs its
 * body for every thread, in any order, and no jump leaves it. Between them stand only
 *   - IF, LOOP, SCOPE, LEAVE and ASSIGN on values that are the same for the block;
 *   - calls of warp built-ins and of barrier_count, whose arguments are constants or variables, whose result is
 *     a PER_THREAD variable, and whose `value` is the mask variable, or NULL if all threads are on;
 *   - calls of barriers without arguments or result, if the kernel prints. Otherwise those are gone.
 *
 * Storage says where a variable lives.
 *   IR_PARAMETER   is never written.
 *   IR_LOCAL       holds nothing between regions: each thread of each region has a fresh one.
 *   IR_PER_THREAD  is an array over the threads; in a region it means the current thread's element. Scalars are loaded
 *                  into a LOCAL where a region starts, and stored where it ends.
 *   IR_PER_BLOCK   is one scalar. A region may read it, or else write it; all threads that write give one value.
 *
 * The mask is one more PER_THREAD variable, an i32 that is 0 for a thread that is on. Regions test and set it with
 * ordinary statements, and only where some thread may be off. Nothing runs while all threads are off. */
#ifndef SIMTCC_CODEGEN_REGIONS_H
#define SIMTCC_CODEGEN_REGIONS_H

#include "codegen/effects.h"

/* Cuts at the statements that have one of the effects `cut_at`: EFFECT_SYNC for loops, EFFECT_BARRIER for gangs.
 * The kernel's sync points must all be in its own body, with no goto around them. A kernel without any becomes one
 * region. No RETURN remains. */
void regions_form(const Effects *effects, IrFunction *kernel, unsigned cut_at);

#endif
