/* Explicit conversions ([expr.static.cast] to [expr.cast]). Each kind gives NULL where it does not apply. */
#include "sema/analysis.h"

typedef struct {
    Sema *sema;
    Type *type;
    Expr *operand;
    bool may_drop_const;
} Cast;

static ValueCategory category_of(const Type *reference)
{
    return reference->kind == TYPE_REFERENCE ? VALUE_LVALUE : VALUE_XVALUE;
}

static bool keeps_qualifiers(const Cast *cast, const Type *from, const Type *to)
{
    return cast->may_drop_const || qualifiers_include(to->qualifiers, from->qualifiers);
}

/* Up or down a hierarchy, or to the same type. `object` is a glvalue or a pointer. */
static Expr *along_hierarchy(const Cast *cast, Expr *object, Type *from, Type *to)
{
    if (!keeps_qualifiers(cast, from, to))
        return NULL;
    if (from->unqualified == to->unqualified)
        return object;
    if (class_distance(cast->sema, from, to) > 0)
        return expr_to_base(cast->sema, object, to);
    return class_distance(cast->sema, to, from) > 0 ? expr_to_derived(cast->sema, object, to) : NULL;
}

static Expr *by_initialisation(const Cast *cast)
{
    Sema *sema = cast->sema;
    Expr *operand = cast->operand;
    bool is_null_to_bool = cast->type->kind == TYPE_BOOL && operand->type->kind == TYPE_NULLPTR;
    if (!cast->type->record && !is_null_to_bool &&
        conversion_find(sema, operand, cast->type, CONVERT_EXPLICITLY).rank == RANK_NONE)
        return NULL;
    return initialise_direct(sema, cast->type, exprs_of(sema, operand, NULL), operand->location);
}

static Expr *static_to_reference(const Cast *cast)
{
    Expr *operand = cast->operand;
    bool is_direct = operand->category != VALUE_PRVALUE && !expr_is_bit_field(operand) &&
                     (operand->category == VALUE_LVALUE || cast->type->kind == TYPE_RVALUE_REFERENCE);
    Expr *object = is_direct ? along_hierarchy(cast, operand, operand->type, cast->type->target) : NULL;
    object = object ? object : by_initialisation(cast);
    if (!object || expr_is_unknown(object))
        return object;
    bool is_function = cast->type->target->kind == TYPE_FUNCTION;
    return expr_reinterpret(cast->sema, object, cast->type->target,
                            is_function ? VALUE_LVALUE : category_of(cast->type));
}

static Expr *static_cast(const Cast *cast)
{
    Sema *sema = cast->sema;
    Type *to = cast->type->unqualified;
    if (to->kind == TYPE_VOID)
        return expr_cast(sema, CAST_DISCARD, to, expr_discarded(sema, cast->operand));
    if (type_is_reference(to))
        return static_to_reference(cast);
    /* A C-style cast may reach a private base, which an initialisation may not. */
    Type *written = cast->operand->type;
    bool is_upcast = cast->may_drop_const && written->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
                     class_distance(sema, written->target, to->target) > 0;
    Expr *converted = is_upcast ? NULL : by_initialisation(cast);
    if (converted)
        return converted;
    Expr *value = expr_value(sema, cast->operand);
    Type *from = value->type;
    if (expr_is_unknown(value))
        return value;
    if ((type_is_discrete(from) || type_is_floating(from)) && (type_is_discrete(to) || type_is_floating(to)))
        return expr_arithmetic(sema, value, to);
    if (from->kind == TYPE_MEMBER_POINTER && to->kind == TYPE_MEMBER_POINTER &&
        from->target->unqualified == to->target->unqualified && keeps_qualifiers(cast, from->target, to->target))
        return class_distance(sema, from->owner, to->owner) > 0 ? initialise_qualified(sema, value, to) : NULL;
    if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER)
        return NULL;
    if (from->target->kind != TYPE_VOID)
        value = along_hierarchy(cast, value, from->target, to->target);
    else if (!keeps_qualifiers(cast, from->target, to->target))
        return NULL;
    return value ? initialise_qualified(sema, value, to) : NULL;
}

static Expr *reinterpret_cast(const Cast *cast)
{
    Sema *sema = cast->sema;
    Type *to = cast->type->unqualified;
    Expr *operand = expr_resolved(sema, cast->operand);
    if (expr_is_unknown(operand))
        return operand;
    if (type_is_reference(to)) {
        operand = operand->type->record ? expr_materialised(sema, operand) : operand;
        bool is_allowed = operand->category != VALUE_PRVALUE && !expr_is_bit_field(operand) &&
                          keeps_qualifiers(cast, operand->type, to->target);
        return is_allowed ? expr_reinterpret(sema, operand, to->target, category_of(to)) : NULL;
    }
    Expr *value = expr_value(sema, operand);
    Type *from = value->type;
    Type *word = type_basic(sema, TYPE_LONG);
    if (from == to && type_is_scalar(to))
        return value;
    if (to->kind == TYPE_POINTER && type_is_discrete(from))
        return expr_cast(sema, CAST_BITS, to, expr_arithmetic(sema, value, word));
    if (type_is_integer(to) && (from->kind == TYPE_POINTER || from->kind == TYPE_NULLPTR))
        return expr_arithmetic(sema, expr_cast(sema, CAST_BITS, word, value), to);
    bool is_allowed = from->kind == to->kind && type_is_nullable(to) && type_size(from) == type_size(to) &&
                      keeps_qualifiers(cast, from->target, to->target);
    return is_allowed ? expr_cast(sema, CAST_BITS, to, value) : NULL;
}

