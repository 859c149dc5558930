/* Questions about types: sizeof, alignof, decltype, offsetof and the traits that the library cannot write itself. */
#include <assert.h>
#include <string.h>

#include "sema/analysis.h"

static Expr *size_constant(Sema *sema, int64_t value, Location location)
{
    return expr_integer(sema, type_basic(sema, TYPE_UNSIGNED_LONG), value, location);
}

Expr *query_size(Sema *sema, Type *type, Location location)
{
    type = type_referred(type);
    if (!type_require_complete(sema, type, location))
        return expr_unknown(sema, location);
    const Class *record = type_element(type)->record;
    if (record && record->unsupported)
        return report_unsupported(sema, location, record->unsupported);
    if (!type_is_variable_length(type))
        return size_constant(sema, type_size(type), location);
    Expr *length =
        type->bound ? lambda_local(sema, type->bound, location) : size_constant(sema, type->length, location);
    return arithmetic_binary(sema, TOKEN_STAR, length, query_size(sema, type->target, location), location);
}

Expr *query_alignment(Sema *sema, Type *type, Location location)
{
    type = type_element(type_referred(type));
    return type_require_complete(sema, type, location) ? size_constant(sema, type_alignment(type), location)
                                                       : expr_unknown(sema, location);
}

Expr *query_alignment_of(Sema *sema, Expr *operand, Location location)
{
    Expr *natural = query_alignment(sema, expr_resolved(sema, operand)->type, location);
    int64_t requested = operand->kind == EXPR_VARIABLE ? operand->variable->alignment
                        : operand->kind == EXPR_MEMBER ? operand->field->state->alignment
                                                       : 0;
    return !expr_is_unknown(natural) && requested > natural->integer ? size_constant(sema, requested, location)
                                                                     : natural;
}

Type *query_decltype(Sema *sema, Expr *operand)
{
    bool is_name = !operand->is_parenthesised;
    operand = expr_resolved(sema, operand);
    if (expr_is_unknown(operand))
        return type_basic(sema, TYPE_UNKNOWN);
    if (is_name && operand->kind == EXPR_VARIABLE)
        return operand->variable->state->declared_type ? operand->variable->state->declared_type
                                                       : operand->variable->type;
    if (is_name && operand->kind == EXPR_MEMBER)
        return operand->field->type;
    if (operand->category == VALUE_PRVALUE || (is_name && operand->kind == EXPR_FUNCTION))
        return operand->type;
    return type_reference(sema, operand->type,
                          operand->category == VALUE_LVALUE ? TYPE_REFERENCE : TYPE_RVALUE_REFERENCE);
}

Type *query_underlying(Sema *sema, Type *type, Location location)
{
    if (type->is_dependent)
        return type_basic(sema, TYPE_UNKNOWN);
    return type->enumeration ? type->unqualified->target
                             : report_expr(sema, location, "'%s' is not an enum", sema_type_name(sema, type))->type;
}

Expr *query_offset_base(Sema *sema, Type *type, Location location)
{
    return expr_dereference(sema, expr_integer(sema, type_pointer(sema, type), 0, location));
}

Expr *query_offset(Sema *sema, Expr *member)
{
    Expr *address = expr_is_unknown(member)
                        ? member
                        : expr_cast(sema, CAST_BITS, type_basic(sema, TYPE_UNSIGNED_LONG), expr_address(sema, member));
    Expr *folded = constant_fold(sema, address);
    return folded ? folded : address;
}

Expr *query_type_info(Sema *sema, Type *type, Location location)
{
    if (type->is_dependent)
        return expr_unknown(sema, location);
    Expr *null = expr_integer(sema, type_pointer(sema, type_referred(type)->unqualified), 0, location);
    return call_library(sema, "__simt_static_type", exprs_of(sema, null, NULL), location);
}

static bool may_throw(Sema *sema, const Expr *expr);

/* A member that the compiler defines may throw if its statements may. */
static bool body_may_throw(Sema *sema, const Stmt *statement)
{
    if (!statement)
        return false;
    vector_each (inner, statement->statements)
        if (body_may_throw(sema, *inner))
            return true;
    return may_throw(sema, statement->expr) || body_may_throw(sema, statement->body);
}

static bool is_noexcept(Sema *sema, const Function *function)
{
    const struct FunctionState *state = function->state;
    Deferred *condition = state->no_throw;
    if (!condition)
        return function->role == FUNCTION_DESTRUCTOR || (state->synthesise && !body_may_throw(sema, function->body));
    if (range_is_empty(condition->range) || condition->is_open)
        return true;
    if (!condition->result) {
        condition->is_open = true;
        Context saved = context_enter(sema, condition->scope);
        if (function->role != FUNCTION_PLAIN)
            sema->context.this_type = type_pointer(
                sema, type_qualified(sema, function_class(function)->type, function->type->this_qualifiers));
        condition->result = constant_require(sema, expr_condition(sema, sema_parse_expression(sema, condition->range)),
                                             NULL, "the condition of 'noexcept'");
        context_leave(sema, saved);
        condition->is_open = false;
    }
    return condition->result->integer;
}

