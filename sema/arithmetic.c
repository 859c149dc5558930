/* The built-in operators ([expr.compound]). */
#include "sema/analysis.h"

typedef enum { FAMILY_NONE, FAMILY_NUMERIC, FAMILY_INTEGER, FAMILY_SHIFT, FAMILY_COMPARISON } Family;

typedef struct {
    Family family;
    Operator op;
    bool assigns;
} Rule;

#define WITH_ASSIGNMENT(token, family, op) [token] = {family, op, false}, [token##_ASSIGN] = {family, op, true}
static const Rule RULES[TOKEN_KIND_COUNT] = {
    WITH_ASSIGNMENT(TOKEN_PLUS, FAMILY_NUMERIC, OP_ADD),
    WITH_ASSIGNMENT(TOKEN_MINUS, FAMILY_NUMERIC, OP_SUBTRACT),
    WITH_ASSIGNMENT(TOKEN_STAR, FAMILY_NUMERIC, OP_MULTIPLY),
    WITH_ASSIGNMENT(TOKEN_SLASH, FAMILY_NUMERIC, OP_DIVIDE),
    WITH_ASSIGNMENT(TOKEN_PERCENT, FAMILY_INTEGER, OP_REMAINDER),
    WITH_ASSIGNMENT(TOKEN_AMPERSAND, FAMILY_INTEGER, OP_BIT_AND),
    WITH_ASSIGNMENT(TOKEN_BAR, FAMILY_INTEGER, OP_BIT_OR),
    WITH_ASSIGNMENT(TOKEN_CARET, FAMILY_INTEGER, OP_BIT_XOR),
    WITH_ASSIGNMENT(TOKEN_SHIFT_LEFT, FAMILY_SHIFT, OP_SHIFT_LEFT),
    WITH_ASSIGNMENT(TOKEN_SHIFT_RIGHT, FAMILY_SHIFT, OP_SHIFT_RIGHT),
    [TOKEN_EQUAL] = {FAMILY_COMPARISON, OP_EQUAL, false},
    [TOKEN_NOT_EQUAL] = {FAMILY_COMPARISON, OP_NOT_EQUAL, false},
    [TOKEN_LESS] = {FAMILY_COMPARISON, OP_LESS, false},
    [TOKEN_GREATER] = {FAMILY_COMPARISON, OP_GREATER, false},
    [TOKEN_LESS_EQUAL] = {FAMILY_COMPARISON, OP_LESS_EQUAL, false},
    [TOKEN_GREATER_EQUAL] = {FAMILY_COMPARISON, OP_GREATER_EQUAL, false},
};

static Expr *node(Sema *sema, ExprKind kind, Operator op, Type *type, Expr *left, Expr *right, Location location)
{
    if (expr_is_unknown(left) || (right && expr_is_unknown(right)))
        return expr_unknown(sema, location);
    Expr *expr = expr_create(sema, kind, type,
                             kind == EXPR_ASSIGN || kind == EXPR_UPDATE ? VALUE_LVALUE : VALUE_PRVALUE, location);
    expr->op = op;
    expr->left = left;
    expr->right = right;
    return expr;
}

Expr *arithmetic_unary(Sema *sema, TokenKind symbol, Expr *operand, Location location)
{
    if (symbol == TOKEN_BANG)
        return node(sema, EXPR_UNARY, OP_NOT, type_basic(sema, TYPE_BOOL), expr_condition(sema, operand), NULL,
                    location);
    Type *wanted = symbol == TOKEN_STAR ? type_pointer(sema, type_basic(sema, TYPE_VOID)) : NULL;
    Expr *value = expr_promoted(sema, conversion_to_scalar(sema, operand, wanted));
    Type *type = value->type;
    if (expr_is_unknown(value))
        return expr_unknown(sema, location);
    if (symbol == TOKEN_STAR && type->kind == TYPE_POINTER && type->target->kind != TYPE_VOID) {
        Expr *object = expr_dereference(sema, value);
        object->location = location;
        return object;
    }
    if (symbol == TOKEN_PLUS && (type_is_numeric(type) || type->kind == TYPE_POINTER))
        return value;
    if ((symbol == TOKEN_MINUS && type_is_numeric(type)) || (symbol == TOKEN_TILDE && type_is_integer(type)))
        return node(sema, EXPR_UNARY, symbol == TOKEN_MINUS ? OP_NEGATE : OP_COMPLEMENT, type, value, NULL, location);
    return report_expr(sema, location, "'%s' cannot be applied to '%s'", token_kind_spelling(symbol),
                       sema_type_name(sema, operand->type));
}

/* How a message names what is assigned to. */
static const char *place_name(Sema *sema, const Expr *place)
{
    if (place->kind == EXPR_VARIABLE && place->variable->entity.name)
        return place->variable->entity.name->text;
    if (place->kind != EXPR_MEMBER || !place->field->entity.name)
        return NULL;
    const char *object = place_name(sema, place->left), *field = place->field->entity.name->text;
    return object ? arena_format(sema->arena, "%s.%s", object, field) : field;
}

