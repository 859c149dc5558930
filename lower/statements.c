/* Statements. `break` and `continue` become `leave`, and every jump first destroys the objects that it leaves behind.
 * Code that cannot run is left out, which is how `if (__simt_on_device())` keeps each side to its own functions. */
#include "ir/walk.h"
#include "lower/builder.h"
#include "lower/walk.h"

/* Where a `break` or a `continue` goes. */
typedef struct {
    IrStmt *target;
    const Cleanup *cleanups;
    bool is_used;
} Exit;

typedef struct {
    IrStmt *stmt;
    const Cleanup *cleanups;
} Label;

/* What a `goto` destroys is known only once its label has been seen. */
typedef struct {
    const Label *label;
    IrStmt *destruction;
    Cleanup *cleanups;
} Goto;

struct Jumps {
    Exit *on_break, *on_continue;
    Map labels; /* the Name of a label, or the Stmt of a nested case -> Label */
    VECTOR(Goto) gotos;
};

static void lower_statement(Builder *builder, Stmt *stmt);

static void lower_within(Builder *builder, IrBlock *block, Stmt *stmt)
{
    IrBlock *outer = builder->block;
    builder->block = block;
    lower_statement(builder, stmt);
    builder->block = outer;
}

static IrExpr *full_value(Builder *builder, Expr *expr)
{
    FullExpression full = lower_begin_full_expression(builder);
    return lower_end_full_expression(builder, full, lower_value(builder, expr));
}

static void full_discard(Builder *builder, Expr *expr)
{
    FullExpression full = lower_begin_full_expression(builder);
    lower_discard(builder, expr);
    lower_end_full_expression(builder, full, NULL);
}

/* Labels and jumps */

static Label *label_for(Builder *builder, const void *key, const char *name)
{
    Label *label = map_get(&builder->jumps->labels, key);
    if (!label) {
        label = ARENA_MAKE(builder->arena, Label, .stmt = lower_statement_of(builder, IR_LABEL));
        label->stmt->label = name;
        map_put(builder->arena, &builder->jumps->labels, key, label);
    }
    return label;
}

static void place_label(Builder *builder, Label *label)
{
    label->cleanups = builder->cleanups;
    label->stmt->position.location = builder->location;
    lower_append(builder, label->stmt);
}

static void lower_goto(Builder *builder, const Label *label)
{
    IrStmt *destruction = lower_statement_of(builder, IR_SCOPE);
    if (builder->cleanups)
        lower_append(builder, destruction);
    vector_push(builder->arena, &builder->jumps->gotos, (Goto){label, destruction, builder->cleanups});
    lower_emit(builder, IR_GOTO)->target = label->stmt;
}

static void finish_goto(Builder builder, const Goto *jump)
{
    const Cleanup *common = jump->cleanups;
    while (common && common != jump->label->cleanups)
        common = common->outer;
    builder.block = &jump->destruction->body;
    builder.cleanups = jump->cleanups;
    builder.location = jump->destruction->position.location;
    if (common == jump->label->cleanups)
        lower_run_cleanups(&builder, common);
    else
        lower_refuse(&builder, "this jump crosses the initialisation of an object that has a destructor");
}

static void take_exit(Builder *builder, Exit *exit)
{
    if (!exit)
        lower_abandon(builder->unit);
    exit->is_used = true;
    lower_run_cleanups(builder, exit->cleanups);
    lower_leave(builder, exit->target);
}

/* A statement can be entered by a label, or by a case whose switch lies outside it. */
static bool count_entries(Stmt *stmt, void *context)
{
    int *cases = context;
    *cases +=
        stmt->kind == STMT_SWITCH ? -stmt->statements.count : stmt->kind == STMT_CASE || stmt->kind == STMT_DEFAULT;
    return stmt->kind == STMT_LABEL || *cases > 0;
}

static bool has_entry(Stmt *stmt)
{
    int cases = 0;
    return lower_search_stmt(&(Search){.stmt = count_entries, .context = &cases}, stmt);
}

/* Blocks */

static void lower_sequence(Builder *builder, StmtList statements, int first, int end)
{
    for (int i = first, entry = -1; i < end; i++) {
        if (i > entry && i > first && !ir_falls_through(*builder->block)) {
            for (entry = i; entry < end && !has_entry(statements.items[entry]);)
                entry++;
            if (entry == end) {
                lower_declare_skipped(builder, statements, i, end);
                return;
            }
        }
        lower_statement(builder, statements.items[i]);
    }
}

static void close_scope(Builder *builder, Cleanup *outer)
{
    if (ir_falls_through(*builder->block))
        lower_run_cleanups(builder, outer);
    builder->cleanups = outer;
}

static void lower_block(Builder *builder, const Stmt *block)
{
    Cleanup *outer = builder->cleanups;
    lower_sequence(builder, block->statements, 0, block->statements.count);
    close_scope(builder, outer);
}