static bool may_throw(Sema *sema, const Expr *expr)
{
    if (!expr)
        return false;
    bool throws = (expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT || expr->kind == EXPR_NEW) &&
                  !(expr->function && is_noexcept(sema, expr->function));
    vector_each (argument, expr->arguments)
        throws = throws || may_throw(sema, *argument);
    return throws || may_throw(sema, expr->left) || may_throw(sema, expr->right) || may_throw(sema, expr->condition);
}

Expr *query_noexcept(Sema *sema, Expr *operand)
{
    return expr_is_unknown(operand)
               ? expr_unknown(sema, operand->location)
               : expr_integer(sema, type_basic(sema, TYPE_BOOL), !may_throw(sema, operand), operand->location);
}

/* As std::declval gives. */
static Expr *value_of(Sema *sema, Type *type, Location location)
{
    return expr_of_result(sema, EXPR_UNINITIALISED, type_reference(sema, type, TYPE_RVALUE_REFERENCE), location);
}

/* For the three traits that ask whether an expression would be valid. */
static bool is_valid(Sema *sema, const char *trait, TypeList types, Location location)
{
    ExprList values = {0};
    vector_each (type, types) {
        if ((*type)->kind == TYPE_VOID)
            return strcmp(trait, "convertible") == 0 && types.items[0]->unqualified == types.items[1]->unqualified;
        vector_push(sema->arena, &values, value_of(sema, *type, location));
    }
    assert(values.items);
    int failures = 0;
    Context saved = context_enter(sema, sema->global);
    sema->context.failures = &failures;
    sema->context.unevaluated = 1;
    if (strcmp(trait, "constructible") == 0)
        initialise_direct(sema, types.items[0], exprs_after_first(values), location);
    else if (strcmp(trait, "assignable") == 0)
        operator_binary(sema, TOKEN_ASSIGN, values.items[0], values.items[1], location);
    else
        initialise_copy(sema, types.items[1], values.items[0]);
    context_leave(sema, saved);
    return failures == 0;
}

static bool has_standard_layout(const Class *record)
{
    vector_each (field, record->fields) {
        const Class *member = type_element((*field)->type)->record;
        if ((*field)->entity.access != record->fields.items[0]->entity.access || type_is_reference((*field)->type) ||
            (member && !has_standard_layout(member)))
            return false;
    }
    return !record->vtable.count &&
           (!record->base || (has_standard_layout(record->base) && (record->base->is_empty || !record->fields.count)));
}

static bool has_property(Sema *sema, const char *trait, Type *type, Location location)
{
    const Class *record = type->record, *element = type_element(type)->record;
    if (strcmp(trait, "class") == 0 || strcmp(trait, "union") == 0 || strcmp(trait, "enum") == 0)
        return *trait == 'e' ? type->enumeration != NULL : record && record->is_union == (*trait == 'u');
    if (element && !type_require_complete(sema, type_element(type), location))
        return false;
    bool is_scalar = type_is_scalar(type_element(type));
    bool is_trivial = element ? !element->state->nontrivial : is_scalar;
    const struct {
        const char *trait;
        bool holds;
    } properties[] = {
        {"empty", record && record->is_empty && !record->is_union},
        {"polymorphic", record && record->vtable.count},
        {"abstract", record && class_pure_function(record)},
        {"final", record && class_is_final(record)},
        {"virtual_destructor", record && sema_destructor(record)->vtable_slot >= 0},
        {"aggregate", type->kind == TYPE_ARRAY || (record && record->state->is_aggregate)},
        {"pod", is_trivial && (!element || has_standard_layout(element))},
        {"trivial", is_trivial},
        {"trivially_copyable",
         element ? element->is_trivially_copyable && !element->state->runs_assignment : is_scalar},
        {"trivially_destructible", element ? element->has_trivial_destructor : is_scalar || type_is_reference(type)},
        {"standard_layout", element ? has_standard_layout(element) : is_scalar},
    };
    for (int i = 0; i < ARRAY_COUNT(properties); i++)
        if (strcmp(trait, properties[i].trait) == 0)
            return properties[i].holds;
    return false;
}

Expr *query_trait(Sema *sema, int position, TemplateArguments arguments)
{
    const Token *token = &sema->tokens[position];
    const char *trait = strchr(token->spelling->text + strlen("__"), '_') + 1; /* after "__is_" or "__has_" */
    if (arguments_are_dependent(arguments))
        return expr_unknown(sema, token->location);
    TypeList types = {0};
    vector_each (argument, arguments)
        if (argument->type)
            vector_push(sema->arena, &types, argument->type);
    bool is_same = strcmp(trait, "same") == 0, is_base = strcmp(trait, "base_of") == 0,
         is_variadic = strcmp(trait, "constructible") == 0;
    bool is_binary = is_same || is_base || strcmp(trait, "convertible") == 0 || strcmp(trait, "assignable") == 0;
    if (types.count != arguments.count || (is_variadic ? !types.count : types.count != 1 + is_binary))
        return report_expr(sema, token->location, "'%s' takes %s", token->spelling->text,
                           is_variadic ? "types"
                           : is_binary ? "two types"
                                       : "one type");
    bool holds = is_same                    ? types.items[0] == types.items[1]
                 : is_base                  ? class_distance(sema, types.items[1], types.items[0]) >= 0
                 : is_binary || is_variadic ? is_valid(sema, trait, types, token->location)
                                            : has_property(sema, trait, types.items[0], token->location);
    return expr_integer(sema, type_basic(sema, TYPE_BOOL), holds, token->location);
}
