/* Threads that leave a loop at different turns keep different values of its counter, though all that are still in it
 * have the same. With a second variable for the loop's own use, that one stays scalar, and so do the addresses made of
 * it.
 *
 *     j = 0; while (a[i + j]) j++; use(j);      ->      k = 0; j = k; while (a[i + k]) { k++; j = k; } use(j);
 */
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"
#include "ir/build.h"

static int last_assignment(IrBlock block, const IrVariable *variable)
{
    int last = block.count - 1;
    while (last >= 0 && !stmt_assigns(block.items[last], variable))
        last--;
    return last;
}

/* Whether statement `at` of the loop is the only one to change its variable, and adds the same in all lanes. */
static bool is_update(Analysis *analysis, IrStmt *loop, int at)
{
    IrStmt *stmt = loop->body.items[at];
    if (stmt->kind != IR_ASSIGN || !analysis_is_register(analysis, stmt->place) || ir_is_floating(stmt->place->type))
        return false;
    const IrVariable *counter = stmt->place->variable;
    IrExpr *sum = stmt->value;
    return (sum->kind == IR_BINARY || sum->kind == IR_OFFSET) && is_variable(sum->left, counter) &&
           shape_is_uniform(analysis_shape(analysis, sum->right)) && last_assignment(loop->body, counter) == at &&
           last_assignment(block_slice(loop->body, 0, at), counter) < 0;
}

/* Makes statement `at` assign the new variable, and copies that to the old one. */
static void assign_both(IrModule *module, IrBlock *block, int at, Renaming renaming)
{
    IrBlock old = *block;
    IrStmt *stmt = old.items[at];
    stmt->place = ir_variable(module, renaming.new);
    *block = (IrBlock){0};
    ir_append_all(module, block, block_slice(old, 0, at + 1));
    ir_append(module, block,
              ir_assign(module, stmt->position, ir_variable(module, renaming.old), ir_variable(module, renaming.new)));
    ir_append_all(module, block, block_slice(old, at + 1, old.count));
}

/* Gives the number of statements that it adds to `block`, ahead of the loop. */
static int split_in_loop(Analysis *analysis, IrBlock *block, int position)
{
    IrStmt *loop = block->items[position];
    int added = 0;
    for (int at = loop->body.count - 1; at >= 0; at--) {
        if (!is_update(analysis, loop, at))
            continue;
        IrVariable *counter = loop->body.items[at]->place->variable;
        int start = last_assignment(block_slice(*block, 0, position + added), counter);
        if (start < 0 || block->items[start]->kind != IR_ASSIGN ||
            !liveness_after(analysis->code->liveness, loop, counter) ||
            !shape_is_exact(analysis_shape(analysis, block->items[start]->value)))
            continue;
        Renaming renaming = {counter,
                             ir_local_create(analysis->module, analysis->code->function, counter->name, counter->type)};
        ir_visit_exprs(loop->body, rename_node, &renaming);
        assign_both(analysis->module, &loop->body, at, renaming);
        assign_both(analysis->module, block, start, renaming);
        added++;
    }
    return added;
}

bool split_counters(Analysis *analysis, IrBlock *block)
{
    bool has_split = false;
    for (int i = 0; i < block->count; i++) {
        IrStmt *stmt = block->items[i];
        if (map_get(&analysis->code->by_lane, stmt))
            continue;
        int added =
            stmt->kind == IR_LOOP && analysis_has(analysis, stmt, FACT_MASKED) ? split_in_loop(analysis, block, i) : 0;
        has_split |= added > 0;
        i += added;
        if (!added) /* or else the analysis no longer fits what is in it */
            ir_each_block (nested, stmt)
                has_split |= split_counters(analysis, nested);
    }
    return has_split;
}
