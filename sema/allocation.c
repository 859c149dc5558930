/* `new` and `delete` ([expr.new], [expr.delete]). */
#include "sema/analysis.h"

enum { MALLOC_ALIGNMENT = 16 };

Allocation *allocation_create(Sema *sema, int position, ExprList placement, Type *base, Declarator *declarator)
{
    Allocation *allocation =
        ARENA_MAKE(sema->arena, Allocation, .location = sema_location(sema, position), .placement = placement,
                   .is_global = sema->tokens[position].kind == TOKEN_SCOPE);
    /* The outermost length need not be a constant. */
    if (declarator && declarator->derivations.count && declarator->derivations.items[0]->length) {
        allocation->length = declarator->derivations.items[0]->length;
        declarator->derivations.items[0]->length = NULL;
    }
    allocation->type = declarator_type(sema, base, declarator);
    return allocation;
}

static SymbolList find_functions(Sema *sema, const char *symbol, Type *type, bool is_global)
{
    const Name *name = id_operator_name(sema, symbol);
    const Class *record = is_global ? NULL : type_element(type)->record;
    SymbolList found =
        record ? lookup_in(sema, record->state->scope, name, POSITION_LAST, WANT_ANYTHING) : (SymbolList){0};
    return found.count ? found : lookup_in(sema, sema->global, name, POSITION_LAST, WANT_ANYTHING);
}

/* The one that takes only the pointer, else the one that also takes the size. */
static Function *choose_deallocator(Sema *sema, SymbolList found)
{
    Function *best = NULL;
    vector_each (symbol, found) {
        Function *function = (*symbol)->kind == SYMBOL_FUNCTION ? (*symbol)->function : NULL;
        TypeList parameters = function ? function->type->parameters : (TypeList){0};
        if (parameters.count == 1)
            return function;
        if (parameters.count == 2 && parameters.items[1] == type_basic(sema, TYPE_UNSIGNED_LONG))
            best = function;
    }
    return best;
}

/* Whether `delete[]` will need the length, for destructors or for the size that it passes on. */
static bool needs_cookie(Sema *sema, Type *type)
{
    const Class *record = type_element(type)->record;
    const Function *function = record ? choose_deallocator(sema, find_functions(sema, "delete[]", type, false)) : NULL;
    return record && (!record->has_trivial_destructor || (function && function->type->parameters.count == 2));
}

static bool choose_allocator(Sema *sema, Expr *expr, const Allocation *allocation)
{
    Type *object = expr->type->target, *size = type_basic(sema, TYPE_UNSIGNED_LONG);
    Call call = {.name = "operator new",
                 .location = expr->location,
                 .arguments = exprs_of(sema, expr_integer(sema, size, 1, expr->location), NULL),
                 .symbols = find_functions(sema, expr->is_array ? "new[]" : "new", object, allocation->is_global)};
    const Symbol *aligned = lookup_library(sema, true, "align_val_t");
    if (type_alignment(object) > MALLOC_ALIGNMENT && !allocation->placement.count && aligned && call.symbols.count &&
        !scope_class(call.symbols.items[0]->home))
        vector_push(sema->arena, &call.arguments,
                    expr_integer(sema, aligned->type, type_alignment(object), expr->location));
    vector_each (argument, allocation->placement)
        vector_push(sema->arena, &call.arguments, *argument);
    expr->function = overload_choose(sema, &call);
    if (!expr->function || !function_use(sema, expr->function, expr->location))
        return false;
    expr->arguments =
        exprs_after_first(call_arguments(sema, expr->function->type, expr->function, call.arguments, expr->location));
    return !exprs_are_unknown(expr->arguments);
}

/* The listed elements, and what the others get. */
static Expr *initialise_elements(Sema *sema, Type *type, const Initialiser *initialiser, bool has_length)
{
    Expr *listed = initialiser->value && initialiser->value->arguments.count
                       ? initialise(sema, type_array(sema, type->target, -1), initialiser)
                       : expr_create(sema, EXPR_AGGREGATE, type, VALUE_PRVALUE, initialiser->location);
    if (initialiser->arguments.count)
        return report_expr(sema, initialiser->location, "an array cannot be initialised from parentheses");
    if (listed->kind == EXPR_STRING)
        return report_unsupported(sema, initialiser->location, "initialising a new array from a string");
    if (has_length || !listed->arguments.count)
        listed->left = (initialiser->style == INITIALISE_DEFAULT ? initialise_default : initialise_value)(
            sema, type->target, initialiser->location);
    return listed->left && expr_is_unknown(listed->left) ? listed->left : listed;
}

