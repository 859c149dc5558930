/* The C emitter, as its own parts and the vector emitter see it. */
#ifndef SIMTCC_CODEGEN_EMIT_H
#define SIMTCC_CODEGEN_EMIT_H

#include "codegen/codegen.h"
#include "support/text.h"

typedef struct Emitter Emitter;

/* Lets another emitter take over parts of a function. Any of them may be NULL. */
typedef struct {
    /* Asked first about every expression, places included. NULL leaves it to the scalar emitter. */
    const char *(*expr)(Emitter *emitter, const IrExpr *expr);
    /* Asked first about every statement, IR_THREADS among them. False leaves it to the scalar emitter. */
    bool (*stmt)(Emitter *emitter, IrStmt *stmt);
    void *context;
} EmitHooks;

struct Emitter {
    IrModule *module;
    Arena *arena;
    const CodegenOptions *options;
    Text *out;        /* where lines go */
    Text preamble;    /* types, helpers and prototypes, which precede all functions */
    Text explanation; /* for --explain */
    int indent;
    EmitHooks hooks;
    IrFunction *function; /* the one being written */
    bool needs_sleef;
    bool is_cuda; /* it writes CUDA C, for codegen/cuda, whose hooks leave the structure of the code alone */
    struct EmitState *state;
};

/* Lines */

/* One line at the current indentation, attributed to the last position. */
void emit_line(Emitter *emitter, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A line that ends in " {", and the "}" that matches it. */
void emit_open(Emitter *emitter, const char *format, ...) __attribute__((format(printf, 2, 3)));
void emit_else(Emitter *emitter);
void emit_close(Emitter *emitter);
void emit_position(Emitter *emitter, IrPosition position);
/* Adds a definition to the preamble, unless one called `name` is there. Returns `name`. */
const char *emit_helper(Emitter *emitter, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Adds "file:line: message" to --explain, at the user's line that led to `position`. */
void emit_explain(Emitter *emitter, IrPosition position, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Names and types */

/* An identifier like `hint` that nothing else in the current function has. NULL asks for a temporary's. */
const char *emit_fresh_name(Emitter *emitter, const char *hint);
/* The identifier of a variable. That of a PER_THREAD one is a pointer to its elements. */
const char *emit_variable_name(Emitter *emitter, const IrVariable *variable);
/* A spelling after which a name can follow: arrays and functions get typedefs. */
const char *emit_type(Emitter *emitter, IrType *type);
/* "T name" */
const char *emit_declarator(Emitter *emitter, IrType *type, const char *name);

/* Code. Outside regions, only PER_BLOCK variables and parameters may be named. */

/* C that can be the operand of any operator. It may write lines first, to compute parts into temporaries. */
const char *emit_expr(Emitter *emitter, const IrExpr *expr);
void emit_stmt(Emitter *emitter, IrStmt *stmt);
void emit_block(Emitter *emitter, IrBlock block);
/* Declares an IR_LOCAL. */
void emit_local(Emitter *emitter, const IrVariable *variable);
/* An IR_THREADS as a plain loop over the threads. */
void emit_thread_loop(Emitter *emitter, IrStmt *region);

/* Kernels. In the function of one, these C variables are in scope:
 *   simt_launch                      the context
 *   simt_threads                     the threads in a block, an unsigned
 *   simt_block_dim_x ... simt_grid_dim_z, the parameters, shared and device variables, PER_THREAD arrays (aligned to
 *                                    64 bytes, and padded to a multiple of 32 threads) and PER_BLOCK variables
 *   simt_block_x, _y, _z             inside the loop over blocks
 *   simt_thread_x, _y, _z, simt_tid  inside a region, declared by whoever emits it; simt_tid numbers the threads
 * Scalar statements, calls included, need nothing else. */

/* One build of a kernel, as a simt_block_function. */
typedef struct {
    const char *name; /* of the C function */
    int64_t scratch_per_block, scratch_per_thread;
} KernelBuild;

/* Opens a function for `kernel`, whose regions are formed, and declares what is listed above for all of it. If `guard`
 * is set, the launch goes to the function of `build` unless it holds. `build` becomes the new one, with enough scratch
 * for both. The caller writes the loop over the blocks, and closes the function. */
void emit_build_open(Emitter *emitter, KernelBuild *build, IrFunction *kernel, const char *suffix, IrExpr *guard);

/* The loop over the context's range of blocks. */
void emit_blocks_open(Emitter *emitter);
void emit_blocks_close(Emitter *emitter);

#endif
