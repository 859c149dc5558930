/* The types of literals ([lex.literal]), and the calls that user-defined ones stand for. */
#include <string.h>

#include "lexer/literal.h"
#include "sema/analysis.h"

static const TypeKind UNITS[] = {[ENCODING_NARROW] = TYPE_CHAR,
                                 [ENCODING_WIDE] = TYPE_WCHAR,
                                 [ENCODING_UTF16] = TYPE_CHAR16,
                                 [ENCODING_UTF32] = TYPE_CHAR32};

static Expr *string_of(Sema *sema, const TextLiteral *text, Location location)
{
    Type *unit = type_qualified(sema, type_basic(sema, UNITS[text->encoding]), QUALIFIER_CONST);
    Expr *expr =
        expr_create(sema, EXPR_STRING, type_array(sema, unit, (int64_t)text->units + 1), VALUE_LVALUE, location);
    expr->bytes = text->bytes;
    return expr;
}

Expr *literal_string(Sema *sema, const char *text, Location location)
{
    return string_of(sema, &(TextLiteral){.bytes = text, .units = strlen(text)}, location);
}

/* A number that no operator takes by value goes to one that takes its spelling, as a string or as a pack. */
static ExprList spelt_arguments(Sema *sema, Id *id, const char *suffix, ExprList value)
{
    const Name *spelling = sema->tokens[id->position].spelling;
    const char *digits = arena_format(sema->arena, "%.*s", (int)(spelling->length - strlen(suffix)), spelling->text);
    vector_each (symbol, id->found) {
        TypeList parameters =
            (*symbol)->kind == SYMBOL_FUNCTION ? (*symbol)->function->type->parameters : (TypeList){0};
        if (parameters.count == 1 && parameters.items[0] == value.items[0]->type)
            return value;
    }
    if (!id_template(id))
        return exprs_of(sema, literal_string(sema, digits, id->location), NULL);
    id->has_arguments = true;
    for (; *digits; digits++)
        vector_push(sema->arena, &id->arguments,
                    argument_of_value(sema, expr_integer(sema, type_basic(sema, TYPE_CHAR), *digits, id->location)));
    return (ExprList){0};
}

static Expr *call_suffix(Sema *sema, const char *suffix, int position, ExprList arguments)
{
    Id id = {.name = name_of(sema->compilation, arena_format(sema->arena, "operator\"\"%s", suffix)),
             .position = position,
             .location = sema_location(sema, position)};
    lookup_id(sema, &id, WANT_ANYTHING);
    if (!id.found.count)
        return report_expr(sema, id.location, "the literal has an unknown suffix, '%s'", suffix);
    if (sema->tokens[position].kind == TOKEN_NUMBER)
        arguments = spelt_arguments(sema, &id, suffix, arguments);
    return call_expr(sema, member_name(sema, &id), arguments, id.location);
}

/* The first of int, unsigned, long and so on that the suffix allows and the value fits. */
static TypeKind integer_kind(const NumberLiteral *number)
{
    for (TypeKind kind = TYPE_INT + 2 * number->longs; kind < TYPE_UNSIGNED_LONG_LONG; kind++) {
        bool is_unsigned = (kind - TYPE_INT) % 2;
        int bits = (kind < TYPE_LONG ? 31 : 63) + is_unsigned;
        bool is_allowed = number->is_unsigned ? is_unsigned : !is_unsigned || !number->is_decimal;
        if (is_allowed && (bits == 64 || number->integer >> bits == 0))
            return kind;
    }
    return TYPE_UNSIGNED_LONG_LONG;
}

static Expr *number_at(Sema *sema, int position)
{
    const Token *token = &sema->tokens[position];
    NumberLiteral number;
    if (!literal_number(sema->compilation, token, &number))
        return expr_unknown(sema, token->location);
    Expr *expr;
    if (number.is_floating) {
        TypeKind kind = number.longs || number.user_suffix ? TYPE_LONG_DOUBLE
                        : number.is_float                  ? TYPE_FLOAT
                                                           : TYPE_DOUBLE;
        expr = expr_create(sema, EXPR_FLOATING, type_basic(sema, kind), VALUE_PRVALUE, token->location);
        expr->floating = number.floating;
    } else {
        TypeKind kind = number.user_suffix ? TYPE_UNSIGNED_LONG_LONG : integer_kind(&number);
        expr = expr_integer(sema, type_basic(sema, kind), (int64_t)number.integer, token->location);
        expr->is_null_constant = !number.integer && !number.user_suffix;
    }
    return number.user_suffix ? call_suffix(sema, number.user_suffix, position, exprs_of(sema, expr, NULL)) : expr;
}

static Expr *text_at(Sema *sema, Range tokens)
{
    const Token *token = &sema->tokens[tokens.begin];
    TextLiteral text;
    if (!literal_text(sema->compilation, token, tokens.end - tokens.begin, &text))
        return expr_unknown(sema, token->location);
    Expr *expr, *length = NULL;
    if (token->kind == TOKEN_STRING) {
        expr = string_of(sema, &text, token->location);
        length = expr_integer(sema, type_basic(sema, TYPE_UNSIGNED_LONG), (int64_t)text.units, token->location);
    } else {
        expr = expr_integer(sema, type_basic(sema, text.units > 1 ? TYPE_INT : UNITS[text.encoding]),
                            literal_character_value(&text), token->location);
    }
    return text.user_suffix ? call_suffix(sema, text.user_suffix, tokens.begin, exprs_of(sema, expr, length)) : expr;
}

Expr *literal_expr(Sema *sema, Range tokens)
{
    const Token *token = &sema->tokens[tokens.begin];
    switch (token->kind) {
    case TOKEN_NUMBER: return number_at(sema, tokens.begin);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return expr_integer(sema, type_basic(sema, TYPE_BOOL), token->kind == TOKEN_TRUE, token->location);
    case TOKEN_NULLPTR: return expr_integer(sema, type_basic(sema, TYPE_NULLPTR), 0, token->location);
    case TOKEN_NULL: {
        Expr *null = expr_integer(sema, type_basic(sema, TYPE_LONG), 0, token->location);
        null->is_null_constant = true;
        return null;
    }
    default: return text_at(sema, tokens);
    }
}
