/* Decides whether an operator is built in or a call of an operator function ([over.match.oper]). */
#include "sema/analysis.h"

static const Name *operator_name(Sema *sema, TokenKind symbol)
{
    return id_operator_name(sema, symbol == TOKEN_LEFT_BRACKET ? "[]" : token_kind_spelling(symbol));
}

static SymbolList find_operators(Sema *sema, TokenKind symbol, ExprList operands)
{
    const Name *name = operator_name(sema, symbol);
    SymbolList found = {0};
    Type *left = operands.items[0]->type;
    if (left->record && (sema_complete_type(sema, left) || left->record->state->is_open))
        found = lookup_in(sema, left->record->state->scope, name, POSITION_LAST, WANT_ANYTHING);
    if (symbol == TOKEN_ASSIGN || symbol == TOKEN_LEFT_BRACKET)
        return found;
    SymbolList free = lookup_free_functions(sema, name, sema->position);
    lookup_by_arguments(sema, name, operands, &free);
    vector_each (function, free)
        vector_push(sema->arena, &found, *function);
    return found;
}

static bool may_be_built_in(Sema *sema, TokenKind symbol, ExprList operands)
{
    if (symbol == TOKEN_COMMA || (symbol == TOKEN_AMPERSAND && operands.count == 1))
        return true;
    if (symbol == TOKEN_ASSIGN)
        return !operands.items[0]->type->record;
    vector_each (operand, operands)
        if ((*operand)->type->record && !conversion_functions(sema, (*operand)->type).count)
            return false;
    return true;
}

/* A built-in operator converts each object by a function and promotes each number. It wins, if anything does, unless
 * the operator function takes some operand in a better way than that. */
static bool loses_to_built_in(Sema *sema, TokenKind symbol, ExprList operands, const Candidate *best)
{
    if (operands.count != 2 || !arithmetic_is_binary(symbol))
        return false;
    for (int i = 0; i < operands.count; i++) {
        Type *type = operands.items[i]->type->unqualified;
        Rank rank = best->conversions[i + 1].rank;
        if (type->record ? rank < RANK_USER
                         : rank == RANK_EXACT && (type->enumeration || type_promoted(sema, type) != type))
            return false;
    }
    int failures = 0, *outer = context_mute(sema, &failures);
    arithmetic_binary(sema, symbol, operands.items[0], operands.items[1], operands.items[0]->location);
    context_unmute(sema, outer);
    return !failures;
}

/* The call of an operator function; NULL if the built-in operator is meant. */
static Expr *overloaded(Sema *sema, TokenKind symbol, ExprList operands, Location location)
{
    bool has_user_type = false;
    vector_each (operand, operands)
        has_user_type |= (*operand)->type->record || (*operand)->type->enumeration;
    if (!has_user_type)
        return NULL;
    Call call = {.name = operator_name(sema, symbol)->text,
                 .location = location,
                 .symbols = find_operators(sema, symbol, operands),
                 .arguments = operands,
                 .is_operator = true};
    Resolution resolution = overload_resolve(sema, &call);
    if (resolution.best ? loses_to_built_in(sema, symbol, operands, resolution.best)
                        : may_be_built_in(sema, symbol, operands))
        return NULL;
    Function *function = overload_accept(sema, &call, &resolution);
    if (!function)
        return expr_unknown(sema, location);
    if (function->role == FUNCTION_PLAIN)
        return call_function(sema, function, NULL, operands, location);
    return call_function(sema, function, operands.items[0], exprs_after_first(operands), location);
}

static Expr *address_of(Sema *sema, Expr *operand, Location location)
{
    if (operand->kind == EXPR_OVERLOADS && !operand->overloads->is_address) {
        operand = expr_copy(sema, operand, location);
        operand->overloads = ARENA_MAKE(sema->arena, struct Overloads, operand->overloads->id, true);
        return operand;
    }
    if (operand->category != VALUE_LVALUE || operand->type->kind == TYPE_UNTYPED)
        return report_expr(sema, location, "only an lvalue has an address");
    if (expr_is_bit_field(operand))
        return report_expr(sema, location, "a bit-field has no address");
    return expr_address(sema, operand);
}