static void lower_branch(Builder *builder, const Stmt *stmt)
{
    IrExpr *condition = full_value(builder, stmt->expr);
    /* What is dead in the device pass may launch a kernel in the host's. */
    bool needs_both =
        builder->unit->purpose == PURPOSE_DISCOVERY && !source_is_bundled(builder->unit->compilation, stmt->location);
    if (condition->kind == IR_INTEGER && !needs_both && !has_entry(condition->integer ? stmt->otherwise : stmt->body)) {
        lower_statement(builder, condition->integer ? stmt->body : stmt->otherwise);
        return;
    }
    IrStmt *branch = lower_if(builder, condition);
    lower_within(builder, &branch->body, stmt->body);
    lower_within(builder, &branch->otherwise, stmt->otherwise);
}

/* Appends a SCOPE, or only its statements if nothing leaves it. */
static void append_scope(Builder *builder, const Exit *exit)
{
    if (exit->is_used)
        lower_append(builder, exit->target);
    else
        ir_append_all(builder->module, builder->block, exit->target->body);
}

/* Loops */

/* Returns false if the test never holds. */
static bool lower_test(Builder *builder, const Stmt *stmt, IrStmt *loop)
{
    IrExpr *condition = stmt->expr ? full_value(builder, stmt->expr) : ir_bool(builder->module, true);
    if (condition->kind == IR_INTEGER && (condition->integer || stmt->tests_last))
        return condition->integer;
    IrStmt *test = lower_if(builder, ir_unary(builder->module, IR_NOT, condition));
    ir_append(builder->module, &test->body, ir_leave(builder->module, test->position, loop));
    return true;
}

static void lower_loop(Builder *builder, const Stmt *stmt)
{
    struct Jumps *jumps = builder->jumps;
    Exit *outer_break = jumps->on_break, *outer_continue = jumps->on_continue;
    IrStmt *loop = lower_statement_of(builder, IR_LOOP);
    Exit end = {loop, builder->cleanups, false},
         next = {lower_statement_of(builder, IR_SCOPE), builder->cleanups, false};
    IrBlock *outer = builder->block;
    builder->block = &loop->body;
    if (!stmt->tests_last)
        lower_test(builder, stmt, loop);

    jumps->on_break = &end;
    jumps->on_continue = &next;
    lower_within(builder, &next.target->body, stmt->body);
    jumps->on_break = outer_break;
    jumps->on_continue = outer_continue;
    append_scope(builder, &next);

    if (stmt->step)
        full_discard(builder, stmt->step);
    bool repeats = !stmt->tests_last || lower_test(builder, stmt, loop);
    builder->block = outer;
    loop->kind = repeats ? IR_LOOP : IR_SCOPE;
    loop->unroll = repeats ? stmt->unroll : 0;
    end.is_used |= repeats;
    append_scope(builder, &end);
}

/* Switches */

static bool is_case(const Stmt *stmt)
{
    return stmt->kind == STMT_CASE || stmt->kind == STMT_DEFAULT;
}

static void open_case(Builder *builder, IrStmt *selection, const Stmt *label)
{
    vector_push(builder->arena, &selection->cases,
                (IrCase){.is_default = label->kind == STMT_DEFAULT, .low = label->low, .high = label->high});
    builder->block = &vector_last(selection->cases).body;
}

static int next_case(StmtList statements, int index)
{
    while (index < statements.count && !is_case(statements.items[index]))
        index++;
    return index;
}

/* Whether the cases divide the body, with nothing that can run before the first. */
static bool is_regular(const Stmt *stmt)
{
    int count = 0;
    vector_each (inner, stmt->body->statements) {
        count += is_case(*inner);
        if (!count && has_entry(*inner))
            return false;
    }
    return count == stmt->statements.count;
}

static void lower_regular_cases(Builder *builder, IrStmt *selection, StmtList statements)
{
    Cleanup *outer = builder->cleanups;
    int label = next_case(statements, 0);
    lower_declare_skipped(builder, statements, 0, label);
    while (label < statements.count) {
        int end = next_case(statements, label + 1);
        open_case(builder, selection, statements.items[label]);
        if (builder->cleanups != outer)
            lower_refuse(builder,
                         "a case of this switch crosses the initialisation of an object that has a destructor");
        lower_sequence(builder, statements, label + 1, end);
        label = end;
    }
    close_scope(builder, outer);
}

/* As in Duff's device:    scope { switch (x) { case 1: goto one; } leave; ... one: ... } */
static void lower_nested_cases(Builder *builder, IrStmt *selection, const Stmt *stmt, Exit *end)
{
    vector_each (label, stmt->statements) {
        open_case(builder, selection, *label);
        lower_goto(builder, label_for(builder, *label, "choice"));
    }
    builder->block = &end->target->body;
    lower_append(builder, selection);
    take_exit(builder, end);
    lower_statement(builder, stmt->body);
}

