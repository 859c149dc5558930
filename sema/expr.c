/* Making expression nodes, and the conversions that need no target type ([conv]). */
#include "sema/analysis.h"

Expr *expr_create(Sema *sema, ExprKind kind, Type *type, ValueCategory category, Location location)
{
    Expr *expr = ARENA_NEW(sema->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->category = category;
    expr->location = location;
    return expr;
}

Expr *expr_wrap(Sema *sema, ExprKind kind, Type *type, ValueCategory category, Expr *left)
{
    Expr *expr = expr_create(sema, kind, type, category, left->location);
    expr->left = left;
    return expr;
}

Expr *expr_of_result(Sema *sema, ExprKind kind, Type *result, Location location)
{
    if (!type_is_reference(result))
        return expr_create(sema, kind, result->record ? result : result->unqualified, VALUE_PRVALUE, location);
    bool is_lvalue = result->kind == TYPE_REFERENCE || result->target->kind == TYPE_FUNCTION;
    return expr_create(sema, kind, result->target, is_lvalue ? VALUE_LVALUE : VALUE_XVALUE, location);
}

Expr *expr_copy(Sema *sema, const Expr *expr, Location location)
{
    Expr *copy = arena_copy(sema->arena, expr, sizeof *expr);
    copy->location = location;
    return copy;
}

Expr *expr_unknown(Sema *sema, Location location)
{
    return expr_create(sema, EXPR_UNKNOWN, type_basic(sema, TYPE_UNKNOWN), VALUE_LVALUE, location);
}

Expr *expr_integer(Sema *sema, Type *type, int64_t value, Location location)
{
    Expr *expr = expr_create(sema, EXPR_INTEGER, type->unqualified, VALUE_PRVALUE, location);
    expr->integer = value;
    return expr;
}

Expr *expr_variable(Sema *sema, Variable *variable, Location location)
{
    Expr *expr = expr_create(sema, EXPR_VARIABLE, type_referred(variable->type), VALUE_LVALUE, location);
    expr->variable = variable;
    return expr;
}

Expr *expr_function(Sema *sema, Function *function, Location location)
{
    if (!function_use(sema, function, location))
        return expr_unknown(sema, location);
    bool is_method = function->role != FUNCTION_PLAIN;
    Type *type = is_method ? type_member_pointer(sema, function_class(function)->type, function->type) : function->type;
    Expr *expr = expr_create(sema, is_method ? EXPR_MEMBER_POINTER : EXPR_FUNCTION, type,
                             is_method ? VALUE_PRVALUE : VALUE_LVALUE, location);
    expr->function = function;
    return expr;
}

Expr *expr_cast(Sema *sema, CastKind cast, Type *type, Expr *operand)
{
    Expr *expr = expr_wrap(sema, EXPR_CAST, type, VALUE_PRVALUE, operand);
    expr->cast = cast;
    return expr;
}

Expr *expr_reinterpret(Sema *sema, Expr *glvalue, Type *type, ValueCategory category)
{
    if (glvalue->type == type && glvalue->category == category)
        return glvalue;
    Expr *expr = expr_cast(sema, CAST_REINTERPRET, type, glvalue);
    expr->category = category;
    return expr;
}

Expr *expr_moved(Sema *sema, Expr *glvalue)
{
    return expr_reinterpret(sema, glvalue, glvalue->type, VALUE_XVALUE);
}

Expr *expr_address(Sema *sema, Expr *glvalue)
{
    return expr_wrap(sema, EXPR_ADDRESS, type_pointer(sema, glvalue->type), VALUE_PRVALUE, glvalue);
}

Expr *expr_dereference(Sema *sema, Expr *pointer)
{
    if (expr_is_unknown(pointer))
        return expr_unknown(sema, pointer->location);
    return expr_wrap(sema, EXPR_DEREFERENCE, pointer->type->target, VALUE_LVALUE, pointer);
}

Expr *expr_materialised(Sema *sema, Expr *expr)
{
    if (expr->category != VALUE_PRVALUE || expr_is_unknown(expr))
        return expr;
    if (!type_require_complete(sema, expr->type, expr->location))
        return expr_unknown(sema, expr->location);
    return expr_wrap(sema, EXPR_TEMPORARY, expr->type, VALUE_XVALUE, expr);
}

Expr *expr_chosen(Sema *sema, const Expr *overloads, Function *function)
{
    if (function->role != FUNCTION_PLAIN && !overloads->overloads->is_address)
        return report_expr(sema, overloads->location, "the member function '%s' must be called",
                           function->entity.name->text);
    Expr *expr = expr_function(sema, function, overloads->location);
    return overloads->overloads->is_address && expr->kind == EXPR_FUNCTION ? expr_address(sema, expr) : expr;
}

Expr *expr_resolved(Sema *sema, Expr *expr)
{
    if (expr->type->kind != TYPE_UNTYPED)
        return expr;
    if (expr->kind == EXPR_BOUND_METHOD)
        return report_expr(sema, expr->location, "this member function must be called");
    if (expr->kind != EXPR_OVERLOADS)
        return report_expr(sema, expr->location, "expected an expression, not a list in braces");
    Function *function = overload_by_type(sema, &expr->overloads->id, NULL);
    if (function)
        return expr_chosen(sema, expr, function);
    return report_expr(sema, expr->location, "nothing here says which '%s' is meant", expr->overloads->id.name->text);
}

static Expr *load(Sema *sema, Expr *glvalue)
{
    Expr *constant = glvalue->kind == EXPR_VARIABLE ? constant_of_variable(sema, glvalue->variable) : NULL;
    if (constant)
        return expr_copy(sema, constant, glvalue->location);
    if (glvalue->kind != EXPR_CONDITIONAL || glvalue->left->type->kind == TYPE_VOID ||
        glvalue->right->type->kind == TYPE_VOID)
        return expr_cast(sema, CAST_LOAD, glvalue->type->unqualified, glvalue);
    /* Choosing between values needs no addresses. */
    Expr *choice =
        expr_wrap(sema, EXPR_CONDITIONAL, glvalue->type->unqualified, VALUE_PRVALUE, load(sema, glvalue->left));
    choice->right = load(sema, glvalue->right);
    choice->condition = glvalue->condition;
    choice->location = glvalue->location;
    return choice;
}

Expr *expr_value(Sema *sema, Expr *expr)
{
    expr = expr_resolved(sema, expr);
    if (expr_is_unknown(expr) || expr->type->record)
        return expr;
    if (expr->type->kind == TYPE_ARRAY)
        return expr_cast(sema, CAST_DECAY, type_pointer(sema, expr->type->target), expr_materialised(sema, expr));
    if (expr->type->kind == TYPE_FUNCTION)
        return expr_address(sema, expr);
    return expr->category == VALUE_PRVALUE || expr->type->kind == TYPE_VOID ? expr : load(sema, expr);
}

Expr *expr_arithmetic(Sema *sema, Expr *value, Type *type)
{
    if (expr_is_unknown(value) || value->type == type->unqualified)
        return value;
    Expr *cast = expr_cast(sema, CAST_ARITHMETIC, type->unqualified, value);
    Expr *folded = value->kind == EXPR_INTEGER || value->kind == EXPR_FLOATING ? constant_fold(sema, cast) : NULL;
    return folded ? folded : cast;
}

/* The bit-field that `expr` is, or whose value it has. */
static const Field *bit_field_behind(const Expr *expr)
{
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE || (expr->kind == EXPR_CAST && expr->cast == CAST_LOAD))
        return bit_field_behind(expr->left);
    if (expr->kind == EXPR_COMMA)
        return bit_field_behind(expr->right);
    return expr->kind == EXPR_MEMBER && expr->field->bit_width >= 0 ? expr->field : NULL;
}

