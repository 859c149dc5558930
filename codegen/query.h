/* Small questions about the IR that several passes ask. */
#ifndef SIMTCC_CODEGEN_QUERY_H
#define SIMTCC_CODEGEN_QUERY_H

#include "ir/walk.h"

/* The statements around the one that a walk has come to, innermost first. */
typedef struct Enclosing {
    const struct Enclosing *outer;
    IrStmt *stmt;
    const IrBlock *arm;
} Enclosing;

static inline bool is_builtin(const IrExpr *expr, IrBuiltin builtin)
{
    return expr->kind == IR_PURE_BUILTIN && expr->builtin == builtin;
}

static inline bool is_variable(const IrExpr *expr, const IrVariable *variable)
{
    return expr && expr->kind == IR_VARIABLE && expr->variable == variable;
}

static inline bool is_operation(const IrExpr *expr, IrOperator op)
{
    return (expr->kind == IR_BINARY || expr->kind == IR_UNARY) && expr->op == op;
}

static inline bool stmt_is_volatile(const IrStmt *stmt)
{
    return stmt->loads_volatile || stmt->stores_volatile;
}

static inline IrBlock block_slice(IrBlock block, int first, int end)
{
    return (IrBlock){vector_at(block, first), end - first, end - first};
}

/* Names an unknown value by the two that it depends on. */
static inline int64_t hash_pair(int64_t one, int64_t other)
{
    uint64_t bits = ((uint64_t)one * 0x9e3779b97f4a7c15 ^ (uint64_t)other) * 0xbf58476d1ce4e5b9;
    return (int64_t)(bits ^ bits >> 31);
}

/* Statements and expression nodes, as a measure of the code's size. */
int block_size(IrBlock block);
int expr_size(IrExpr *expr);
bool block_has(IrBlock block, IrStmtKind kind);
IrExpr *block_find_expr(IrBlock block, IrExprTest *test, void *context);
bool block_mentions(IrBlock block, const IrVariable *variable);
bool block_uses_builtin(IrBlock block, IrBuiltin builtin);
bool expr_uses_builtin(IrExpr *expr, IrBuiltin builtin);
int block_count_leaves(IrBlock block, const IrStmt *target);
/* Of "if (condition) leave target" the target, else NULL. */
IrStmt *conditional_leave_target(const IrStmt *stmt);
/* Appends that statement. */
void append_conditional_leave(IrModule *module, IrBlock *out, IrPosition position, IrExpr *condition, IrStmt *target);
/* The first jump or RETURN that goes out of `block` and passes `test`, which may be NULL. */
IrStmt *block_find_exit(IrModule *module, IrBlock block, IrStmtTest *test, void *context);
/* Whether a jump may go from the statement to anywhere but its own end. */
bool stmt_jumps_out(IrModule *module, IrStmt *stmt);
/* Whether it, or a statement within it, writes or declares `variable` by name. */
bool stmt_assigns(IrStmt *stmt, const IrVariable *variable);
/* Whether `block` writes, by name, any variable that `expr` names. */
bool block_changes(IrBlock block, IrExpr *expr);
/* Whether it reads anything but scalar variables of the function's own. */
bool expr_reads_memory(IrExpr *expr);
/* An IrExprTest, for a division or a math function. */
bool is_dear(IrExpr *expr, void *context);
/* Whether it plainly does. */
bool points_to_shared(const IrExpr *pointer);
/* Without the conversions around it that keep all bits of an integer of 32 or more. */
IrExpr *strip_conversions(IrExpr *expr);
/* b > a for a < b. It takes the comparison's operands. */
IrExpr *mirrored(IrModule *module, IrExpr *comparison);
/* A constant as it is. Any other value is assigned to a new local, at the end of `out`, which then stands for it. */
IrExpr *pin_value(IrModule *module, IrFunction *function, IrBlock *out, IrPosition position, IrExpr *value);

typedef struct {
    IrVariable *old, *new;
} Renaming;

/* An IrExprVisitor. */
void rename_node(IrExpr *expr, void *renaming);
/* A copy of `expr` with `value` for each `variable`. */
IrExpr *substitute(IrModule *module, const IrExpr *expr, const IrVariable *variable, const IrExpr *value);
/* A copy of `expr`, which follows the statements `before`, that has the same value ahead of them; or NULL. They store
 * nothing to memory. */
IrExpr *without_locals(IrModule *module, IrExpr *expr, IrBlock before);

#endif
