/* Recognises counted loops. */
#include "codegen/counted.h"

#include "codegen/query.h"
#include "ir/build.h"

static IrExpr *step_of(const IrStmt *update)
{
    IrExpr *sum = strip_conversions(update->value);
    if (!is_operation(sum, IR_ADD) || sum->type->size < update->value->type->size)
        return NULL;
    if (is_variable(strip_conversions(sum->left), update->place->variable))
        return sum->right;
    return is_variable(strip_conversions(sum->right), update->place->variable) ? sum->left : NULL;
}

static bool match_counter(IrBlock turn, CountedLoop *counted)
{
    IrExpr *counter = strip_conversions(counted->test->left);
    if (counter->kind != IR_VARIABLE || counter->variable->storage != IR_LOCAL || !ir_is_integer(counter->type))
        return false;
    int found = -1;
    for (int i = 0; i < turn.count; i++) {
        if (!stmt_assigns(turn.items[i], counter->variable))
            continue;
        if (found >= 0 || turn.items[i]->kind != IR_ASSIGN)
            return false;
        found = i;
    }
    if (found < 0)
        return false;
    counted->counter = counter->variable;
    counted->update = turn.items[found];
    counted->step = step_of(counted->update);
    counted->body = block_slice(turn, 0, found);
    counted->trailing = block_slice(turn, found + 1, turn.count);
    return true;
}

bool counted_loop_match(IrModule *module, IrStmt *loop, CountedLoop *counted)
{
    int first = 0;
    while (first < loop->body.count && loop->body.items[first]->kind == IR_DECLARE)
        first++;
    if (loop->kind != IR_LOOP || first == loop->body.count || conditional_leave_target(loop->body.items[first]) != loop)
        return false;
    counted->test = ir_unary(module, IR_NOT, ir_expr_copy(module, loop->body.items[first]->value));
    if (counted->test->kind != IR_BINARY || !ir_is_comparison(counted->test->op))
        return false;
    IrBlock turn = block_slice(loop->body, first + 1, loop->body.count);
    if (match_counter(turn, counted))
        return true;
    counted->test = mirrored(module, counted->test);
    return counted->test->kind == IR_BINARY && match_counter(turn, counted);
}

IrStmt *counted_loop_start(const CountedLoop *counted, IrBlock before)
{
    for (int i = before.count - 1; i >= 0 && !block_has(block_slice(before, i, i + 1), IR_LABEL); i--)
        if (stmt_assigns(before.items[i], counted->counter))
            return before.items[i]->kind == IR_ASSIGN ? before.items[i] : NULL;
    return NULL;
}
