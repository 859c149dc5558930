/* What the files of the C emitter share, and nobody else needs. */
#ifndef SIMTCC_CODEGEN_EMIT_STATE_H
#define SIMTCC_CODEGEN_EMIT_STATE_H

#include "codegen/effects.h"
#include "codegen/emit.h"
#include "codegen/gangs/gangs.h"
#include "codegen/layout.h"
#include "ir/build.h"
#include "ir/builtin.h"
#include "ir/walk.h"

/* Who runs a C function: this decides how it finds the launch and its thread. */
typedef enum { RUN_BY_HOST, RUN_BY_THREAD, RUN_BY_BLOCK } Runner;

typedef struct {
    Runner runner;
    Map taken;  /* Name -> the next suffix to try */
    Map names;  /* IrVariable or user's label -> identifier */
    Map exits;  /* the target of a LEAVE -> its label, once one is needed */
    Map vlas;   /* IrVariable -> the name of its capacity */
    Map placed; /* the user's labels that have been written */
    Map scoped; /* for a debugger: a local with a C block of its own, and that SCOPE -> the local */
    const struct Convention *convention; /* of the function itself, or NULL */
    const char *last_parameter;          /* its name, for va_start */
    const IrStmt *breakable;
    bool may_yield, may_join, needs_end;
    unsigned sync_points;
    IrPosition position;
    Position wanted, written; /* the source line of the next line, and what the C compiler takes it for */
} FunctionState;

typedef struct EmitState {
    Effects *effects;
    GangAllowance gang_allowance;
    Layout *layout;
    Map taken;                  /* Name -> the next suffix to try, at file scope */
    Map keywords;               /* Name */
    Map names;                  /* IrFunction or static IrVariable -> identifier */
    Map declared;               /* those of them that the preamble declares */
    Map raw_variables;          /* the variables that are defined as bytes */
    Map helpers;                /* Name */
    Map types, unaligned_types; /* IrType -> its spelling */
    Map defined;                /* the records whose definition has begun */
    Map records;                /* a kernel's type -> the record of its arguments */
    IrTypeList queued_records;
    int open_records;
    IrFunctionList functions; /* to be defined, in order of first use */
    IrVariableList variables;
    int sites, aliases;
    const char *cuda; /* the module's device code, if it is for a GPU */
    FunctionState current;
} EmitState;

#define spell(emitter, ...) arena_format((emitter)->arena, __VA_ARGS__)

static inline bool emit_is_device(const Emitter *emitter)
{
    return emitter->state->current.runner != RUN_BY_HOST;
}

static inline bool emit_is_for_gpu(const Emitter *emitter)
{
    return emitter->options->target == CODEGEN_TARGET_CUDA;
}

/* lines.c */

/* Starts the state of another C function. */
void emit_begin(Emitter *emitter, IrFunction *function, Runner runner);
/* Reports, if the C is for libtcc, that the current statement needs `what`, which libtcc lacks. */
void emit_beyond_libtcc(Emitter *emitter, const char *what);
const char *emit_quoted(Emitter *emitter, const char *string);
/* The initialiser of a simt_site, and the address of a new one for the current statement. */
const char *emit_site_value(Emitter *emitter, Location location, unsigned order);
const char *emit_site(Emitter *emitter);

/* names.c */

/* Keeps identifiers clear of C's keywords and of `words`, each of which ends in a space. */
void emit_reserve_words(Emitter *emitter, const char *words);
void emit_name_globals(Emitter *emitter);
/* An identifier like `hint` that nothing at file scope has. */
const char *emit_global_name(Emitter *emitter, const char *hint);
const char *emit_field_name(Emitter *emitter, const IrField *field);
/* What precedes a definition with this linkage. */
const char *emit_specifiers(IrLinkage linkage);
/* What follows a declarator to link it as `symbol`. */
const char *emit_link_name(Emitter *emitter, const char *name, const char *symbol, IrLinkage linkage);

/* type.c */

/* "i32", "f64" and so on, to name helpers by. */
const char *emit_type_suffix(const IrType *type);
/* "R name(parameters)". Device code takes the thread first, and passes records by pointer. `names` may be NULL. */
const char *emit_signature(Emitter *emitter, IrType *type, bool is_device, const char *name, const char *const *names);
/* Beyond this, tcc does not align a local, and misplaces a parameter. So its types ask for no more. */
enum { STACK_ALIGNMENT = 16 };
int64_t emit_type_alignment(const Emitter *emitter, const IrType *type);
/* A type that needs no alignment. */
const char *emit_unaligned_type(Emitter *emitter, IrType *type);

/* expr.c */

/* C that can be an argument or be assigned, and C that can be tested. */
const char *emit_value(Emitter *emitter, const IrExpr *expr);
const char *emit_condition(Emitter *emitter, const IrExpr *expr);
const char *emit_address(Emitter *emitter, const IrExpr *place);
/* Computes `expr` into a new C variable, and gives its name. */
const char *emit_temporary(Emitter *emitter, const IrExpr *expr);
/* Of a finite constant. */
const char *emit_constant(Emitter *emitter, const IrExpr *constant);

/* helpers.c. Each gives the name of a C function, which it defines if need be. */

