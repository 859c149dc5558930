/* One walk finds the definitions, without regard to the order of statements. */
#include "codegen/definitions.h"

#include "codegen/query.h"
#include "ir/build.h"

static void note_write(Definitions *definitions, IrVariable *variable, IrStmt *definition)
{
    bool is_first = !map_get(&definitions->written, variable);
    map_put(definitions->arena, &definitions->written, variable, variable);
    map_put(definitions->arena, &definitions->sole, variable, is_first ? definition : NULL);
}

static void note_stmt(IrStmt *stmt, void *definitions)
{
    IrVariable *variable = stmt->place && stmt->kind != IR_DECLARE ? ir_place_variable(stmt->place) : NULL;
    if (variable)
        note_write(definitions, variable,
                   stmt->kind == IR_ASSIGN && stmt->place->kind == IR_VARIABLE && variable->storage == IR_LOCAL ? stmt
                                                                                                                : NULL);
}

static void note_address(IrExpr *expr, void *definitions)
{
    if (expr->kind == IR_ADDRESS && ir_place_variable(expr->left))
        note_write(definitions, ir_place_variable(expr->left), NULL);
}

Definitions definitions_in(IrModule *module, IrBlock block)
{
    Definitions definitions = {.arena = ir_arena(module)};
    ir_visit_stmts(block, note_stmt, &definitions);
    ir_visit_exprs(block, note_address, &definitions);
    return definitions;
}

static IrExpr *expand(IrModule *module, const Definitions *definitions, IrExpr *expr, int *budget)
{
    if (--*budget < 0)
        return NULL;
    if (ir_is_place(expr)) {
        const IrStmt *definition = expr->kind == IR_VARIABLE ? map_get(&definitions->sole, expr->variable) : NULL;
        if (definition)
            return expand(module, definitions, definition->value, budget);
        const IrVariable *variable = ir_place_variable(expr);
        bool is_fixed = variable && variable->storage == IR_PARAMETER && !expr_reads_memory(expr) &&
                        !map_get(&definitions->written, variable);
        return is_fixed ? ir_expr_copy(module, expr) : NULL;
    }
    if (expr->kind == IR_ADDRESS)
        return NULL;
    IrExpr *copy = ir_expr_copy(module, expr);
    ir_each_operand (operand, copy)
        if (!(*operand = expand(module, definitions, *operand, budget)))
            return NULL;
    return ir_fold(module, copy);
}

IrExpr *expand_from_launch(IrModule *module, const Definitions *definitions, IrExpr *expr)
{
    int budget = 100;
    return expand(module, definitions, expr, &budget);
}