static void lower_switch(Builder *builder, const Stmt *stmt)
{
    IrStmt *selection = lower_statement_of(builder, IR_SWITCH);
    selection->value = full_value(builder, stmt->expr);
    bool regular = is_regular(stmt);
    Exit end = {regular ? selection : lower_statement_of(builder, IR_SCOPE), builder->cleanups, false};
    Exit *outer_break = builder->jumps->on_break;
    IrBlock *outer = builder->block;
    builder->jumps->on_break = &end;
    if (regular)
        lower_regular_cases(builder, selection, stmt->body->statements);
    else
        lower_nested_cases(builder, selection, stmt, &end);
    builder->jumps->on_break = outer_break;
    builder->block = outer;
    lower_append(builder, end.target);
}

/* Returns and constructors */

static void lower_return(Builder *builder, const Stmt *stmt)
{
    const Type *type = builder->routine ? builder->routine->function->type->target : NULL;
    if (!type)
        lower_abandon(builder->unit);
    FullExpression full = lower_begin_full_expression(builder);
    IrExpr *value = NULL;
    if (!stmt->expr || builder->named_result)
        value = NULL;
    else if (type->kind == TYPE_VOID)
        lower_discard(builder, stmt->expr);
    else if (builder->result)
        lower_into(builder, lower_whole(lower_copy(builder, builder->result)), stmt->expr);
    else
        value = lower_is_reference(type) ? lower_reference(builder, stmt->expr) : lower_value(builder, stmt->expr);
    int mark = lower_mark(builder);
    lower_run_cleanups(builder, NULL);
    builder->cleanups = full.cleanups;
    value = value ? lower_coerce(builder, builder->function->type->target, lower_preserve(builder, mark, value)) : NULL;
    lower_end_full_expression(builder, full, NULL);
    lower_emit(builder, IR_RETURN)->value = value;
}

static void lower_member_initialiser(Builder *builder, const Stmt *stmt)
{
    Expr *target = stmt->place;
    FullExpression full = lower_begin_full_expression(builder);
    if (target->kind == EXPR_MEMBER)
        lower_initialise(builder, lower_field(builder, lower_place(builder, target->left).ir, target->field),
                         target->field->type, stmt->expr);
    else
        lower_into(builder, lower_place(builder, target), stmt->expr);
    lower_end_full_expression(builder, full, NULL);
}

/* Any statement */

static void lower_statement(Builder *builder, Stmt *stmt)
{
    if (!stmt)
        return;
    Location outer = lower_descend(builder, stmt->location), outer_statement = builder->statement_location;
    builder->statement_location = builder->location;
    switch (stmt->kind) {
    case STMT_BLOCK: lower_block(builder, stmt); break;
    case STMT_EXPRESSION: full_discard(builder, stmt->expr); break;
    case STMT_DECLARE: lower_declare(builder, stmt->variable); break;
    case STMT_IF: lower_branch(builder, stmt); break;
    case STMT_LOOP: lower_loop(builder, stmt); break;
    case STMT_SWITCH: lower_switch(builder, stmt); break;
    case STMT_CASE:
    case STMT_DEFAULT: place_label(builder, label_for(builder, stmt, "choice")); break;
    case STMT_LABEL: place_label(builder, label_for(builder, stmt->label, stmt->label->text)); break;
    case STMT_GOTO: lower_goto(builder, label_for(builder, stmt->label, stmt->label->text)); break;
    case STMT_BREAK: take_exit(builder, builder->jumps->on_break); break;
    case STMT_CONTINUE: take_exit(builder, builder->jumps->on_continue); break;
    case STMT_RETURN: lower_return(builder, stmt); break;
    case STMT_INITIALISE: lower_member_initialiser(builder, stmt); break;
    case STMT_SET_VTABLE:
        lower_set_vtable(builder, lower_copy(builder, builder->self),
                         (Class *)builder->routine->function->entity.parent);
        break;
    }
    builder->statement_location = outer_statement;
    lower_ascend(builder, outer);
}

void lower_body(Builder *builder, Stmt *body)
{
    struct Jumps jumps = {0};
    builder->jumps = &jumps;
    lower_statement(builder, body);
    close_scope(builder, NULL);
    vector_each (jump, jumps.gotos)
        finish_goto(*builder, jump);
    builder->jumps = NULL;
}

void lower_block_expression(Builder *builder, Expr *expr, const Place *place)
{
    if (!builder->jumps) {
        lower_refuse(builder, "a statement expression is allowed only inside a function");
        return;
    }
    Cleanup *outer = builder->cleanups;
    lower_sequence(builder, expr->block->statements, 0, expr->block->statements.count);
    FullExpression full = lower_begin_full_expression(builder);
    if (expr->left && place)
        lower_into(builder, *place, expr->left);
    else if (expr->left)
        lower_discard(builder, expr->left);
    lower_end_full_expression(builder, full, NULL);
    close_scope(builder, outer);
}