Expr *allocation_new(Sema *sema, Allocation *allocation, Initialiser *initialiser)
{
    Location location = allocation->location;
    initialiser = initialiser ? initialiser : &(Initialiser){.style = INITIALISE_DEFAULT, .location = location};
    Type *type = guide_declared_type(sema, allocation->type, initialiser), *size = type_basic(sema, TYPE_UNSIGNED_LONG);
    bool is_array = type->kind == TYPE_ARRAY;
    if (type_is_reference(type) || type_is_variable_length(type))
        return report_expr(sema, location, "'new' cannot create an object of type '%s'", sema_type_name(sema, type));
    if (!type_require_complete(sema, is_array ? type->target : type, location) ||
        exprs_are_unknown(allocation->placement))
        return expr_unknown(sema, location);
    Expr *expr =
        expr_create(sema, EXPR_NEW, type_pointer(sema, is_array ? type->target : type), VALUE_PRVALUE, location);
    expr->is_array = is_array;
    expr->has_cookie = is_array && needs_cookie(sema, type);
    if (is_array) {
        Expr *listed = initialiser->value && initialiser->value->kind == EXPR_BRACES ? initialiser->value : NULL;
        if (!allocation->length && type->length < 0 && !listed)
            return report_expr(sema, location, "the new array needs a length");
        expr->right =
            allocation->length
                ? initialise_copy(sema, size, allocation->length)
                : expr_integer(sema, size, type->length < 0 ? listed->arguments.count : type->length, location);
        Expr *length = constant_fold(sema, expr->right);
        expr->left = initialise_elements(sema, type, initialiser,
                                         !length || !listed || length->integer > listed->arguments.count);
    } else {
        expr->left = initialise(sema, type, initialiser);
    }
    bool is_unknown = expr_is_unknown(expr->left) || (is_array && expr_is_unknown(expr->right));
    return is_unknown || !choose_allocator(sema, expr, allocation) ? expr_unknown(sema, location) : expr;
}

Function *sema_deallocator(Sema *sema, Class *record)
{
    Function *function = choose_deallocator(sema, find_functions(sema, "delete", record->type, false));
    return function && !function->state->is_deleted ? function : NULL;
}

Expr *allocation_delete(Sema *sema, int position, bool is_array, Expr *operand)
{
    Location location = sema_location(sema, position);
    Expr *pointer = conversion_to_scalar(sema, operand, type_pointer(sema, type_basic(sema, TYPE_VOID)));
    if (expr_is_unknown(pointer))
        return expr_unknown(sema, location);
    if (pointer->type->kind != TYPE_POINTER)
        return report_expr(sema, location, "'delete' needs a pointer, not '%s'", sema_type_name(sema, pointer->type));
    if (!sema_complete_type(sema, pointer->type->target))
        pointer = expr_cast(sema, CAST_BITS, type_pointer(sema, type_basic(sema, TYPE_CHAR)), pointer);
    Expr *expr = expr_create(sema, EXPR_DELETE, type_basic(sema, TYPE_VOID), VALUE_PRVALUE, location);
    expr->left = pointer;
    expr->is_array = is_array;
    expr->has_cookie = is_array && needs_cookie(sema, pointer->type->target);
    bool is_global = sema->tokens[position].kind == TOKEN_SCOPE;
    const Class *record = pointer->type->target->record;
    expr->is_virtual = !is_array && !is_global && record && record->state->destructor->vtable_slot >= 0;
    expr->function = choose_deallocator(
        sema, find_functions(sema, is_array ? "delete[]" : "delete", pointer->type->target, is_global));
    if (!expr->function)
        return report_expr(sema, location, "'%s' has no usable operator delete",
                           sema_type_name(sema, pointer->type->target));
    return function_use(sema, expr->function, location) ? expr : expr_unknown(sema, location);
}
