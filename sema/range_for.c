/* The range-based `for`, as the ordinary loop that it stands for ([stmt.ranged]). */
#include "sema/analysis.h"

static Expr *hidden(Sema *sema, Type *type, Expr *value)
{
    return expr_variable(sema, variable_hidden(sema, type, value), value->location);
}

static Expr *bound(Sema *sema, Expr *range, const char *which)
{
    Location location = range->location;
    Id id = {.name = name_of(sema->compilation, which), .location = location};
    Expr *method = member_named(sema, range, id.name, location);
    if (method)
        return call_expr(sema, method, (ExprList){0}, location);
    lookup_by_arguments(sema, id.name, exprs_of(sema, range, NULL), &id.found);
    if (!id.found.count)
        return report_expr(sema, location, "'%s' is not a range: it has no begin() and end()",
                           sema_type_name(sema, range->type));
    return call_expr(sema, member_name(sema, &id), exprs_of(sema, range, NULL), location);
}

static Expr *array_end(Sema *sema, Expr *array)
{
    Location location = array->location;
    Expr *length = array->type->bound ? lambda_local(sema, array->type->bound, location)
                                      : expr_integer(sema, type_basic(sema, TYPE_LONG), array->type->length, location);
    return type_require_complete(sema, array->type, location)
               ? arithmetic_binary(sema, TOKEN_PLUS, array, length, location)
               : expr_unknown(sema, location);
}

Stmt *range_for_begin(Sema *sema, Specifiers *specifiers, Declarator *declarator, Expr *range, int unroll)
{
    Location location = range->location;
    Type *deduced = type_basic(sema, TYPE_AUTO);
    range = hidden(sema, type_reference(sema, deduced, TYPE_RVALUE_REFERENCE), range);
    bool is_array = range->type->kind == TYPE_ARRAY;
    Expr *cursor = hidden(sema, deduced, is_array || expr_is_unknown(range) ? range : bound(sema, range, "begin"));
    Expr *end = hidden(sema, deduced,
                       expr_is_unknown(cursor) ? cursor
                       : is_array              ? array_end(sema, range)
                                               : bound(sema, range, "end"));
    Expr *condition = operator_binary(sema, TOKEN_NOT_EQUAL, cursor, end, location);
    Stmt *loop = statement_begin_loop(sema, condition, operator_unary(sema, TOKEN_INCREMENT, cursor, location), unroll,
                                      location);
    specifiers->scope = sema->context.scope;
    Initialiser element = {INITIALISE_COPY, location, operator_unary(sema, TOKEN_STAR, cursor, location), {0}};
    declare_initialiser(sema, declare(sema, specifiers, declarator, (Marks){0}), &element);
    return loop;
}
