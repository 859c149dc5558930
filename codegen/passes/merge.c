/* Removes the temporaries that inlining leaves. Only neighbouring statements merge, so nothing is reordered.
 *
 *     x = a[i]; r = x * 2; b[i] = r;     b[i] = a[i] * 2;
 */
#include "codegen/passes.h"
#include "codegen/query.h"
#include "codegen/usage.h"
#include "ir/build.h"

enum { LARGEST_MERGED = 64, LARGEST_MERGING = 256 };

typedef struct {
    IrModule *module;
    const IrStmt *assignment;
} Merge;

static IrExpr *put_value(IrExpr *expr, void *context)
{
    const Merge *merge = context;
    return is_variable(expr, merge->assignment->place->variable) ? merge->assignment->value
                                                                 : ir_fold(merge->module, expr);
}

static bool is_used_by_head(IrStmt *stmt, const IrVariable *variable)
{
    ir_each_expr (expr, stmt)
        if (ir_mentions(*expr, variable))
            return true;
    return false;
}

/* Returns whether `previous` has become a part of `stmt`. */
static bool absorb(IrModule *module, const Usage *usage, IrStmt *stmt, const IrStmt *previous)
{
    if (!previous->place || previous->place->kind != IR_VARIABLE || stmt_is_volatile(previous) ||
        stmt_is_volatile(stmt) || stmt->kind == IR_DECLARE)
        return false;
    const IrVariable *variable = previous->place->variable;
    VariableUsage counts = usage_of(usage, variable);
    if (!usage_is_register(usage, variable) || counts.mentions != 2 || counts.writes != 1 ||
        !is_used_by_head(stmt, variable))
        return false;
    if (previous->kind == IR_CALL && stmt->kind == IR_ASSIGN && is_variable(stmt->value, variable) &&
        stmt->place->kind == IR_VARIABLE && usage_is_register(usage, stmt->place->variable)) {
        IrExpr *place = stmt->place;
        *stmt = *previous;
        stmt->place = place;
        return true;
    }
    if (previous->kind != IR_ASSIGN || expr_size(previous->value) > LARGEST_MERGED)
        return false;
    ir_each_expr (expr, stmt)
        if (ir_mentions(*expr, variable)) {
            if (expr_size(*expr) > LARGEST_MERGING)
                return false;
            *expr = ir_rewrite_expr(*expr, put_value, &(Merge){module, previous});
        }
    return true;
}

static void merge_in_block(IrModule *module, const Usage *usage, IrBlock *block)
{
    int kept = 0;
    vector_each (slot, *block) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            merge_in_block(module, usage, nested);
        while (kept && absorb(module, usage, stmt, block->items[kept - 1]))
            kept--;
        block->items[kept++] = stmt;
    }
    block->count = kept;
}

void merge_statements(IrModule *module, IrFunction *function)
{
    Usage usage = usage_in(module, function->body);
    merge_in_block(module, &usage, &function->body);
}
