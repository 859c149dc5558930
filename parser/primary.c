/* The expressions that the feeder builds whole: those that are parsed more than once, or in a context of their own. */
#include "parser/run.h"

typedef struct {
    Expr *expr; /* NULL if there is none here */
    int end;
} Built;

static Built literal(Run *run)
{
    Range tokens = {run->position, run->position + 1};
    while (kind_at(run->sema, tokens.begin) == TOKEN_STRING && kind_at(run->sema, tokens.end) == TOKEN_STRING)
        tokens.end++;
    return (Built){literal_expr(run->sema, tokens), tokens.end};
}

static Built statement_expression_at(Run *run)
{
    Sema *sema = run->sema;
    Location location = sema_location(sema, run->position);
    int end = past(sema, run->position);
    if (!sema->context.body || sema->context.scope->kind != SCOPE_BLOCK || past(sema, run->position + 1) != end - 1)
        return (Built){report_expr(sema, location, "expected an expression; '({ ... })' is one only inside a function"),
                       end};
    statement_open_block(sema, location);
    parse_statements(run->parser, inside(sema, run->position + 1));
    return (Built){statement_block_value(sema), end};
}

static bool is_operator(TokenKind kind)
{
    return kind == TOKEN_COMMA || (kind >= TOKEN_PLUS && kind <= TOKEN_OR);
}

/* (left op ...), (... op right) or (left op ... op right). */
static Built fold(Run *run)
{
    Sema *sema = run->sema;
    Range all = inside(sema, run->position);
    int dots = all.begin;
    for (; dots < all.end; dots = past(sema, dots)) {
        TokenKind before = kind_at(sema, dots - 1), after = kind_at(sema, dots + 1);
        if (kind_at(sema, dots) == TOKEN_ELLIPSIS &&
            (dots == all.begin
                 ? is_operator(after)
                 : is_operator(before) && (dots + 1 == all.end || (after == before && before != TOKEN_GREATER))))
            break;
    }
    if (dots >= all.end)
        return (Built){0};
    Range left = {all.begin, dots - 1}, right = {dots + 1, all.end};
    while (left.end > left.begin && (sema->tokens[left.end].flags & TOKEN_FLAG_GLUED))
        left.end--;
    int symbol = left.end;
    TokenKind kind = id_read_punctuator(sema, range_is_empty(right) ? &symbol : &right.begin);
    return (Built){pack_fold(sema, left, kind, right, sema_location(sema, dots)), all.end + 1};
}

static Built allocation(Run *run, int keyword)
{
    Sema *sema = run->sema;
    int position = keyword + 1;
    Parsed placement = {0}, initialiser = {0}, type;
    if (kind_at(sema, position) == TOKEN_LEFT_PAREN && !shape_is_type(run, position + 1)) {
        placement = parse_exactly(run->parser, GOAL_ARGUMENTS, inside(sema, position));
        position = past(sema, position);
    }
    if (kind_at(sema, position) == TOKEN_LEFT_PAREN) {
        type = parse_exactly(run->parser, GOAL_TYPE, inside(sema, position));
        position = past(sema, position);
    } else {
        type = parse_prefix(run->parser, GOAL_NEW_TYPE, (Range){position, run->range.end});
        position = type.end;
    }
    if (!type.failed && position < run->range.end &&
        (kind_at(sema, position) == TOKEN_LEFT_PAREN || kind_at(sema, position) == TOKEN_LEFT_BRACE)) {
        initialiser = parse_exactly(run->parser, GOAL_INITIALISER, (Range){position, past(sema, position)});
        position = past(sema, position);
    }
    run->is_abandoned |= placement.failed || type.failed || initialiser.failed;
    if (run->is_abandoned)
        return (Built){expr_unknown(sema, sema_location(sema, keyword)), position};
    return (Built){allocation_new(sema,
                                  allocation_create(sema, run->position, placement.exprs, type.type, type.declarator),
                                  initialiser.initialiser),
                   position};
}

/* A keyword and its operand in parentheses. */
static Built query(Run *run, int open)
{
    Sema *sema = run->sema;
    Location location = sema_location(sema, run->position);
    if (kind_at(sema, open) != TOKEN_LEFT_PAREN)
        return (Built){0};
    Range operand = inside(sema, open);
    Expr *expr;
    sema->context.unevaluated++;
    switch (kind_at(sema, run->position)) {
    case TOKEN_SIZEOF: expr = pack_size(sema, operand.begin); break;
    case TOKEN_NOEXCEPT: expr = query_noexcept(sema, sema_parse_expression(sema, operand)); break;
    default: {
        Parsed parsed = parse_exactly(run->parser, GOAL_TEMPLATE_ARGUMENTS, operand);
        expr = parsed.failed ? expr_unknown(sema, location) : query_trait(sema, run->position, parsed.arguments);
    }
    }
    sema->context.unevaluated--;
    return (Built){expr, operand.end + 1};
}

/* Only an object of a polymorphic class is evaluated, so that is parsed a second time. */
static Built type_info(Run *run, int open)
{
    Sema *sema = run->sema;
    Location location = sema_location(sema, run->position);
    if (kind_at(sema, open) != TOKEN_LEFT_PAREN)
        return (Built){0};
    Range operand = inside(sema, open);
    if (shape_is_type(run, operand.begin)) {
        Parsed parsed = parse_exactly(run->parser, GOAL_TYPE, operand);
        return (Built){parsed.failed ? expr_unknown(sema, location) : query_type_info(sema, parsed.type, location),
                       operand.end + 1};
    }
    sema->context.unevaluated++;
    Expr *value = expr_resolved(sema, sema_parse_expression(sema, operand));
    sema->context.unevaluated--;
    if (!value->type->record || !value->type->record->vtable.count || value->category == VALUE_PRVALUE)
        return (Built){query_type_info(sema, value->type, location), operand.end + 1};
    ExprList object = exprs_of(sema, sema_parse_expression(sema, operand), NULL);
    return (Built){call_library(sema, "__simt_dynamic_type", object, location), operand.end + 1};
}

static Built build(Run *run)
{
    int position = run->position;
    TokenKind next = kind_at(run->sema, position + 1);
    switch (kind_at(run->sema, position)) {
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
    case TOKEN_STRING:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NULLPTR:
    case TOKEN_NULL: return literal(run);
    case TOKEN_LEFT_PAREN:
        return !CAN(G_PRIMARY) ? (Built){0} : next == TOKEN_LEFT_BRACE ? statement_expression_at(run) : fold(run);
    case TOKEN_NEW: return allocation(run, position);
    case TOKEN_SCOPE: return next == TOKEN_NEW ? allocation(run, position + 1) : (Built){0};
    case TOKEN_SIZEOF: return next == TOKEN_ELLIPSIS ? query(run, position + 2) : (Built){0};
    case TOKEN_TYPEID: return type_info(run, position + 1);
    case TOKEN_NOEXCEPT:
    case TOKEN_TRAIT: return query(run, position + 1);
    default: return (Built){0};
    }
}

bool primary_read(Run *run, Fed *fed)
{
    Built built = build(run);
    *fed = (Fed){G_PRIMARY, built.end, {.expr = built.expr}};
    return built.expr != NULL;
}