static bool check_modifiable(Sema *sema, const Expr *place, Location location)
{
    bool is_const = place->type->qualifiers & QUALIFIER_CONST;
    if (place->category == VALUE_LVALUE && type_is_scalar(place->type) && !is_const)
        return true;
    const char *name = place_name(sema, place), *type = sema_type_name(sema, place->type);
    if (place->category != VALUE_LVALUE)
        report_error(sema, location, "cannot assign to a value that is not an lvalue");
    else if (name)
        report_error(sema, location, "cannot assign to '%s', which is %s'%s'", name,
                     is_const ? "read-only: its type is " : "of type ", type);
    else
        report_error(sema, location, "cannot assign to %s of type '%s'",
                     is_const ? "a read-only location" : "something", type);
    return false;
}

static bool check_pointee(Sema *sema, const Type *pointer, Location location)
{
    return pointer->target->kind == TYPE_VOID || type_require_complete(sema, pointer->target, location);
}

static Expr *as_long(Sema *sema, Expr *value)
{
    return expr_arithmetic(sema, value, type_basic(sema, TYPE_LONG));
}

static Expr *as_bytes(Sema *sema, Expr *pointer)
{
    return expr_cast(sema, CAST_BITS, type_pointer(sema, type_basic(sema, TYPE_CHAR)), pointer);
}

static Expr *offset_pointer(Sema *sema, Operator op, Expr *pointer, Expr *count, Location location)
{
    if (!check_pointee(sema, pointer->type, location))
        return expr_unknown(sema, location);
    if (!type_is_variable_length(pointer->type->target))
        return node(sema, EXPR_BINARY, op, pointer->type, pointer, as_long(sema, count), location);
    Expr *bytes = arithmetic_binary(sema, TOKEN_STAR, count,
                                    as_long(sema, query_size(sema, pointer->type->target, location)), location);
    return expr_cast(sema, CAST_BITS, pointer->type,
                     offset_pointer(sema, op, as_bytes(sema, pointer), bytes, location));
}

static Expr *pointer_difference(Sema *sema, Expr *left, Expr *right, Location location)
{
    if (!check_pointee(sema, left->type, location))
        return expr_unknown(sema, location);
    if (!type_is_variable_length(left->type->target))
        return node(sema, EXPR_BINARY, OP_SUBTRACT, type_basic(sema, TYPE_LONG), left,
                    initialise_qualified(sema, right, left->type), location);
    Expr *bytes = pointer_difference(sema, as_bytes(sema, left), as_bytes(sema, right), location);
    return arithmetic_binary(sema, TOKEN_SLASH, bytes, as_long(sema, query_size(sema, left->type->target, location)),
                             location);
}

static bool is_null(const Expr *expr)
{
    return expr->is_null_constant || expr->type->kind == TYPE_NULLPTR;
}

Type *arithmetic_composite_pointer(Sema *sema, const Expr *left, const Expr *right)
{
    Type *a = left->type, *b = right->type;
    if (type_is_nullable(a) && is_null(right))
        return a;
    if (type_is_nullable(b) && is_null(left))
        return b;
    if (a->kind != b->kind || !type_is_nullable(a))
        return NULL;
    if (a->kind == TYPE_POINTER) {
        unsigned qualifiers = a->target->qualifiers | b->target->qualifiers;
        a = type_pointer(sema, type_qualified(sema, a->target, qualifiers));
        b = type_pointer(sema, type_qualified(sema, b->target, qualifiers));
    }
    if (conversion_standard(sema, right, a).rank != RANK_NONE)
        return a;
    return conversion_standard(sema, left, b).rank != RANK_NONE ? b : NULL;
}

/* NULL if the operator does not take these. */
static Expr *on_pointers(Sema *sema, Rule rule, Expr *left, Expr *right, Location location)
{
    Type *a = left->type, *b = right->type;
    if (rule.family == FAMILY_COMPARISON) {
        Type *common = a == b && a->enumeration ? a : arithmetic_composite_pointer(sema, left, right);
        return common ? node(sema, EXPR_BINARY, rule.op, type_basic(sema, TYPE_BOOL),
                             initialise_copy(sema, common, left), initialise_copy(sema, common, right), location)
                      : NULL;
    }
    if ((rule.op == OP_ADD || rule.op == OP_SUBTRACT) && a->kind == TYPE_POINTER && type_is_countable(b))
        return offset_pointer(sema, rule.op, left, right, location);
    if (rule.op == OP_ADD && b->kind == TYPE_POINTER && type_is_countable(a))
        return offset_pointer(sema, rule.op, right, left, location);
    if (rule.op == OP_SUBTRACT && a->kind == TYPE_POINTER && b->kind == TYPE_POINTER &&
        a->target->unqualified == b->target->unqualified)
        return pointer_difference(sema, left, right, location);
    return NULL;
}

