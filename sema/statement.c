/* Statements ([stmt.stmt]). */
#include <stdlib.h>

#include "sema/analysis.h"

Stmt *statement_create(Sema *sema, StmtKind kind, Location location)
{
    return ARENA_MAKE(sema->arena, Stmt, .kind = kind, .location = location);
}

static void append(Sema *sema, Stmt *statement)
{
    Scope *scope = sema->context.scope;
    while (scope && !scope->block)
        scope = scope->parent;
    if (scope)
        vector_push(sema->arena, &scope->block->statements, statement);
    else
        report_error(sema, statement->location, "this is only allowed inside a function");
}

Stmt *statement_add(Sema *sema, StmtKind kind, Location location)
{
    Stmt *statement = statement_create(sema, kind, location);
    append(sema, statement);
    return statement;
}

void statement_open_block(Sema *sema, Location location)
{
    sema->context.scope = scope_create(sema, SCOPE_BLOCK, sema->context.scope, NULL);
    sema->context.scope->block = statement_create(sema, STMT_BLOCK, location);
}

void statement_open_body(Sema *sema, Location location)
{
    statement_open_block(sema, location);
    sema->context.scope->joined = 1;
}

void statement_open_braces(Sema *sema, Location location)
{
    bool is_body = sema->context.scope->joined == 1;
    statement_open_block(sema, location);
    sema->context.scope->joined = is_body ? 2 : 0;
}

Stmt *statement_close_block(Sema *sema)
{
    Stmt *block = sema->context.scope->block;
    sema->context.scope = sema->context.scope->parent;
    return block->statements.count == 1 && block->statements.items[0]->kind == STMT_BLOCK ? block->statements.items[0]
                                                                                          : block;
}

void statement_end_block(Sema *sema)
{
    Stmt *block = statement_close_block(sema);
    bool needs_scope = block->statements.count != 1 || block->statements.items[0]->kind == STMT_DECLARE;
    append(sema, needs_scope ? block : block->statements.items[0]);
}

void statement_expression(Sema *sema, Expr *expr)
{
    expr = expr_discarded(sema, expr);
    statement_add(sema, STMT_EXPRESSION, expr->location)->expr = expr;
}

Expr *statement_declared_condition(Sema *sema, const Declared *declared)
{
    return declared->variable ? expr_variable(sema, declared->variable, declared->location)
                              : report_expr(sema, declared->location, "expected a variable in the condition");
}

static Stmt *begin(Sema *sema, StmtKind kind, Expr *expr, Location location)
{
    Stmt *statement = statement_add(sema, kind, location);
    statement->expr = expr;
    statement_open_body(sema, location);
    sema->context.scope->breakable = kind == STMT_IF ? NULL : statement;
    return statement;
}

Stmt *statement_begin_if(Sema *sema, Expr *condition, bool is_constexpr, Location location)
{
    condition = expr_condition(sema, condition);
    return begin(sema, STMT_IF,
                 is_constexpr ? constant_require(sema, condition, NULL, "the condition of 'if constexpr'") : condition,
                 location);
}

/* A variable that the condition declares is made anew for each round. */
static Stmt *begin_declaring_loop(Sema *sema, Expr *condition, Location location)
{
    StmtList *header = &sema->context.scope->block->statements;
    Stmt *declaration = header->items[--header->count];
    Stmt *loop = begin(sema, STMT_LOOP, NULL, location);
    append(sema, declaration);
    Stmt *exit = statement_begin_if(sema, arithmetic_unary(sema, TOKEN_BANG, condition, location), false, location);
    statement_add(sema, STMT_BREAK, location);
    statement_end_body(sema, exit);
    return loop;
}

Stmt *statement_begin_loop(Sema *sema, Expr *condition, Expr *step, int unroll, Location location)
{
    StmtList header = sema->context.scope->block->statements;
    bool declares = condition && condition->kind == EXPR_VARIABLE && header.count &&
                    vector_last(header)->variable == condition->variable &&
                    vector_last(header)->location == condition->location;
    if (declares && step && condition->type->record && !condition->type->record->has_trivial_destructor)
        report_unsupported(sema, location, "a declaration in the condition of a 'for' with a step");
    Stmt *loop = declares ? begin_declaring_loop(sema, condition, location)
                          : begin(sema, STMT_LOOP, condition ? expr_condition(sema, condition) : NULL, location);
    loop->step = step ? expr_discarded(sema, step) : NULL;
    loop->unroll = unroll;
    return loop;
}

