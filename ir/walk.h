/* The one way through the IR, so that no pass lists the children of each kind of node. */
#ifndef SIMTCC_IR_WALK_H
#define SIMTCC_IR_WALK_H

#include "ir/ir.h"

/* The child after `previous`, or the first if that is NULL; NULL after the last. */
IrExpr **ir_next_operand(IrExpr *expr, IrExpr **previous);
/* The value, the arguments, then the place. */
IrExpr **ir_next_expr(IrStmt *stmt, IrExpr **previous);
/* The body and then `otherwise`, or each case. */
IrBlock *ir_next_block(IrStmt *stmt, IrBlock *previous);

/* Each declares a pointer to every child in turn. */
#define ir_each_operand(slot, expr) for (IrExpr **slot = NULL; (slot = ir_next_operand(expr, slot));)
#define ir_each_expr(slot, stmt) for (IrExpr **slot = NULL; (slot = ir_next_expr(stmt, slot));)
#define ir_each_block(block, stmt) for (IrBlock *block = NULL; (block = ir_next_block(stmt, block));)

typedef bool IrStmtTest(IrStmt *stmt, void *context);
typedef bool IrExprTest(IrExpr *expr, void *context);
typedef void IrStmtVisitor(IrStmt *stmt, void *context);
typedef void IrExprVisitor(IrExpr *expr, void *context);
typedef IrExpr *IrExprRewriter(IrExpr *expr, void *context);

/* Searches, parents first, and returns the first node that passes the test, or NULL. */
IrExpr *ir_find_expr(IrExpr *expr, IrExprTest *test, void *context);
IrStmt *ir_find_stmt(IrStmt *stmt, IrStmtTest *test, void *context);
IrStmt *ir_find_in_block(IrBlock block, IrStmtTest *test, void *context);

/* Visits every node at any depth, parents first. */
void ir_visit_expr(IrExpr *expr, IrExprVisitor *visit, void *context);
void ir_visit_stmts(IrBlock block, IrStmtVisitor *visit, void *context);
void ir_visit_exprs(IrBlock block, IrExprVisitor *visit, void *context);

/* Replaces every node at any depth, children first, with what `rewrite` returns for it. */
IrExpr *ir_rewrite_expr(IrExpr *expr, IrExprRewriter *rewrite, void *context);
void ir_rewrite_exprs(IrBlock block, IrExprRewriter *rewrite, void *context);

/* The block of one statement, for the functions above. It borrows `*stmt`. */
static inline IrBlock ir_block_of(IrStmt **stmt)
{
    return (IrBlock){stmt, 1, 1};
}

/* Whether `expr` names `variable`. */
bool ir_mentions(IrExpr *expr, const IrVariable *variable);
/* Whether control can reach the end of `block`, judging by its last statement. */
bool ir_falls_through(IrBlock block);
/* The device functions whose address is taken; one may be listed twice. */
IrFunctionList ir_device_pointees(IrModule *module);

#endif
