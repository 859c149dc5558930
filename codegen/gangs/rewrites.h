/* The passes that prepare a kernel for gangs. Each takes the code of one thread, and rewrites it in place. */
#ifndef SIMTCC_CODEGEN_GANGS_REWRITES_H
#define SIMTCC_CODEGEN_GANGS_REWRITES_H

#include "codegen/effects.h"
#include "ir/build.h"

/* The most threads along x that gangs count across blocks: an index, and a small offset from it, fit an int. */
enum { MAX_SPAN = INT32_MAX - (1 << 20) };

static inline IrExpr *launch_value(IrModule *module, IrBuiltin builtin)
{
    return ir_pure_builtin(module, builtin, ir_type(module, IR_U32), (IrExprList){0});
}

/* unroll.c: unrolls loops of a known length, and simplifies the result. */
void unroll_loops(const Effects *effects, IrFunction *kernel, int most_growth);

/* reuse.c: removes loads of what was just loaded. */
void reuse_loads(IrModule *module, IrFunction *kernel);

/* The next two give the test of the launch under which they keep the kernel's meaning. */

/* strides.c: makes all threads take each turn of a grid-stride loop together. */
IrExpr *interchange_strides(IrModule *module, IrFunction *kernel);

/* spans.c: makes threadIdx.x count across the whole grid. NULL, with the kernel spoilt, if blocks matter to it. */
IrExpr *span_blocks(IrModule *module, IrFunction *kernel);
/* Makes x and y change places in the indices and dimensions within `expr`. Its context is the module. */
IrExpr *swap_axes(IrExpr *expr, void *module);
/* Whether no thread waits for another, shares its memory, or calls what could tell its block. */
bool threads_are_independent(const Effects *effects, const IrFunction *kernel);

#endif