Stmt *statement_begin_switch(Sema *sema, Expr *condition, Location location)
{
    Expr *value = expr_promoted(sema, conversion_to_scalar(sema, condition, type_basic(sema, TYPE_INT)));
    if (value->type->enumeration)
        value = expr_promoted(sema, expr_arithmetic(sema, value, value->type->target));
    if (!type_is_integer(value->type) && !expr_is_unknown(value))
        value = report_expr(sema, value->location, "'switch' needs an integer or an enum, not '%s'",
                            sema_type_name(sema, value->type));
    return begin(sema, STMT_SWITCH, value, location);
}

typedef struct {
    const Stmt *label;
    int index;
} Case;

static int compare_cases(const void *left, const void *right)
{
    const Case *a = left, *b = right;
    if (a->label->kind != b->label->kind)
        return a->label->kind < b->label->kind ? -1 : 1;
    return a->label->low != b->label->low ? (a->label->low < b->label->low ? -1 : 1) : a->index - b->index;
}

/* Once sorted, cases that overlap at all include two neighbours that do. */
static void check_cases(Sema *sema, StmtList labels)
{
    Case *cases = ARENA_ARRAY(sema->arena, Case, labels.count);
    for (int i = 0; i < labels.count; i++)
        cases[i] = (Case){labels.items[i], i};
    qsort(cases, (size_t)labels.count, sizeof *cases, compare_cases);
    for (const Case *next = cases + 1; next < cases + labels.count; next++) {
        const Case *previous = next - 1;
        if (previous->label->kind != next->label->kind || previous->label->high < next->label->low)
            continue;
        bool is_later = next->index > previous->index;
        report_error(sema, (is_later ? next : previous)->label->location, "the switch already has this case");
        report_note(sema, (is_later ? previous : next)->label->location, "the earlier one is here");
    }
}

void statement_end_body(Sema *sema, Stmt *statement)
{
    if (statement->kind == STMT_SWITCH)
        check_cases(sema, statement->statements);
    *(statement->body ? &statement->otherwise : &statement->body) = statement_close_block(sema);
}

void statement_end_do(Sema *sema, Stmt *loop, Expr *condition)
{
    loop->expr = expr_condition(sema, condition);
    loop->tests_last = true;
}

/* A hint that makes no sense is ignored, as nvcc does. */
int statement_unroll_count(Sema *sema, Range count)
{
    if (range_is_empty(count))
        return UNROLL_FULLY;
    int failures = 0, *outer = context_mute(sema, &failures);
    Expr *value = constant_require(sema, sema_parse_expression(sema, count), type_basic(sema, TYPE_INT), "the count");
    context_unmute(sema, outer);
    return !expr_is_unknown(value) && value->integer > 0 ? (int)value->integer : UNROLL_UNSPECIFIED;
}

/* The innermost loop or switch of one of the two kinds, within this function. */
static Stmt *enclosing(const Sema *sema, StmtKind kind, StmtKind other)
{
    for (const Scope *scope = sema->context.scope; scope->kind == SCOPE_BLOCK; scope = scope->parent)
        if (scope->breakable && (scope->breakable->kind == kind || scope->breakable->kind == other))
            return scope->breakable;
    return NULL;
}

static Expr *case_value(Sema *sema, const Stmt *selection, Expr *written)
{
    Expr *value = constant_require(sema, written, NULL, "a case's value");
    return expr_is_unknown(selection->expr) ? selection->expr : expr_arithmetic(sema, value, selection->expr->type);
}

void statement_case(Sema *sema, Expr *low, Expr *high, Location location)
{
    Stmt *selection = enclosing(sema, STMT_SWITCH, STMT_SWITCH);
    if (!selection) {
        report_error(sema, location, "'%s' is not inside a switch", low ? "case" : "default");
        return;
    }
    Stmt *label = statement_add(sema, low ? STMT_CASE : STMT_DEFAULT, location);
    if (low) {
        low = case_value(sema, selection, low);
        high = high ? case_value(sema, selection, high) : low;
        if (expr_is_unknown(low) || expr_is_unknown(high))
            return;
        label->low = low->integer;
        label->high = high->integer;
    }
    vector_push(sema->arena, &selection->statements, label);
}

void statement_label(Sema *sema, int position)
{
    const Token *token = &sema->tokens[position];
    Map *labels = &sema->context.body->labels;
    if (map_get(labels, token->spelling))
        report_error(sema, token->location, "the label '%s' is already defined", token->spelling->text);
    Stmt *label = statement_add(sema, STMT_LABEL, token->location);
    label->label = token->spelling;
    map_put(sema->arena, labels, token->spelling, label);
}

