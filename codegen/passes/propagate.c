/* Propagation of constants and copies in one walk. What an assignment tells of a variable holds until the variable or
 * its source is assigned again, the block ends, or a label lets other paths in. */
#include "codegen/passes.h"
#include "codegen/usage.h"
#include "ir/build.h"
#include "ir/builtin.h"
#include "ir/walk.h"

typedef struct {
    int assigned_at; /* the clock at its last assignment */
    const IrExpr *value;
    const bool *is_block_open;
} Fact;

typedef struct {
    IrModule *module;
    Usage usage;
    Map facts; /* IrVariable -> Fact */
    int clock, last_label;
} Propagator;

static const IrExpr *known_value(const Propagator *propagator, const IrVariable *variable)
{
    const Fact *fact = map_get(&propagator->facts, variable);
    if (!fact || !fact->value || !*fact->is_block_open || fact->assigned_at < propagator->last_label)
        return NULL;
    const Fact *source = fact->value->kind == IR_VARIABLE ? map_get(&propagator->facts, fact->value->variable) : NULL;
    return source && source->assigned_at >= fact->assigned_at ? NULL : fact->value;
}

static IrExpr *replace_known(IrExpr *expr, void *context)
{
    Propagator *propagator = context;
    const IrExpr *value = expr->kind == IR_VARIABLE ? known_value(propagator, expr->variable) : NULL;
    return value ? ir_expr_copy(propagator->module, value) : ir_fold(propagator->module, expr);
}

/* Returns the fact of the variable that it assigns, or NULL. */
static Fact *forget(Propagator *propagator, const IrStmt *stmt)
{
    if (stmt->kind == IR_LABEL)
        propagator->last_label = ++propagator->clock;
    if (!stmt->place || stmt->place->kind != IR_VARIABLE ||
        !usage_is_register(&propagator->usage, stmt->place->variable))
        return NULL;
    Fact *fact = map_get(&propagator->facts, stmt->place->variable);
    if (!fact) {
        fact = ARENA_NEW(ir_arena(propagator->module), Fact);
        map_put(ir_arena(propagator->module), &propagator->facts, stmt->place->variable, fact);
    }
    *fact = (Fact){.assigned_at = ++propagator->clock};
    return fact;
}

static void forget_in_advance(IrStmt *stmt, void *propagator)
{
    forget(propagator, stmt);
}

static bool is_free(const Propagator *propagator, const IrExpr *value)
{
    if (value->kind == IR_VARIABLE)
        return usage_is_register(&propagator->usage, value->variable);
    return ir_is_constant(value) || value->kind == IR_FUNCTION_ADDRESS ||
           (value->kind == IR_PURE_BUILTIN && ir_builtin_class(value->builtin) == IR_CLASS_INDEX);
}

static void rewrite_operands(Propagator *propagator, IrStmt *stmt)
{
    ir_each_expr (expr, stmt) {
        bool is_named = (*expr)->kind == IR_VARIABLE && (expr == &stmt->place || stmt->loads_volatile);
        if (!is_named)
            *expr = ir_rewrite_expr(*expr, replace_known, propagator);
    }
    if (stmt->kind == IR_CALL && stmt->value && stmt->value->kind == IR_FUNCTION_ADDRESS &&
        stmt->value->function->side == IR_SIDE_DEVICE && stmt->value->function->type == stmt->value->type->target) {
        stmt->function = stmt->value->function;
        stmt->value = NULL;
    }
}

static void propagate_in_block(Propagator *propagator, IrBlock block)
{
    bool *is_open = ARENA_MAKE(ir_arena(propagator->module), bool, true);
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        rewrite_operands(propagator, stmt);
        if (stmt->kind == IR_LOOP)
            ir_visit_stmts(stmt->body, forget_in_advance, propagator);
        ir_each_block (nested, stmt)
            propagate_in_block(propagator, *nested);
        Fact *fact = forget(propagator, stmt);
        if (fact && stmt->kind == IR_ASSIGN && !stmt->loads_volatile && is_free(propagator, stmt->value)) {
            fact->value = stmt->value;
            fact->is_block_open = is_open;
        }
    }
    *is_open = false;
}

void propagate_values(IrModule *module, IrFunction *function)
{
    propagate_in_block(&(Propagator){module, .usage = usage_in(module, function->body)}, function->body);
}