Expr *operator_unary(Sema *sema, TokenKind symbol, Expr *operand, Location location)
{
    if (expr_is_unknown(operand))
        return expr_unknown(sema, location);
    Expr *call = overloaded(sema, symbol, exprs_of(sema, operand, NULL), location);
    if (call)
        return call;
    if (symbol == TOKEN_AMPERSAND)
        return address_of(sema, operand, location);
    if (symbol == TOKEN_INCREMENT || symbol == TOKEN_DECREMENT)
        return arithmetic_step(sema, symbol, operand, false, location);
    return arithmetic_unary(sema, symbol, operand, location);
}

Expr *operator_postfix(Sema *sema, TokenKind symbol, Expr *operand, Location location)
{
    if (expr_is_unknown(operand))
        return expr_unknown(sema, location);
    ExprList operands = exprs_of(sema, operand, expr_integer(sema, type_basic(sema, TYPE_INT), 0, location));
    Expr *call = overloaded(sema, symbol, operands, location);
    return call ? call : arithmetic_step(sema, symbol, operand, true, location);
}

static Expr *comma(Sema *sema, Expr *left, Expr *right, Location location)
{
    right = expr_resolved(sema, right);
    Expr *sequence = expr_create(sema, EXPR_COMMA, right->type, right->category, location);
    sequence->left = expr_discarded(sema, left);
    sequence->right = right;
    return sequence;
}

Expr *operator_binary(Sema *sema, TokenKind symbol, Expr *left, Expr *right, Location location)
{
    if (expr_is_unknown(left) || expr_is_unknown(right))
        return expr_unknown(sema, location);
    if (symbol == TOKEN_SHIFT_LEFT && left->kind == EXPR_OVERLOADS)
        return report_expr(sema, location, "a kernel is launched with three angle brackets: %s<<<grid, block>>>(...)",
                           left->overloads->id.name->text);
    if (symbol == TOKEN_DOT_STAR)
        return member_through_pointer(sema, left, right, location);
    bool may_be_overloaded = left->type->kind >= TYPE_ENUM || right->type->kind >= TYPE_ENUM;
    Expr *call = may_be_overloaded ? overloaded(sema, symbol, exprs_of(sema, left, right), location) : NULL;
    if (call)
        return call;
    if (symbol == TOKEN_ARROW_STAR)
        return member_through_pointer(sema, member_arrow(sema, left, location), right, location);
    return symbol == TOKEN_COMMA ? comma(sema, left, right, location)
                                 : arithmetic_binary(sema, symbol, left, right, location);
}

Expr *operator_subscript(Sema *sema, Expr *array, Expr *index, Location location)
{
    if (expr_is_unknown(array) || expr_is_unknown(index))
        return expr_unknown(sema, location);
    Expr *call =
        array->type->record ? overloaded(sema, TOKEN_LEFT_BRACKET, exprs_of(sema, array, index), location) : NULL;
    if (call)
        return call;
    bool is_expiring = array->type->kind == TYPE_ARRAY && array->category != VALUE_LVALUE;
    array = conversion_to_scalar(sema, array, type_pointer(sema, type_basic(sema, TYPE_VOID)));
    index = conversion_to_scalar(sema, index, type_basic(sema, TYPE_LONG));
    if (expr_is_unknown(array) || expr_is_unknown(index))
        return expr_unknown(sema, location);
    if (array->type->kind != TYPE_POINTER && index->type->kind != TYPE_POINTER)
        return report_expr(sema, location, "'%s' is not an array or a pointer, so it has no elements",
                           sema_type_name(sema, array->type));
    if (!type_is_countable(array->type) && !type_is_countable(index->type))
        return report_expr(sema, index->location, "an index must be an integer, not '%s'",
                           sema_type_name(sema, index->type));
    Expr *element =
        arithmetic_unary(sema, TOKEN_STAR, arithmetic_binary(sema, TOKEN_PLUS, array, index, location), location);
    if (is_expiring)
        element->category = VALUE_XVALUE;
    return element;
}