Type *expr_promoted_type(Sema *sema, const Expr *expr)
{
    const Field *bits = bit_field_behind(expr);
    if (bits && bits->bit_width <= 32 && type_is_countable(expr->type))
        return type_basic(sema, bits->bit_width < 32 || type_is_signed(expr->type) ? TYPE_INT : TYPE_UNSIGNED);
    return type_promoted(sema, expr->type);
}

Expr *expr_promoted(Sema *sema, Expr *expr)
{
    expr = expr_value(sema, expr);
    return type_is_countable(expr->type) ? expr_arithmetic(sema, expr, expr_promoted_type(sema, expr)) : expr;
}

Expr *expr_discarded(Sema *sema, Expr *expr)
{
    expr = expr_resolved(sema, expr);
    return expr->type->record || expr->type->kind == TYPE_ARRAY ? expr_materialised(sema, expr) : expr;
}

Expr *expr_condition(Sema *sema, Expr *expr)
{
    return initialise_direct(sema, type_basic(sema, TYPE_BOOL), exprs_of(sema, expr_resolved(sema, expr), NULL),
                             expr->location);
}

static Expr *hierarchy_step(Sema *sema, CastKind cast, Expr *expr, const Class *record)
{
    bool is_pointer = expr->type->kind == TYPE_POINTER;
    Type *type = type_qualified(sema, record->type, (is_pointer ? expr->type->target : expr->type)->qualifiers);
    Expr *step = expr_cast(sema, cast, is_pointer ? type_pointer(sema, type) : type, expr);
    step->category = expr->category;
    return step;
}

