/* A loop in which each thread reads along its own row, and sums or compares as it goes, cannot run its turns as
 * vectors. But four turns can share one load for each lane (see chunks.c), which is several times cheaper than four
 * gathers. They can share a store too, if the loop reads only rows and none starts within four words of the stored one.
 *
 *     for (; k < n; k++)          ->      for (p = &a[row + k]; k < n && n - k >= 4; p += 4) {
 *         sum += a[row + k];                  t0 = p[0]; ... t3 = p[3];
 *                                             sum += t0; k++; ... sum += t3; k++;
 *                                         }
 *                                         and then the loop as it was
 */
#include "codegen/counted.h"
#include "codegen/gangs/accesses.h"
#include "codegen/gangs/gang.h"
#include "codegen/gangs/tuning.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { MAX_BODY_SIZE = 150, MAX_ROWS = 4 };

typedef struct {
    IrExpr *place;
    IrExpr *first; /* the same, without the loop's temporaries */
} Walk;

typedef struct {
    Analysis *analysis;
    IrModule *module;
    IrStmt *loop;
    CountedLoop counted;
    IrBlock before; /* the statements of the turn so far */
    VECTOR(Walk) reads;
    Walk store;         /* or none */
    IrExprList rereads; /* of what the turn has just stored */
    bool reads_elsewhere;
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

/* Has no place unless `place` is a word, or less, that moves along a row. */
static Walk walk_of(const Grouper *grouper, IrExpr *place)
{
    if (!is_scattered(grouper->analysis, place) || place->type->size > WORD)
        return (Walk){0};
    IrExpr *first = without_locals(grouper->module, place, grouper->before);
    IrExpr *indexed = first && first->kind == IR_DEREFERENCE ? first->left : first;
    bool walks = indexed && indexed->kind == (indexed == first ? IR_ELEMENT : IR_OFFSET) &&
                 is_invariant(grouper, indexed->left) && goes_up_by_one(grouper, indexed->right);
    return walks ? (Walk){place, first} : (Walk){0};
}

static bool is_memory(IrExpr *expr, void *analysis)
{
    return is_in_memory(expr, analysis) && expr_reads_memory(expr);
}

static void note_read(IrExpr *expr, void *context)
{
    Grouper *grouper = context;
    Arena *arena = ir_arena(grouper->module);
    Walk read = walk_of(grouper, expr);
    if (read.place && grouper->store.place && ir_expr_equal(read.first, grouper->store.first))
        vector_push(arena, &grouper->rereads, expr);
    else if (read.place && !grouper->store.place && grouper->reads.count < MAX_ROWS)
        vector_push(arena, &grouper->reads, read);
    else
        grouper->reads_elsewhere |= is_memory(expr, grouper->analysis);
}

static bool is_address(IrExpr *expr, void *context)
{
    (void)context;
    return expr->kind == IR_ADDRESS;
}

static bool has_effect(IrStmt *stmt, void *analysis)
{
    return stmt->kind == IR_CALL || stmt->kind == IR_LOOP || stmt->kind == IR_LABEL || stmt_is_volatile(stmt) ||
           (stmt->place && !analysis_is_register(analysis, stmt->place));
}

static bool match_stmt(Grouper *grouper, IrStmt *stmt)
{
    Analysis *analysis = grouper->analysis;
    if (stmt->value && ir_find_expr(stmt->value, is_address, NULL))
        grouper->reads_elsewhere = true;
    else if (stmt->value)
        ir_visit_expr(stmt->value, note_read, grouper);
    ir_each_block (nested, stmt)
        grouper->reads_elsewhere |= block_find_expr(*nested, is_memory, analysis) != NULL;
    if (!ir_find_stmt(stmt, has_effect, analysis))
        return !stmt_jumps_out(grouper->module, stmt);
    if (stmt->kind != IR_ASSIGN || stmt_is_volatile(stmt) || grouper->store.place)
        return false;
    grouper->store = walk_of(grouper, stmt->place);
    return grouper->store.place && !expr_reads_memory(ir_address(grouper->module, grouper->store.first));
}

/* Finds the accesses that every turn makes. */
static bool match(Grouper *grouper)
{
    Analysis *analysis = grouper->analysis;
    CountedLoop *counted = &grouper->counted;
    if (!counted_loop_match(grouper->module, grouper->loop, counted) ||
        analysis_has(analysis, grouper->loop, FACT_MASKED) || counted->trailing.count || !counted->step ||
        counted->step->kind != IR_INTEGER || counted->step->integer != 1 || counted->test->op != IR_LESS ||
        counted->counter->type->size < WORD || !is_invariant(grouper, counted->test->right) ||
        block_size(counted->body) > MAX_BODY_SIZE)
        return false;
    grouper->reads_elsewhere = expr_reads_memory(counted->test);
    for (int i = 0; i < counted->body.count; i++) {
        grouper->before = block_slice(counted->body, 0, i);
        if (!match_stmt(grouper, counted->body.items[i]))
            return false;
    }
    return grouper->store.place ? !grouper->reads_elsewhere : grouper->reads.count > 0;
}

/* The new code */

static IrExpr *pinned(const Grouper *grouper, IrBlock *block, IrExpr *value)
{
    IrVariable *variable = ir_local_create(grouper->module, grouper->analysis->code->function, NULL, value->type);
    IrExpr *place = ir_variable(grouper->module, variable);
    ir_append(grouper->module, block, ir_assign(grouper->module, grouper->loop->position, place, value));
    return ir_expr_copy(grouper->module, place);
}

static IrExpr *word_of(IrModule *module, const IrExpr *row, const IrExpr *done, int turn)
{
    IrExpr *index = ir_binary(module, IR_ADD, ir_expr_copy(module, done), ir_integer(module, done->type, turn));
    return ir_dereference(module, ir_offset(module, ir_expr_copy(module, row), index));
}

static IrExpr *has_few_turns_left(IrModule *module, const IrExpr *test)
{
    IrType *count = ir_type_integer(module, test->left->type->size, false);
    IrExpr *left = ir_binary(module, IR_SUBTRACT, ir_expr_copy(module, test->right), ir_expr_copy(module, test->left));
    return ir_binary(module, IR_OR, ir_unary(module, IR_NOT, ir_expr_copy(module, test)),
                     ir_binary(module, IR_LESS, ir_convert(module, count, left), ir_integer(module, count, MAX_CHUNK)));
}

/* For the whole gang, so that the counter stays uniform. */
static IrExpr *any_row_is_close(const Grouper *grouper, IrBlock *block, IrExpr *const *rows, const IrExpr *stored)
{
    enum { REACH = MAX_CHUNK * WORD };
    IrModule *module = grouper->module;
    IrExpr *is_close = ir_bool(module, false);
    for (int row = 0; row < grouper->reads.count; row++) {
        IrExpr *lag = lag_behind(module, stored, rows[row]);
        is_close =
            ir_binary(module, IR_OR, is_close, ir_binary(module, IR_LESS, lag, ir_integer(module, lag->type, REACH)));
    }
    IrExpr *lanes = pinned(grouper, block, ir_zero(module, ir_type(module, IR_U32)));
    IrStmt *ballot = vector_last(*block);
    *ballot = (IrStmt){
        .kind = IR_CALL, .position = ballot->position, .place = ballot->place, .builtin = IR_BUILTIN_ACTIVE_BALLOT};
    vector_push(ir_arena(module), &ballot->arguments, is_close);
    return ir_convert(module, ir_type(module, IR_BOOL), lanes);
}

typedef VECTOR(Walk) Replacements; /* `first` keeps what stood at `place` */

static void replace(IrModule *module, Replacements *made, IrExpr *place, const IrExpr *variable)
{
    vector_push(ir_arena(module), made, (Walk){place, arena_copy(ir_arena(module), place, sizeof *place)});
    *place = *variable;
}

/* A copy of the turn, with variables for its words. */
static void append_turn(const Grouper *grouper, IrBlock *block, IrExpr *const *words, const IrExpr *stored)
{
    IrModule *module = grouper->module;
    Replacements made = {0};
    vector_each (read, grouper->reads)
        replace(module, &made, read->place, *words++);
    if (stored) {
        replace(module, &made, grouper->store.place, stored);
        vector_each (reread, grouper->rereads)
            replace(module, &made, *reread, stored);
    }
    IrBlock turn_with_update = grouper->counted.body;
    turn_with_update.count++;
    ir_append_all(module, block, ir_clone_block(&(IrCloner){.module = module}, turn_with_update));
    vector_each (replacement, made)
        *replacement->place = *replacement->first;
}

static IrStmt *grouped_loop(const Grouper *grouper)
{
    IrModule *module = grouper->module;
    IrPosition position = grouper->loop->position;
    const IrExpr *test = grouper->counted.test;
    IrStmt *entry = ir_if(module, position, ir_expr_copy(module, test)), *loop = ir_stmt(module, IR_LOOP, position);
    IrExpr *done = pinned(grouper, &entry->body, ir_zero(module, ir_type(module, IR_I64)));
    IrExpr *rows[MAX_ROWS], *stored_row = NULL, *is_done = has_few_turns_left(module, test);
    for (int row = 0; row < grouper->reads.count; row++)
        rows[row] = pinned(grouper, &entry->body, ir_address(module, grouper->reads.items[row].first));
    if (grouper->store.place) {
        stored_row = pinned(grouper, &entry->body, ir_address(module, grouper->store.first));
        is_done = ir_binary(module, IR_OR, is_done, any_row_is_close(grouper, &entry->body, rows, stored_row));
    }
    append_conditional_leave(module, &loop->body, position, is_done, loop);

    IrExpr *words[MAX_CHUNK][MAX_ROWS], *stored[MAX_CHUNK] = {0};
    for (int row = 0; row < grouper->reads.count; row++)
        for (int turn = 0; turn < MAX_CHUNK; turn++)
            words[turn][row] = pinned(grouper, &loop->body, word_of(module, rows[row], done, turn));
    for (int turn = 0; turn < MAX_CHUNK; turn++) {
        if (stored_row)
            stored[turn] = pinned(grouper, &loop->body, ir_zero(module, grouper->store.place->type));
        append_turn(grouper, &loop->body, words[turn], stored[turn]);
    }
    for (int turn = 0; stored_row && turn < MAX_CHUNK; turn++)
        ir_append(module, &loop->body,
                  ir_assign(module, position, word_of(module, stored_row, done, turn), stored[turn]));
    IrExpr *next = ir_binary(module, IR_ADD, ir_expr_copy(module, done), ir_integer(module, done->type, MAX_CHUNK));
    ir_append(module, &loop->body, ir_assign(module, position, done, next));
    ir_append(module, &entry->body, loop);
    return entry;
}

void group_turns(Analysis *analysis, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (stmt, old) {
        Grouper grouper = {analysis, analysis->module, .loop = *stmt};
        if (!map_get(&analysis->code->by_lane, *stmt)) {
            if ((*stmt)->kind == IR_LOOP && match(&grouper))
                ir_append(analysis->module, block, grouped_loop(&grouper));
            else
                ir_each_block (nested, *stmt)
                    group_turns(analysis, nested);
        }
        ir_append(analysis->module, block, *stmt);
    }
}
