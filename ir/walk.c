/* Iteration over the children of a node, and the searches and rewrites built on it. */
#include "ir/walk.h"

IrExpr **ir_next_operand(IrExpr *expr, IrExpr **previous)
{
    if (expr->kind == IR_PURE_BUILTIN) {
        int next = previous ? (int)(previous - expr->arguments.items) + 1 : 0;
        return next < expr->arguments.count ? &expr->arguments.items[next] : NULL;
    }
    if (!previous && expr->condition)
        return &expr->condition;
    if (!previous || previous == &expr->condition)
        return expr->left ? &expr->left : NULL;
    return previous == &expr->left && expr->right ? &expr->right : NULL;
}

IrExpr **ir_next_expr(IrStmt *stmt, IrExpr **previous)
{
    if (!previous && stmt->value)
        return &stmt->value;
    if (previous == &stmt->place)
        return NULL;
    int next = !previous || previous == &stmt->value ? 0 : (int)(previous - stmt->arguments.items) + 1;
    if (next < stmt->arguments.count)
        return &stmt->arguments.items[next];
    return stmt->place ? &stmt->place : NULL;
}

IrBlock *ir_next_block(IrStmt *stmt, IrBlock *previous)
{
    switch (stmt->kind) {
    case IR_IF: return !previous ? &stmt->body : previous == &stmt->body ? &stmt->otherwise : NULL;
    case IR_LOOP:
    case IR_SCOPE:
    case IR_THREADS: return previous ? NULL : &stmt->body;
    case IR_SWITCH: {
        int next = previous ? (int)((IrCase *)((char *)previous - offsetof(IrCase, body)) - stmt->cases.items) + 1 : 0;
        return next < stmt->cases.count ? &stmt->cases.items[next].body : NULL;
    }
    default: return NULL;
    }
}

IrExpr *ir_find_expr(IrExpr *expr, IrExprTest *test, void *context)
{
    if (test(expr, context))
        return expr;
    ir_each_operand (operand, expr) {
        IrExpr *found = ir_find_expr(*operand, test, context);
        if (found)
            return found;
    }
    return NULL;
}

IrStmt *ir_find_stmt(IrStmt *stmt, IrStmtTest *test, void *context)
{
    if (test(stmt, context))
        return stmt;
    ir_each_block (block, stmt) {
        IrStmt *found = ir_find_in_block(*block, test, context);
        if (found)
            return found;
    }
    return NULL;
}

IrStmt *ir_find_in_block(IrBlock block, IrStmtTest *test, void *context)
{
    vector_each (stmt, block) {
        IrStmt *found = ir_find_stmt(*stmt, test, context);
        if (found)
            return found;
    }
    return NULL;
}

void ir_visit_expr(IrExpr *expr, IrExprVisitor *visit, void *context)
{
    visit(expr, context);
    ir_each_operand (operand, expr)
        ir_visit_expr(*operand, visit, context);
}

void ir_visit_stmts(IrBlock block, IrStmtVisitor *visit, void *context)
{
    vector_each (stmt, block) {
        visit(*stmt, context);
        ir_each_block (nested, *stmt)
            ir_visit_stmts(*nested, visit, context);
    }
}

void ir_visit_exprs(IrBlock block, IrExprVisitor *visit, void *context)
{
    vector_each (stmt, block) {
        ir_each_expr (expr, *stmt)
            ir_visit_expr(*expr, visit, context);
        ir_each_block (nested, *stmt)
            ir_visit_exprs(*nested, visit, context);
    }
}

IrExpr *ir_rewrite_expr(IrExpr *expr, IrExprRewriter *rewrite, void *context)
{
    ir_each_operand (operand, expr)
        *operand = ir_rewrite_expr(*operand, rewrite, context);
    return rewrite(expr, context);
}

void ir_rewrite_exprs(IrBlock block, IrExprRewriter *rewrite, void *context)
{
    vector_each (stmt, block) {
        ir_each_expr (expr, *stmt)
            *expr = ir_rewrite_expr(*expr, rewrite, context);
        ir_each_block (nested, *stmt)
            ir_rewrite_exprs(*nested, rewrite, context);
    }
}

static bool names_variable(IrExpr *expr, void *variable)
{
    return expr->kind == IR_VARIABLE && expr->variable == variable;
}

bool ir_mentions(IrExpr *expr, const IrVariable *variable)
{
    return ir_find_expr(expr, names_variable, (void *)variable) != NULL;
}

bool ir_falls_through(IrBlock block)
{
    if (!block.count)
        return true;
    const IrStmt *last = vector_last(block);
    if (last->kind == IR_IF)
        return ir_falls_through(last->body) || ir_falls_through(last->otherwise);
    return last->kind != IR_LEAVE && last->kind != IR_RETURN && last->kind != IR_GOTO;
}

typedef struct {
    Arena *arena;
    IrFunctionList functions;
} Pointees;

static void note_pointee(IrExpr *expr, void *context)
{
    Pointees *pointees = context;
    if (expr->kind == IR_FUNCTION_ADDRESS && expr->function->side == IR_SIDE_DEVICE)
        vector_push(pointees->arena, &pointees->functions, expr->function);
}

IrFunctionList ir_device_pointees(IrModule *module)
{
    Pointees pointees = {.arena = module->compilation->arena};
    vector_each (function, module->functions)
        if ((*function)->side != IR_SIDE_HOST)
            ir_visit_exprs((*function)->body, note_pointee, &pointees);
    vector_each (variable, module->variables)
        vector_each (relocation, (*variable)->relocations)
            if (relocation->function && relocation->function->side == IR_SIDE_DEVICE)
                vector_push(pointees.arena, &pointees.functions, relocation->function);
    return pointees.functions;
}
