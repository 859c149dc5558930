/* Brings a thread's stores to neighbouring elements together, so that they and its loads can move as chunks. A store
 * may wait past a load with the next store's index, unless the array read starts just before the one written.
 *
 *     o[i] = a[i] * 2;              ->      if (o is not just after a) {
 *     o[i + 1] = a[i + 1] * 2;                  x = a[i] * 2; y = a[i + 1] * 2; o[i] = x; o[i + 1] = y;
 *                                           } else the two as they were, one thread at a time
 */
#include "codegen/gangs/accesses.h"
#include "codegen/gangs/choices.h"
#include "codegen/gangs/gang.h"
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"
#include "ir/build.h"

typedef struct {
    Analysis *analysis;
    IrModule *module;
    IrBlock rest;
    IrStmt *stores[LONGEST_RUN];
    int count, end; /* of the stores, and of the statements up to the last */
    IrExpr *is_safe;
} Sinker;

static bool is_plain_assignment(const Sinker *sinker, const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN && !stmt_is_volatile(stmt) && !map_get(&sinker->analysis->code->by_lane, stmt);
}

/* The p + i of p[i], for a p that is the same variable in all lanes; else NULL. */
static IrExpr *indexing(const Sinker *sinker, IrExpr *place)
{
    IrExpr *sum = place->kind == IR_DEREFERENCE ? place->left : NULL;
    return sum && sum->kind == IR_OFFSET && sum->left->kind == IR_VARIABLE &&
                   shape_is_uniform(analysis_shape(sinker->analysis, sum->left))
               ? sum
               : NULL;
}

/* Whether the earlier stores may wait past all loads in `expr`, given `*is_safe`. */
static bool passes_loads(const Sinker *sinker, IrExpr *expr, IrExpr *next, IrBlock span, IrExpr **is_safe)
{
    IrModule *module = sinker->module;
    if (!expr_reads_memory(expr))
        return true;
    if (!ir_is_place(expr)) {
        ir_each_operand (operand, expr)
            if (!passes_loads(sinker, *operand, next, span, is_safe))
                return false;
        return true;
    }
    if (lanes_is_kept_scalar(sinker->analysis->code, expr))
        return true;
    IrExpr *read = indexing(sinker, expr), *written = indexing(sinker, next);
    if (!read || !written || expr->type->size != next->type->size || !ir_expr_equal(read->right, written->right) ||
        block_changes(span, read))
        return false;
    IrExpr *lag = lag_behind(module, written->left, read->left);
    *is_safe = ir_binary(module, IR_AND, *is_safe,
                         ir_binary(module, IR_GREATER_EQUAL, lag, ir_integer(module, lag->type, LONGEST_RUN * WORD)));
    return true;
}

static bool take_next_store(Sinker *sinker)
{
    IrBlock rest = sinker->rest;
    int at = sinker->end;
    while (at < rest.count && is_plain_assignment(sinker, rest.items[at]) &&
           analysis_is_register(sinker->analysis, rest.items[at]->place))
        at++;
    if (at == rest.count || !is_plain_assignment(sinker, rest.items[at]))
        return false;
    IrExpr *first = sinker->stores[0]->place, *next = rest.items[at]->place, *is_safe = sinker->is_safe;
    IrBlock span = block_slice(rest, 0, at + 1);
    if (!place_follows(sinker->module, first, next, sinker->count) ||
        block_changes(span, ir_address(sinker->module, next)))
        return false;
    for (int i = sinker->end; i <= at; i++)
        if (!passes_loads(sinker, rest.items[i]->value, next, span, &is_safe))
            return false;
    sinker->stores[sinker->count++] = rest.items[at];
    sinker->end = at + 1;
    sinker->is_safe = is_safe;
    return true;
}

static void append_sunk(const Sinker *sinker, IrBlock *out)
{
    IrModule *module = sinker->module;
    IrBlock stores = {0},
            run = ir_clone_block(&(IrCloner){.module = module}, block_slice(sinker->rest, 0, sinker->end));
    vector_each (stmt, run) {
        bool is_store = !analysis_is_register(sinker->analysis, (*stmt)->place);
        if (is_store)
            (*stmt)->value =
                pin_value(module, sinker->analysis->code->function, out, (*stmt)->position, (*stmt)->value);
        ir_append(module, is_store ? &stores : out, *stmt);
    }
    ir_append_all(module, out, stores);
}

/* Appends what stands for the first few statements of `rest`, and gives their number. */
static int sink_run(Analysis *analysis, LaneCode *code, IrBlock rest, IrBlock *out)
{
    IrModule *module = analysis->module;
    IrStmt *first = rest.items[0];
    Sinker sinker = {analysis, module, rest, {first}, 1, 1, ir_bool(module, true)};
    if (!is_plain_assignment(&sinker, first) || !is_scattered(analysis, first->place) ||
        first->place->type->size > WORD || expr_reads_memory(ir_address(module, first->place)))
        return 0;
    while (sinker.count < LONGEST_RUN && take_next_store(&sinker))
        ;
    if (sinker.count == 1)
        return 0;
    if (ir_is_constant(sinker.is_safe)) {
        append_sunk(&sinker, out);
        return sinker.end;
    }
    IrStmt *choice = ir_append(module, out, ir_if(module, first->position, sinker.is_safe));
    append_sunk(&sinker, &choice->body);
    keep_as_rare_arm(code, module, choice, block_slice(rest, 0, sinker.end));
    return sinker.end;
}

void sink_stores(Analysis *analysis, LaneCode *code, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    for (int i = 0, taken; i < old.count; i += taken ? taken : 1) {
        taken = sink_run(analysis, code, block_slice(old, i, old.count), block);
        if (taken)
            continue;
        IrStmt *stmt = ir_append(analysis->module, block, old.items[i]);
        if (!map_get(&code->by_lane, stmt))
            ir_each_block (nested, stmt)
                sink_stores(analysis, code, nested);
    }
}