static bool differ_only_in_qualifiers(const Type *a, const Type *b)
{
    if (a->kind == b->kind && (a->kind == TYPE_POINTER || a->kind == TYPE_MEMBER_POINTER))
        return a->owner == b->owner && differ_only_in_qualifiers(a->target, b->target);
    return a->unqualified == b->unqualified;
}

static Expr *const_cast(const Cast *cast)
{
    Type *from = cast->operand->type, *to = cast->type;
    bool applies = type_is_reference(to)
                       ? differ_only_in_qualifiers(from, to->target)
                       : type_is_nullable(to) && differ_only_in_qualifiers(type_decayed(cast->sema, from), to);
    return applies ? reinterpret_cast(cast) : NULL;
}

/* The library finds the target's type in a null pointer. */
static Expr *by_dynamic_type(const Cast *cast, Location location)
{
    Sema *sema = cast->sema;
    bool is_reference = type_is_reference(cast->type);
    Type *from = is_reference ? cast->operand->type : cast->operand->type->target, *to = cast->type->target;
    if ((!is_reference && (cast->type->kind != TYPE_POINTER || cast->operand->type->kind != TYPE_POINTER)) ||
        !from->record || !type_require_complete(sema, from, location) || !from->record->vtable.count ||
        (from->qualifiers & ~to->qualifiers))
        return NULL;
    ExprList arguments = exprs_of(sema, expr_integer(sema, type_pointer(sema, to), 0, location), cast->operand);
    Expr *found =
        call_library(sema, is_reference ? "__simt_cast_reference" : "__simt_cast_pointer", arguments, location);
    return expr_is_unknown(found) ? found : static_cast(&(Cast){sema, cast->type, found, false});
}

static Expr *finish(const Cast *cast, Expr *result, const char *how, Location location)
{
    if (!result)
        return report_expr(cast->sema, location, "%s cannot convert '%s' to '%s'", how,
                           sema_type_name(cast->sema, cast->operand->type), sema_type_name(cast->sema, cast->type));
    if (result == cast->operand && result->category != VALUE_PRVALUE)
        return expr_parenthesised(cast->sema, result);
    result = expr_copy(cast->sema, result, result->location);
    result->is_null_constant = false;
    return result;
}

Expr *cast_named(Sema *sema, TokenKind keyword, Type *type, Expr *operand, Location location)
{
    if (type->is_dependent || expr_is_unknown(operand))
        return expr_unknown(sema, location);
    Cast cast = {sema, type, operand, keyword == TOKEN_CONST_CAST};
    Expr *result = keyword == TOKEN_STATIC_CAST        ? static_cast(&cast)
                   : keyword == TOKEN_REINTERPRET_CAST ? reinterpret_cast(&cast)
                   : keyword == TOKEN_CONST_CAST       ? const_cast(&cast)
                                                       : by_initialisation(&cast);
    if (!result && keyword == TOKEN_DYNAMIC_CAST)
        result = by_dynamic_type(&cast, location);
    return finish(&cast, result, token_kind_spelling(keyword), location);
}

Expr *cast_c_style(Sema *sema, Type *type, Expr *operand, Location location)
{
    if (type->is_dependent || expr_is_unknown(operand))
        return expr_unknown(sema, location);
    if (operand->kind == EXPR_BRACES)
        return initialise_copy(sema, type, operand);
    Cast cast = {sema, type, operand, true};
    Expr *result = static_cast(&cast);
    return finish(&cast, result ? result : reinterpret_cast(&cast), "a cast", location);
}

Expr *cast_functional(Sema *sema, Type *type, const Initialiser *initialiser, Location location)
{
    if (type_is_bare_template(type))
        type = guide_declared_type(sema, type, initialiser);
    if (initialiser->arguments.count == 1 && initialiser->arguments.items[0]->kind != EXPR_BRACES)
        return cast_c_style(sema, type, initialiser->arguments.items[0], location);
    if (type->kind == TYPE_VOID && !initialiser->arguments.count)
        return cast_c_style(sema, type, expr_integer(sema, type_basic(sema, TYPE_INT), 0, location), location);
    return initialise(sema, type, initialiser);
}
