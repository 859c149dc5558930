/* Host code can call a kernel through a pointer, with no <<<...>>>. CUDA then runs nothing and sets the last error.
 * Here such a pointer leads to a descriptor, which must not be jumped to:
 *
 *     pointer(a, b);      if (simt_may_call(pointer))
 *                             pointer(a, b);
 */
#ifndef SIMTCC_CODEGEN_UNLAUNCHED_H
#define SIMTCC_CODEGEN_UNLAUNCHED_H

#include "ir/ir.h"

/* Only the calls that have the type of one of the module's kernels. */
void unlaunched_guard_calls(IrModule *module);

#endif
