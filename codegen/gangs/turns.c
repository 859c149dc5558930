/* A loop in which each thread reads along its own row, and sums or compares as it goes, cannot run its turns as
 * vectors. But four turns can share one load for each lane (see chunks.c), which is several times cheaper than four
 * gathers.
 *
 *     for (; k < n; k++)          ->      for (p = &a[row + k]; k < n && n - k >= 4; p += 4) {
 *         sum += a[row + k];                  t0 = p[0]; ... t3 = p[3];
 *                                             sum += t0; k++; ... sum += t3; k++;
 *                                         }
 *                                         and then the loop as it was
 */
#include "codegen/counted.h"
#include "codegen/gangs/choices.h"
#include "codegen/gangs/gang.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { MAX_BODY_SIZE = 150, MAX_ROWS = 4 };

typedef struct {
    IrExpr *place;
    IrExpr *first; /* the same, without the loop's temporaries */
} RowRead;

typedef struct {
    Analysis *analysis;
    IrModule *module;
    IrStmt *loop;
    CountedLoop counted;
    IrBlock before; /* the statements of the turn so far */
    VECTOR(RowRead) reads;
} Grouper;

static bool is_invariant(const Grouper *grouper, IrExpr *expr)
{
    return !block_changes(grouper->loop->body, expr);
}

static bool goes_up_by_one(const Grouper *grouper, IrExpr *index)
{
    index = index->kind == IR_CONVERT && ir_is_integer(index->left->type) && index->type->size >= WORD ? index->left
                                                                                                       : index;
    if (index->type->size < WORD)
        return false;
    if (is_operation(index, IR_ADD) && is_invariant(grouper, index->left))
        return goes_up_by_one(grouper, index->right);
    if (is_operation(index, IR_ADD) || is_operation(index, IR_SUBTRACT))
        return is_invariant(grouper, index->right) && goes_up_by_one(grouper, index->left);
    return is_variable(index, grouper->counted.counter);
}

static void note_read(IrExpr *expr, void *context)
{
    Grouper *grouper = context;
    if (!is_scattered(grouper->analysis, expr) || expr->type->size != WORD || grouper->reads.count == MAX_ROWS)
        return;
    IrExpr *first = without_locals(grouper->module, expr, grouper->before);
    IrExpr *indexed = first && first->kind == IR_DEREFERENCE ? first->left : first;
    if (indexed && indexed->kind == (indexed == first ? IR_ELEMENT : IR_OFFSET) &&
        is_invariant(grouper, indexed->left) && goes_up_by_one(grouper, indexed->right))
        vector_push(ir_arena(grouper->module), &grouper->reads, (RowRead){expr, first});
}

static bool is_address(IrExpr *expr, void *context)
{
    (void)context;
    return expr->kind == IR_ADDRESS;
}

static bool has_effect(IrStmt *stmt, void *analysis)
{
    return stmt->kind == IR_CALL || stmt->kind == IR_LOOP || stmt->kind == IR_LABEL || stmt->loads_volatile ||
           (stmt->place && !analysis_is_register(analysis, stmt->place));
}

/* Finds the reads that every turn makes. */
static bool match(Grouper *grouper)
{
    Analysis *analysis = grouper->analysis;
    CountedLoop *counted = &grouper->counted;
    if (!counted_loop_match(grouper->module, grouper->loop, counted) ||
        analysis_has(analysis, grouper->loop, FACT_MASKED) || counted->trailing.count || !counted->step ||
        counted->step->kind != IR_INTEGER || counted->step->integer != 1 || counted->test->op != IR_LESS ||
        counted->counter->type->size < WORD || !is_invariant(grouper, counted->test->right) ||
        block_size(counted->body) > MAX_BODY_SIZE || ir_find_in_block(grouper->loop->body, has_effect, analysis))
        return false;
    for (int i = 0; i < counted->body.count; i++) {
        IrStmt *stmt = counted->body.items[i];
        if (stmt_jumps_out(stmt))
            return false;
        grouper->before = block_slice(counted->body, 0, i);
        if (stmt->value && !ir_find_expr(stmt->value, is_address, NULL))
            ir_visit_expr(stmt->value, note_read, grouper);
    }
    return grouper->reads.count > 0;
}