void statement_goto(Sema *sema, int position)
{
    Stmt *jump = statement_add(sema, STMT_GOTO, sema_location(sema, position));
    jump->label = sema->tokens[position].spelling;
    vector_push(sema->arena, &sema->context.body->gotos, jump);
}

void statement_break_or_continue(Sema *sema, StmtKind kind, Location location)
{
    if (enclosing(sema, STMT_LOOP, kind == STMT_BREAK ? STMT_SWITCH : STMT_LOOP))
        statement_add(sema, kind, location);
    else
        report_error(sema, location,
                     kind == STMT_BREAK ? "'break' is not inside a loop or a switch"
                                        : "'continue' is not inside a loop");
}

/* A local that is returned is moved if it can be ([class.copy.elision]). */
static void return_value(Sema *sema, Stmt *statement, Type *result, Expr *value)
{
    Variable *local = value->kind == EXPR_VARIABLE ? value->variable : NULL;
    if (local && local->storage != STORAGE_STATIC && local->type->record && result->record &&
        class_distance(sema, local->type, result) <= 0) {
        int failures = 0, *outer = context_mute(sema, &failures);
        statement->expr = initialise_copy(sema, result, expr_moved(sema, value));
        context_unmute(sema, outer);
        if (local->storage == STORAGE_AUTOMATIC && local->type->record == result->record)
            statement->variable = local;
        if (!failures)
            return;
    }
    statement->expr = initialise_copy(sema, result, value);
}

static void deduce_result(Sema *sema, Function *function, Expr *value, Location location)
{
    Type *earlier = function->type->target;
    Type *result = !value || value->type->kind == TYPE_VOID
                       ? type_basic(sema, TYPE_VOID)
                       : deduce_placeholder(sema, sema->context.body->placeholder, value);
    if (type_has_placeholder(earlier))
        function->type = type_with_target(sema, function->type, result);
    else if (result->unqualified != earlier->unqualified && type_is_scalar(result) && type_is_scalar(earlier))
        report_error(sema, location, "this returns '%s', but an earlier 'return' made the result '%s'",
                     sema_type_name(sema, result), sema_type_name(sema, earlier));
}

void statement_return(Sema *sema, Expr *value, Location location)
{
    Function *function = sema->context.body->function;
    if (sema->context.body->placeholder)
        deduce_result(sema, function, value, location);
    Type *result = function->type->target;
    Stmt *statement = statement_add(sema, STMT_RETURN, location);
    /* Only the host's compiler takes this for an error, and it never sees device code. */
    if (!value && function->spaces == SPACE_DEVICE && type_is_scalar(result)) {
        report_warning(sema, location, "'%s' should return a value of type '%s'", function->entity.name->text,
                       sema_type_name(sema, result));
        value = initialise_value(sema, result, location);
    }
    if (result->kind != TYPE_VOID && value)
        return_value(sema, statement, result, value);
    else if (value && value->type->kind != TYPE_VOID && !expr_is_unknown(value))
        report_error(sema, value->location, "'%s' returns void, so 'return' cannot have a value",
                     function->entity.name->text);
    else if (result->kind != TYPE_VOID && !result->is_dependent)
        report_error(sema, location, "'%s' must return a value of type '%s'", function->entity.name->text,
                     sema_type_name(sema, result));
    else
        statement->expr = value;
}

void statement_begin_try(Sema *sema, Location location)
{
    statement_open_block(sema, location);
    if (context_in_device_code(sema))
        report_unsupported(sema, location, "'try' in device code");
    const Symbol *guard = lookup_library(sema, false, "__simt_try");
    if (guard && guard->kind == SYMBOL_TAG)
        variable_hidden(sema, guard->type, initialise_default(sema, guard->type, location));
}

Expr *statement_block_value(Sema *sema)
{
    Stmt *block = sema->context.scope->block;
    Expr *expr = expr_create(sema, EXPR_BLOCK, type_basic(sema, TYPE_VOID), VALUE_PRVALUE, block->location);
    Expr *last = block->statements.count && vector_last(block->statements)->kind == STMT_EXPRESSION
                     ? vector_last(block->statements)->expr
                     : NULL;
    if (last && last->type->kind != TYPE_VOID) {
        block->statements.count--;
        expr->left = initialise_copy(sema, type_decayed(sema, last->type),
                                     last->kind == EXPR_TEMPORARY && last->type->record ? last->left : last);
        expr->type = expr->left->type;
    }
    statement_close_block(sema);
    expr->block = block;
    return expr;
}