static const Class *class_behind(const Expr *expr)
{
    return (expr->type->kind == TYPE_POINTER ? expr->type->target : expr->type)->record;
}

Expr *expr_to_base(Sema *sema, Expr *expr, Type *base)
{
    while (!expr_is_unknown(expr) && class_behind(expr) != base->record) {
        if (!class_behind(expr)->base)
            return report_unsupported(sema, expr->location, "multiple inheritance");
        expr = hierarchy_step(sema, CAST_TO_BASE, expr, class_behind(expr)->base);
    }
    return expr;
}

Expr *expr_to_derived(Sema *sema, Expr *expr, Type *derived)
{
    if (class_behind(expr) == derived->record)
        return expr;
    if (!derived->record->base)
        return report_unsupported(sema, expr->location, "multiple inheritance");
    expr = expr_to_derived(sema, expr, derived->record->base->type);
    return expr_is_unknown(expr) ? expr : hierarchy_step(sema, CAST_TO_DERIVED, expr, derived->record);
}

Expr *expr_parenthesised(Sema *sema, Expr *expr)
{
    expr = expr_copy(sema, expr, expr->location);
    expr->is_parenthesised = true;
    return expr;
}

Expr *expr_braces(Sema *sema, ExprList items, Location location)
{
    if (exprs_are_unknown(items))
        return expr_unknown(sema, location);
    Expr *braces = expr_create(sema, EXPR_BRACES, type_basic(sema, TYPE_UNTYPED), VALUE_PRVALUE, location);
    braces->arguments = items;
    return braces;
}

Expr *expr_designated(Sema *sema, int position, Expr *value)
{
    if (expr_is_unknown(value))
        return value;
    Expr *expr = expr_wrap(sema, EXPR_DESIGNATED, type_basic(sema, TYPE_UNTYPED), VALUE_PRVALUE, value);
    expr->designator = sema->tokens[position].spelling;
    return expr;
}

Expr *expr_indexed(Sema *sema, Expr *index, Expr *value)
{
    index = constant_require(sema, index, NULL, "an element's index");
    if (expr_is_unknown(index) || expr_is_unknown(value))
        return expr_unknown(sema, value->location);
    Expr *expr = expr_wrap(sema, EXPR_DESIGNATED, type_basic(sema, TYPE_UNTYPED), VALUE_PRVALUE, value);
    expr->designator = name_of(sema->compilation, arena_format(sema->arena, "[%ld]", (long)index->integer));
    expr->right = index;
    return expr;
}

bool expr_is_bit_field(const Expr *expr)
{
    return expr->category != VALUE_PRVALUE && bit_field_behind(expr);
}

bool exprs_are_unknown(ExprList exprs)
{
    vector_each (expr, exprs)
        if (expr_is_unknown(*expr))
            return true;
    return false;
}

ExprList exprs_of(Sema *sema, Expr *first, Expr *second)
{
    Expr *items[] = {first, second};
    return (ExprList){arena_copy(sema->arena, items, sizeof items), second ? 2 : 1, 2};
}

ExprList exprs_after_first(ExprList exprs)
{
    return (ExprList){exprs.items + 1, exprs.count - 1, exprs.count - 1};
}
