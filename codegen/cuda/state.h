/* What the files of the CUDA emitter share. The C emitter writes what the two languages have in common, as it would for
 * the host, and its hooks bring the rest here. */
#ifndef SIMTCC_CODEGEN_CUDA_STATE_H
#define SIMTCC_CODEGEN_CUDA_STATE_H

#include "codegen/cuda/coalesce.h"
#include "codegen/cuda/cuda.h"
#include "codegen/emit/state.h"

typedef struct {
    Map coalesced; /* IrStmt -> Coalesced */
    /* While the body of a coalesced loop is being written: the loop, and the C for its accesses and inputs. */
    const Coalesced *row;
    const char **accesses, **inputs;
    int64_t constant_bytes;
} CudaState;

static inline CudaState *cuda_state(const Emitter *emitter)
{
    return emitter->hooks.context;
}

/* unit.c */

/* Declares it, and has it defined later. */
const char *cuda_use_function(Emitter *emitter, IrFunction *function);
/* The identifier of what the driver or the linker has to find. */
const char *cuda_link_name(Emitter *emitter, const char *symbol, bool is_private);
/* Reports that the GPU cannot do something, by default at the current statement. */
void cuda_refuse(Emitter *emitter, Location location, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* syntax.c */

EmitHooks cuda_hooks(CudaState *state);
/* Rewrites what has no spelling in CUDA C. */
void cuda_legalise(IrModule *module, IrFunction *function);
/* "T name", with the variable's own alignment. */
const char *cuda_declarator(Emitter *emitter, const IrVariable *variable, const char *name);

/* data.c */

/* Defines it, and gives a place of its own type. */
const char *cuda_static_place(Emitter *emitter, IrVariable *variable);

/* builtin.c */

const char *cuda_pure_builtin(Emitter *emitter, const IrExpr *expr);
const char *cuda_builtin_call(Emitter *emitter, const IrStmt *stmt);
/* `value` with the bits that it has, as another type of its size. */
const char *cuda_bit_cast(Emitter *emitter, const char *type, const char *value);

/* native.c */

/* Writes the GPU's own form of the current function. Returns true if older GPUs need its body, and then an #endif. */
bool cuda_native_body(Emitter *emitter);
bool cuda_has_native_form(const IrFunction *function);
/* Whether a call can name CUDA's function in its place, so that constant arguments stay constant. */
bool cuda_is_own_function(const IrFunction *function);

/* rows.c */

/* Goes before the loop, which it leaves nothing to do if the warp can take the rows together. */
void cuda_coalesced_loop(Emitter *emitter, const Coalesced *loop);
/* The hooks for the body of that loop. */
const char *cuda_row_expr(const Emitter *emitter, const IrExpr *expr);

#endif