/* NULL if C's own operator does the job. */
const char *emit_operator_helper(Emitter *emitter, const IrExpr *expr);
const char *emit_bit_cast_helper(Emitter *emitter, IrType *to, IrType *from);
/* fmin or fmax, for which -0 is less than +0. */
const char *emit_extreme_helper(Emitter *emitter, IrType *type, bool is_maximum);
const char *emit_atomic_extreme_helper(Emitter *emitter, IrType *type, bool is_maximum);
/* An atomic operation on memory that only one OS thread uses. `update` has `p`, `old` and the `parameters`. */
const char *emit_plain_atomic_helper(Emitter *emitter, const char *operation, IrType *type, const char *parameters,
                                     const char *update);
const char *emit_library_function(Emitter *emitter, const char *symbol, const char *result, const char *parameters);

/* builtin.c */

const char *emit_pure_builtin(Emitter *emitter, const IrExpr *expr);
void emit_builtin_call(Emitter *emitter, IrStmt *stmt);
/* The runtime's name for a warp built-in, and its arguments by role. Those that it lacks are NULL. */
typedef struct {
    const char *operation;
    IrExpr *mask, *value, *operand, *width;
} WarpCall;

WarpCall emit_warp_call(const IrStmt *stmt);
const char *emit_value_or(Emitter *emitter, const IrExpr *expr, const char *otherwise);

/* call.c */

/* The simt_thread of the code being written, and its simt_context. */
const char *emit_thread(Emitter *emitter);
const char *emit_context(Emitter *emitter);
/* These add to a list with commas. Two literals may be two objects, so only a callee that formats gets those. */
void emit_list_add(Text *list, const char *argument);
void emit_arguments(Emitter *emitter, Text *list, IrExprList arguments, bool spells_strings);
/* The statement that makes `call` and stores its result, if `stmt` wants it. */
void emit_result(Emitter *emitter, const IrStmt *stmt, const char *call);
void emit_call(Emitter *emitter, IrStmt *stmt);
void emit_launch(Emitter *emitter, IrStmt *stmt);
/* Lets the lanes of a warp rejoin here, if they run as fibers. */
void emit_join(Emitter *emitter);

/* convention.c */

typedef struct Convention Convention;

/* How the host calls this type of function; NULL if the C compiler gets that right by itself. */
const Convention *emit_convention(Emitter *emitter, IrType *type);
/* "R name(parameters)", without the parameters' names. */
const char *emit_convention_signature(Emitter *emitter, const Convention *convention, const char *name);
/* Opens the definition of the current function, and declares its parameters. `prefix` has the specifiers. */
void emit_convention_open(Emitter *emitter, const Convention *convention, const char *prefix, const char *name);
void emit_convention_return(Emitter *emitter, const IrExpr *value);
/* Returns false, and writes nothing, if the call is plain C. */
bool emit_convention_call(Emitter *emitter, const IrStmt *stmt, IrType *type);
bool emit_convention_va_arg(Emitter *emitter, const IrStmt *stmt);

/* data.c */

/* Declares it, and has it defined later. */
const char *emit_use_variable(Emitter *emitter, IrVariable *variable);
/* The same, as a place of its own type. */
const char *emit_static_place(Emitter *emitter, IrVariable *variable);
const char *emit_string(Emitter *emitter, const IrVariable *variable);
/* The constant that `bytes` hold, or zero if they are NULL. */
IrExpr *emit_read_scalar(IrModule *module, IrType *type, const unsigned char *bytes);
void emit_variable_definition(Emitter *emitter, IrVariable *variable);

/* function.c */

/* How the C links it. Unless its address matters, each unit has its own copy of an inline function, which the C
 * compiler may then inline. */
IrLinkage emit_linkage(const Emitter *emitter, const IrFunction *function);
/* Declares it, and has it defined later. The name of a kernel is that of its descriptor. */
const char *emit_use_function(Emitter *emitter, IrFunction *function);
/* The same, as a constant `void *`. A device function of a GPU's is not in the C, and gives a null pointer. */
const char *emit_function_pointer(Emitter *emitter, IrFunction *function);
/* Whether the variable's name stands for a pointer to it, or to the first element if it is an array. */
bool emit_is_indirect(const Emitter *emitter, const IrVariable *variable);
void emit_pointer_to(Emitter *emitter, const IrVariable *variable, const char *address);
/* Declares the pointers through which the current function reaches static variables. */
void emit_static_pointers(Emitter *emitter);
/* Those, the locals and the statements. `effects` are those of a call of it. */
void emit_function_body(Emitter *emitter, unsigned effects);
/* `code` is `function`, or a simplified copy of it. */
void emit_function_definition(Emitter *emitter, IrFunction *function, IrFunction *code);

/* debug.c */

/* Wraps statements in the scopes of `scoped`. */
void emit_debug_scopes(Emitter *emitter);
void emit_debug_indices(Emitter *emitter);

/* kernel.c */

IrType *emit_arguments_record(Emitter *emitter, IrType *kernel_type);
void emit_kernel_parameters(Emitter *emitter);
const char *emit_kernel_part_name(Emitter *emitter, const IrFunction *kernel, const char *suffix);
void emit_kernel(Emitter *emitter, IrFunction *kernel);

/* block.c */

/* A barrier or a warp operation between regions. */
void emit_block_call(Emitter *emitter, IrStmt *stmt);

/* unit.c */

/* A slot of the module's table, as the current function reaches it. */
const char *emit_slot(Emitter *emitter, int slot);
/* The quoted name by which the device knows a kernel or a variable. */
const char *emit_device_symbol(Emitter *emitter, const char *symbol);
CodegenResult emit_unit(IrModule *module, const CodegenOptions *options);

#endif
