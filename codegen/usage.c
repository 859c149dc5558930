/* Counts in one walk. */
#include "codegen/usage.h"

#include "ir/build.h"
#include "ir/walk.h"

static VariableUsage *entry(Usage *usage, IrVariable *variable)
{
    VariableUsage *counts = map_get(&usage->counts, variable);
    if (!counts) {
        counts = ARENA_NEW(usage->arena, VariableUsage);
        map_put(usage->arena, &usage->counts, variable, counts);
        vector_push(usage->arena, &usage->variables, variable);
    }
    return counts;
}

static void count_expr(IrExpr *expr, void *usage)
{
    if (expr->kind == IR_VARIABLE)
        entry(usage, expr->variable)->mentions++;
    else if (expr->kind == IR_ADDRESS && ir_place_variable(expr->left))
        entry(usage, ir_place_variable(expr->left))->is_addressed = true;
}

static void count_stmt(IrStmt *stmt, void *usage)
{
    if (stmt->kind == IR_DECLARE && !stmt->value)
        return;
    ir_each_expr (expr, stmt)
        ir_visit_expr(*expr, count_expr, usage);
    if (stmt->place && ir_place_variable(stmt->place))
        entry(usage, ir_place_variable(stmt->place))->writes++;
}

Usage usage_in(IrModule *module, IrBlock block)
{
    Usage usage = {.arena = ir_arena(module)};
    ir_visit_stmts(block, count_stmt, &usage);
    return usage;
}

VariableUsage usage_of(const Usage *usage, const IrVariable *variable)
{
    const VariableUsage *counts = map_get(&usage->counts, variable);
    return counts ? *counts : (VariableUsage){0};
}

bool usage_is_register(const Usage *usage, const IrVariable *variable)
{
    return ir_is_automatic(variable) && ir_is_scalar(variable->type) && !usage_of(usage, variable).is_addressed;
}
