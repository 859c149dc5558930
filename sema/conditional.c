/* The type and category of `condition ? left : right` ([expr.cond]). */
#include "sema/analysis.h"

/* The type to which `from` converts in order to match `other`, or NULL. */
static Type *matching_type(Sema *sema, Expr *from, const Expr *other)
{
    bool is_related = conversion_is_reference_related(sema, from->type, other->type);
    bool keeps_qualifiers = qualifiers_include(other->type->qualifiers, from->type->qualifiers);
    if (is_related && keeps_qualifiers && from->category == other->category && from->category != VALUE_PRVALUE)
        return type_reference(sema, other->type,
                              from->category == VALUE_LVALUE ? TYPE_REFERENCE : TYPE_RVALUE_REFERENCE);
    if (!from->type->record && !other->type->record)
        return NULL;
    if (is_related || conversion_is_reference_related(sema, other->type, from->type))
        return is_related && keeps_qualifiers ? other->type : NULL;
    Type *type = type_decayed(sema, other->type);
    return conversion_find(sema, from, type, 0).rank != RANK_NONE ? type : NULL;
}

/* Where either arm converts to the other's type, C++ has no answer. But __int128 is a class here, and wants that of
 * arithmetic. */
static Type *arithmetic_type(Sema *sema, Expr *left, Expr *right)
{
    int failures = 0, *outer = context_mute(sema, &failures);
    Type *sum = operator_binary(sema, TOKEN_PLUS, left, right, left->location)->type;
    context_unmute(sema, outer);
    const Class *record = left->type->record ? left->type->record : right->type->record;
    return !failures && record && record->entity.is_bundled ? sum : NULL;
}

static void match_arms(Sema *sema, Expr **left, Expr **right)
{
    Type *for_left = matching_type(sema, *left, *right), *for_right = matching_type(sema, *right, *left);
    if (for_left && for_right)
        for_left = for_right = arithmetic_type(sema, *left, *right);
    if (for_left)
        *left = initialise_copy(sema, for_left, *left);
    if (for_right)
        *right = initialise_copy(sema, for_right, *right);
}

static Type *common_type(Sema *sema, Expr **left, Expr **right)
{
    if ((*left)->type->record && (*left)->type->unqualified == (*right)->type->unqualified)
        return (*left)->type->unqualified;
    *left = conversion_to_scalar(sema, *left, (*right)->type);
    *right = conversion_to_scalar(sema, *right, (*left)->type);
    Type *a = (*left)->type, *b = (*right)->type;
    if (a == b || a->is_dependent || b->is_dependent)
        return b->is_dependent ? b : a;
    if (type_is_numeric(a) && type_is_numeric(b))
        return type_common_arithmetic(sema, expr_promoted_type(sema, *left), expr_promoted_type(sema, *right));
    return arithmetic_composite_pointer(sema, *left, *right);
}

static Expr *choice(Sema *sema, Expr *condition, Expr *left, Expr *right, const Expr *model, Location location)
{
    if (expr_is_unknown(left) || expr_is_unknown(right))
        return expr_unknown(sema, location);
    Expr *expr = expr_create(sema, EXPR_CONDITIONAL, model->type, model->category, location);
    expr->condition = condition;
    expr->left = left;
    expr->right = right;
    return expr;
}

Expr *conditional_expr(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location)
{
    condition = expr_condition(sema, condition);
    left = expr_resolved(sema, left);
    right = expr_resolved(sema, right);
    if (expr_is_unknown(condition) || expr_is_unknown(left) || expr_is_unknown(right))
        return expr_unknown(sema, location);
    if (left->is_throw || right->is_throw)
        return choice(sema, condition, left, right, left->is_throw ? right : left, location);
    if (left->type != right->type)
        match_arms(sema, &left, &right);
    if (left->type == right->type && left->category == right->category && !expr_is_bit_field(left) &&
        !expr_is_bit_field(right))
        return choice(sema, condition, left, right, left, location);
    Type *type = common_type(sema, &left, &right);
    if (!type)
        return report_expr(sema, location, "the arms of '?:' have no common type: '%s' and '%s'",
                           sema_type_name(sema, left->type), sema_type_name(sema, right->type));
    left = initialise_copy(sema, type, left);
    return choice(sema, condition, left, initialise_copy(sema, type, right), left, location);
}

Expr *conditional_without_middle(Sema *sema, Expr *value, Expr *fallback, Location location)
{
    if (!sema->context.body || constant_fold(sema, expr_value(sema, value)))
        return conditional_expr(sema, value, value, fallback, location);
    statement_open_block(sema, location);
    Expr *once = expr_variable(sema, variable_hidden(sema, type_basic(sema, TYPE_AUTO), value), location);
    statement_expression(sema, conditional_expr(sema, once, once, fallback, location));
    return statement_block_value(sema);
}
