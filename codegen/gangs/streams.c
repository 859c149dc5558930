/* A loop that jumps far in each turn reads a few cache lines here and a few there, which the CPU cannot foresee. The
 * next gangs will read what follows each of them, so this one asks for it. That is only done where a block has the
 * memory to itself: what many threads read is in the cache already, and asking would cost more than it gains.
 *
 *     for (k = 0; k < width; k++) sum += values[k * rows + row];
 */
#include "codegen/counted.h"
#include "codegen/gangs/choices.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { LONG_STEP = 64, DEEPEST = 8 };

typedef struct {
    Analysis *analysis;
    Map is_own;   /* the variables that no other block has the same value in */
    IrStmt *loop; /* the innermost */
    bool has_grown;
} Finder;

static bool tells_blocks_apart(const Finder *finder, IrExpr *expr)
{
    if (is_builtin(expr, IR_BUILTIN_BLOCK_X) || (expr->kind == IR_VARIABLE && map_get(&finder->is_own, expr->variable)))
        return true;
    if (is_operation(expr, IR_REMAINDER) || is_operation(expr, IR_DIVIDE))
        return false;
    ir_each_operand (operand, expr)
        if (tells_blocks_apart(finder, *operand))
            return true;
    return false;
}

static void note_assignment(IrStmt *stmt, void *context)
{
    Finder *finder = context;
    if (stmt->kind != IR_ASSIGN || stmt->place->kind != IR_VARIABLE ||
        map_get(&finder->is_own, stmt->place->variable) || !tells_blocks_apart(finder, stmt->value))
        return;
    map_put(ir_arena(finder->analysis->module), &finder->is_own, stmt->place->variable, stmt);
    finder->has_grown = true;
}

static bool jumps_far(const Finder *finder, IrExpr *expr, bool is_multiplied, int depth)
{
    IrBlock turn = finder->loop->body;
    for (int i = 0; expr->kind == IR_VARIABLE && depth < DEEPEST && i < turn.count; i++) {
        IrExpr *value = turn.items[i]->value;
        if (turn.items[i]->kind != IR_ASSIGN || !is_variable(turn.items[i]->place, expr->variable))
            continue;
        if (!ir_mentions(value, expr->variable))
            return jumps_far(finder, value, is_multiplied, depth + 1);
        const IrExpr *step = strip_conversions(value)->right;
        return is_multiplied || (step && (step->kind != IR_INTEGER || step->integer >= LONG_STEP));
    }
    ir_each_operand (operand, expr)
        if (jumps_far(finder, *operand, is_multiplied || is_operation(expr, IR_MULTIPLY), depth))
            return true;
    return false;
}

static void note_load(IrExpr *expr, void *context)
{
    Finder *finder = context;
    if (expr->kind == IR_DEREFERENCE && tells_blocks_apart(finder, expr) && jumps_far(finder, expr, false, 0))
        map_put(ir_arena(finder->analysis->module), &finder->analysis->streams, expr, expr);
}

static void note_loop(IrStmt *stmt, void *context)
{
    if (stmt->kind != IR_LOOP || block_has(stmt->body, IR_LOOP))
        return;
    Finder *finder = context;
    finder->loop = stmt;
    ir_visit_exprs(stmt->body, note_load, finder);
}

void find_streams(Analysis *analysis, bool spans_blocks)
{
    IrFunction *function = analysis->code->function;
    if (block_uses_builtin(function->body, IR_BUILTIN_BLOCK_Y) ||
        block_mentions(function->body, function->parameters.items[LANE_Y]))
        return;
    Finder finder = {analysis, .has_grown = true};
    if (spans_blocks)
        map_put(ir_arena(analysis->module), &finder.is_own, function->parameters.items[LANE_X], function);
    while (finder.has_grown) {
        finder.has_grown = false;
        ir_visit_stmts(function->body, note_assignment, &finder);
    }
    ir_visit_stmts(function->body, note_loop, &finder);
}