/* The type in which the operator works on two numbers, or NULL. */
static Type *computing_type(Sema *sema, Rule rule, const Expr *left, const Expr *right)
{
    bool (*accepts)(const Type *) =
        rule.family == FAMILY_INTEGER || rule.family == FAMILY_SHIFT ? type_is_countable : type_is_numeric;
    if (!accepts(left->type) || !accepts(right->type))
        return NULL;
    Type *promoted = expr_promoted_type(sema, left);
    return rule.family == FAMILY_SHIFT ? promoted
                                       : type_common_arithmetic(sema, promoted, expr_promoted_type(sema, right));
}

static Expr *right_operand(Sema *sema, Rule rule, Expr *right, Type *type)
{
    return rule.family == FAMILY_SHIFT ? expr_promoted(sema, right) : expr_arithmetic(sema, right, type);
}

static Expr *compute(Sema *sema, Rule rule, Expr *left, Expr *right, Location location)
{
    Type *type = computing_type(sema, rule, left, right);
    if (!type)
        return on_pointers(sema, rule, left, right, location);
    return node(sema, EXPR_BINARY, rule.op, rule.family == FAMILY_COMPARISON ? type_basic(sema, TYPE_BOOL) : type,
                expr_arithmetic(sema, left, type), right_operand(sema, rule, right, type), location);
}

static Expr *update(Sema *sema, Rule rule, Expr *place, Expr *right, Location location)
{
    if (!check_modifiable(sema, place, location))
        return expr_unknown(sema, location);
    Type *type = place->type->enumeration ? NULL : computing_type(sema, rule, place, right);
    if (place->type->kind == TYPE_POINTER && rule.op <= OP_SUBTRACT && type_is_countable(right->type)) {
        if (type_is_variable_length(place->type->target))
            return report_unsupported(sema, location, "stepping a pointer to a variable-length array");
        type = place->type->unqualified;
        right = check_pointee(sema, type, location) ? as_long(sema, right) : expr_unknown(sema, location);
    } else if (type) {
        right = right_operand(sema, rule, right, type);
    } else {
        return NULL;
    }
    Expr *expr = node(sema, EXPR_UPDATE, rule.op, place->type, place, right, location);
    expr->computed_in = type;
    return expr;
}

/* An object that converts to a reference can be updated through it. */
static Expr *as_place(Sema *sema, Expr *operand)
{
    SymbolList functions = conversion_functions(sema, operand->type);
    vector_each (symbol, functions)
        if ((*symbol)->kind == SYMBOL_FUNCTION && (*symbol)->function->type->target->kind == TYPE_REFERENCE &&
            conversion_of_object(sema, operand, (*symbol)->function).rank != RANK_NONE &&
            !((*symbol)->function->type->target->target->qualifiers & QUALIFIER_CONST))
            return call_function(sema, (*symbol)->function, operand, (ExprList){0}, operand->location);
    return operand;
}

Expr *arithmetic_step(Sema *sema, TokenKind symbol, Expr *operand, bool is_postfix, Location location)
{
    Rule rule = RULES[symbol == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS];
    Expr *step = update(sema, rule, as_place(sema, operand),
                        expr_integer(sema, type_basic(sema, TYPE_INT), 1, location), location);
    if (!step || (operand->type->kind == TYPE_BOOL && symbol == TOKEN_DECREMENT))
        return report_expr(sema, location, "'%s' cannot be applied to '%s'", token_kind_spelling(symbol),
                           sema_type_name(sema, operand->type));
    if (is_postfix) {
        step->is_postfix = true;
        step->category = VALUE_PRVALUE;
        step->type = step->type->unqualified;
    }
    return step;
}

bool arithmetic_is_binary(TokenKind symbol)
{
    return RULES[symbol].family != FAMILY_NONE;
}

Expr *arithmetic_binary(Sema *sema, TokenKind symbol, Expr *left, Expr *right, Location location)
{
    if (symbol == TOKEN_AND || symbol == TOKEN_OR) {
        left = expr_condition(sema, left);
        return node(sema, symbol == TOKEN_AND ? EXPR_AND : EXPR_OR, OP_ADD, type_basic(sema, TYPE_BOOL), left,
                    expr_condition(sema, right), location);
    }
    if (symbol == TOKEN_ASSIGN)
        return check_modifiable(sema, left, location) ? node(sema, EXPR_ASSIGN, OP_ADD, left->type, left,
                                                             initialise_copy(sema, left->type, right), location)
                                                      : expr_unknown(sema, location);
    Rule rule = RULES[symbol];
    Expr *a = rule.assigns ? as_place(sema, left) : conversion_to_scalar(sema, left, right->type);
    Expr *b = conversion_to_scalar(sema, right, a->type);
    if (expr_is_unknown(a) || expr_is_unknown(b))
        return expr_unknown(sema, location);
    Expr *result = rule.assigns ? update(sema, rule, a, b, location) : compute(sema, rule, a, b, location);
    return result ? result
                  : report_expr(sema, location, "'%s' cannot be applied to '%s' and '%s'", token_kind_spelling(symbol),
                                sema_type_name(sema, left->type), sema_type_name(sema, right->type));
}