static IrStmt *grouped_loop(const Grouper *grouper, IrFunction *function)
{
    IrModule *module = grouper->module;
    IrPosition position = grouper->loop->position;
    const IrExpr *test = grouper->counted.test;
    IrType *count = ir_type_integer(module, test->left->type->size, false);
    IrExpr *left =
        ir_convert(module, count,
                   ir_binary(module, IR_SUBTRACT, ir_expr_copy(module, test->right), ir_expr_copy(module, test->left)));
    IrExpr *is_done = ir_binary(module, IR_OR, ir_unary(module, IR_NOT, ir_expr_copy(module, test)),
                                ir_binary(module, IR_LESS, left, ir_integer(module, count, MAX_CHUNK)));
    IrStmt *entry = ir_if(module, position, ir_expr_copy(module, test)), *loop = ir_stmt(module, IR_LOOP, position);
    IrType *wide = ir_type(module, IR_I64);
    IrVariable *done = ir_local_create(module, function, "done", wide);
    ir_append(module, &entry->body, ir_assign(module, position, ir_variable(module, done), ir_zero(module, wide)));
    ir_append(module, &ir_append(module, &loop->body, ir_if(module, position, is_done))->body,
              ir_leave(module, position, loop));

    IrVariable *words[MAX_ROWS][MAX_CHUNK];
    IrExpr originals[MAX_ROWS];
    for (int row = 0; row < grouper->reads.count; row++) {
        const RowRead *read = &grouper->reads.items[row];
        originals[row] = *read->place;
        IrExpr *start = ir_address(module, read->first);
        IrVariable *pointer = ir_local_create(module, function, "row", start->type);
        ir_append(module, &entry->body, ir_assign(module, position, ir_variable(module, pointer), start));
        for (int turn = 0; turn < MAX_CHUNK; turn++) {
            IrExpr *index = ir_binary(module, IR_ADD, ir_variable(module, done), ir_integer(module, wide, turn));
            IrExpr *word = ir_dereference(module, ir_offset(module, ir_variable(module, pointer), index));
            words[row][turn] = ir_local_create(module, function, NULL, word->type);
            ir_append(module, &loop->body, ir_assign(module, position, ir_variable(module, words[row][turn]), word));
        }
    }
    IrBlock turn_with_update = grouper->counted.body;
    turn_with_update.count++;
    for (int turn = 0; turn < MAX_CHUNK; turn++) {
        for (int row = 0; row < grouper->reads.count; row++)
            *grouper->reads.items[row].place = *ir_variable(module, words[row][turn]);
        ir_append_all(module, &loop->body, ir_clone_block(&(IrCloner){.module = module}, turn_with_update));
    }
    for (int row = 0; row < grouper->reads.count; row++)
        *grouper->reads.items[row].place = originals[row];
    ir_append(module, &loop->body, ir_assign(module, position, ir_variable(module, done),
                                             ir_binary(module, IR_ADD, ir_variable(module, done), ir_integer(module, wide, MAX_CHUNK))));
    ir_append(module, &entry->body, loop);
    return entry;
}

void group_turns(Analysis *analysis, IrFunction *function, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (stmt, old) {
        Grouper grouper = {analysis, analysis->module, .loop = *stmt};
        if (!map_get(&analysis->code->by_lane, *stmt)) {
            if ((*stmt)->kind == IR_LOOP && match(&grouper))
                ir_append(analysis->module, block, grouped_loop(&grouper, function));
            else
                ir_each_block (nested, *stmt)
                    group_turns(analysis, function, nested);
        }
        ir_append(analysis->module, block, *stmt);
    }
}
