/* Constructors for the IR. Everything lives in the compilation's arena. Expression constructors fold constants and
 * cancel & against *, so they may return one of their operands, or a node of another kind. They never fold what
 * differs between host and device: division by zero, shifts by the width or more, conversions out of range. */
#ifndef SIMTCC_IR_BUILD_H
#define SIMTCC_IR_BUILD_H

#include "ir/arithmetic.h"

IrModule *ir_module_create(Compilation *compilation);

static inline Arena *ir_arena(const IrModule *module)
{
    return module->compilation->arena;
}

/* Types */

/* `kind` is IR_VOID to IR_LONG_DOUBLE. */
IrType *ir_type(IrModule *module, IrTypeKind kind);
IrType *ir_type_integer(IrModule *module, int64_t size, bool is_signed);
IrType *ir_type_pointer(IrModule *module, IrType *target);
IrType *ir_type_array(IrModule *module, IrType *element, int64_t length);
IrType *ir_type_function(IrModule *module, IrType *result, IrTypeList parameters, bool is_variadic);
/* A new record. The caller fills in its size, alignment and fields; with size 0 it is incomplete. */
IrType *ir_type_record(IrModule *module, const char *name);

static inline bool ir_is_integer(const IrType *type) /* bool included */
{
    return type->kind >= IR_BOOL && type->kind <= IR_U64;
}

static inline bool ir_is_signed(const IrType *type)
{
    return type->kind == IR_I8 || type->kind == IR_I16 || type->kind == IR_I32 || type->kind == IR_I64;
}

static inline bool ir_is_floating(const IrType *type)
{
    return type->kind >= IR_F32 && type->kind <= IR_LONG_DOUBLE;
}

static inline bool ir_is_scalar(const IrType *type)
{
    return type->kind >= IR_BOOL && type->kind <= IR_POINTER;
}

/* Variables and functions */

/* Each adds what it makes to its list in the module or the function. */
IrFunction *ir_function_create(IrModule *module, const char *name, const char *symbol, IrType *type, IrSide side);
IrVariable *ir_global_create(IrModule *module, const char *name, const char *symbol, IrType *type, IrStorage storage);
IrVariable *ir_parameter_create(IrModule *module, IrFunction *function, const char *name, IrType *type);
IrVariable *ir_local_create(IrModule *module, IrFunction *function, const char *name, IrType *type);

static inline bool ir_is_automatic(const IrVariable *variable)
{
    return variable->storage == IR_LOCAL || variable->storage == IR_PARAMETER;
}

/* Expressions */

IrExpr *ir_constant(IrModule *module, IrType *type, IrNumber number);
/* Of an integer, bool or pointer type; `value` is wrapped to it. */
IrExpr *ir_integer(IrModule *module, IrType *type, int64_t value);
IrExpr *ir_bool(IrModule *module, bool value);
/* `value` is rounded to the type. */
IrExpr *ir_floating(IrModule *module, IrType *type, long double value);
/* Of any scalar type. */
IrExpr *ir_zero(IrModule *module, IrType *type);
IrExpr *ir_variable(IrModule *module, IrVariable *variable);
IrExpr *ir_dereference(IrModule *module, IrExpr *pointer);
IrExpr *ir_member(IrModule *module, IrExpr *record, int field);
IrExpr *ir_element(IrModule *module, IrExpr *array, IrExpr *index);
IrExpr *ir_address(IrModule *module, IrExpr *place);
IrExpr *ir_function_address(IrModule *module, IrFunction *function);
IrExpr *ir_offset(IrModule *module, IrExpr *pointer, IrExpr *index);
IrExpr *ir_unary(IrModule *module, IrOperator op, IrExpr *operand);
IrExpr *ir_binary(IrModule *module, IrOperator op, IrExpr *left, IrExpr *right);
/* To bool, this tests against zero. */
IrExpr *ir_convert(IrModule *module, IrType *type, IrExpr *operand);
IrExpr *ir_select(IrModule *module, IrExpr *condition, IrExpr *left, IrExpr *right);
IrExpr *ir_pure_builtin(IrModule *module, IrBuiltin builtin, IrType *type, IrExprList arguments);
/* Folds one node whose operands have changed. */
IrExpr *ir_fold(IrModule *module, IrExpr *expr);

/* The encodings of float and double. */
uint64_t ir_floating_bits(const IrExpr *constant);
long double ir_floating_from_bits(const IrType *type, uint64_t bits);

static inline bool ir_is_constant(const IrExpr *expr)
{
    return expr->kind == IR_INTEGER || expr->kind == IR_FLOATING;
}

static inline IrNumber ir_number_of(const IrExpr *constant)
{
    return (IrNumber){constant->integer, constant->floating};
}

static inline bool ir_is_place(const IrExpr *expr)
{
    return expr->kind >= IR_VARIABLE && expr->kind <= IR_ELEMENT;
}

static inline bool ir_is_comparison(IrOperator op)
{
    return op >= IR_EQUAL && op <= IR_GREATER_EQUAL;
}

/* The VARIABLE or DEREFERENCE of which `place` is a member or an element, at any depth. */
IrExpr *ir_place_root(const IrExpr *place);
/* The variable that holds `place`, or NULL if it is reached through a pointer. */
IrVariable *ir_place_variable(const IrExpr *place);
bool ir_expr_equal(const IrExpr *left, const IrExpr *right);

/* Statements */

/* The caller fills in the fields of its kind. */
IrStmt *ir_stmt(IrModule *module, IrStmtKind kind, IrPosition position);
IrStmt *ir_assign(IrModule *module, IrPosition position, IrExpr *place, IrExpr *value);
/* With empty arms. */
IrStmt *ir_if(IrModule *module, IrPosition position, IrExpr *condition);
IrStmt *ir_leave(IrModule *module, IrPosition position, IrStmt *target);
/* Returns `stmt`. */
IrStmt *ir_append(IrModule *module, IrBlock *block, IrStmt *stmt);
void ir_append_all(IrModule *module, IrBlock *block, IrBlock more);

/* Copies */

/* Start one as (IrCloner){.module = module}. A variable or a jump target with no entry stays as it is. */
typedef struct {
    IrModule *module;
    Map variables;                /* IrVariable -> IrVariable */
    Map targets;                  /* IrStmt -> IrStmt; cloning adds each statement that can be jumped to */
    const IrPosition *inlined_at; /* if set, becomes the outermost caller of every position */
} IrCloner;

IrExpr *ir_expr_copy(IrModule *module, const IrExpr *expr);
IrBlock ir_clone_block(IrCloner *cloner, IrBlock block);
/* Gives `function` a new local like `variable`, and maps the one to the other. */
IrVariable *ir_clone_local(IrCloner *cloner, IrFunction *function, const IrVariable *variable);
/* A copy with its own variables, which is not in the module's list. */
IrFunction *ir_clone_function(IrModule *module, const IrFunction *function);

#endif
