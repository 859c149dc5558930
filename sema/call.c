/* Calls and kernel launches ([expr.call]). */
#include "sema/analysis.h"

static Expr *variadic_argument(Sema *sema, Expr *argument)
{
    Expr *value = expr_promoted(sema, argument);
    if (value->type->kind == TYPE_VOID)
        return report_expr(sema, value->location, "an argument cannot be of type void");
    if (value->type->record && !sema->context.unevaluated)
        return initialise_copy(sema, value->type, value);
    if (value->type->enumeration)
        return expr_promoted(sema, expr_arithmetic(sema, value, value->type->target));
    return value->type->kind == TYPE_FLOAT ? expr_arithmetic(sema, value, type_basic(sema, TYPE_DOUBLE)) : value;
}

ExprList call_arguments(Sema *sema, const Type *type, Function *function, ExprList arguments, Location location)
{
    ExprList converted = {0};
    int count = type->parameters.count;
    if (!function && (arguments.count < count || (arguments.count > count && !type->is_variadic)))
        return exprs_of(sema,
                        report_expr(sema, location, "too %s arguments: '%s' takes %d",
                                    arguments.count < count ? "few" : "many", sema_type_name(sema, type), count),
                        NULL);
    for (int i = 0; i < count || i < arguments.count; i++)
        vector_push(sema->arena, &converted,
                    i >= arguments.count ? function_default_argument(sema, function, i, location)
                    : i >= count         ? variadic_argument(sema, arguments.items[i])
                                         : initialise_copy(sema, type->parameters.items[i], arguments.items[i]));
    return converted;
}

static Expr *make_call(Sema *sema, const Type *type, Function *function, ExprList arguments, Location location)
{
    Expr *call = expr_of_result(sema, EXPR_CALL, type->target, location);
    call->function = function;
    call->arguments = call_arguments(sema, type, function, arguments, location);
    bool is_incomplete =
        type->target->record && !sema->context.unevaluated && !type_require_complete(sema, type->target, location);
    return is_incomplete || exprs_are_unknown(call->arguments) ? expr_unknown(sema, location) : call;
}

static Expr *trivial_assignment(Sema *sema, const Function *function, Expr *object, Expr *source, Location location)
{
    source = initialise_copy(sema, function->type->parameters.items[0], source);
    if (expr_is_unknown(source))
        return source;
    Expr *assignment = expr_create(sema, EXPR_ASSIGN, object->type, VALUE_LVALUE, location);
    assignment->left = object;
    assignment->right = expr_cast(sema, CAST_LOAD, object->type->unqualified, source);
    return assignment;
}

Expr *call_function(Sema *sema, Function *function, Expr *object, ExprList arguments, Location location)
{
    if (!function_use(sema, function, location))
        return expr_unknown(sema, location);
    if (function->spaces & SPACE_GLOBAL)
        return report_expr(sema, location, "the kernel '%s' must be launched with <<<grid, block>>>",
                           function->entity.name->text);
    if (function->role == FUNCTION_PLAIN) {
        Expr *call = make_call(sema, function->type, function, arguments, location);
        return object ? member_after_object(sema, object, call) : call;
    }
    object = expr_to_base(sema, expr_materialised(sema, object), function_class(function)->type);
    if (expr_is_unknown(object))
        return object;
    if (special_is_trivial(function))
        return function->role == FUNCTION_DESTRUCTOR
                   ? cast_c_style(sema, function->type->target, object, location)
                   : trivial_assignment(sema, function, object, arguments.items[0], location);
    Expr *call = make_call(sema, function->type, function, arguments, location);
    call->left = object;
    call->is_virtual = function->vtable_slot >= 0;
    return call;
}

static bool allows_argument_lookup(const Expr *callee)
{
    const Id *id = &callee->overloads->id;
    return !id->qualifier && !callee->left && !callee->is_parenthesised &&
           (!id->found.count || !scope_class(id->found.items[0]->home));
}

/* Resolves a named callee. Without a written object, `*object` is only a stand-in for *this. */
static Function *choose(Sema *sema, const Expr *callee, ExprList arguments, Expr **object)
{
    const Id *id = &callee->overloads->id;
    Call call = {.name = id->name->text,
                 .location = callee->location,
                 .symbols = id->found,
                 .object = callee->left,
                 .arguments = arguments,
                 .template_arguments = id->has_arguments ? &id->arguments : NULL};
    if (allows_argument_lookup(callee))
        lookup_by_arguments(sema, id->name, arguments, &call.symbols);
    if (!call.symbols.count) {
        report_undeclared(sema, id, "");
        return NULL;
    }
    const Class *record = scope_class(call.symbols.items[0]->home);
    if (!call.object && record && member_has_this(sema, record))
        call.object =
            expr_create(sema, EXPR_UNINITIALISED, sema->context.this_type->target, VALUE_LVALUE, callee->location);
    *object = call.object;
    return overload_choose(sema, &call);
}

static Expr *call_by_name(Sema *sema, const Expr *callee, ExprList arguments)
{
    Location location = callee->location;
    const Id *id = &callee->overloads->id;
    Expr *object, *answer = id->found.count || arguments.count ? NULL : site_call(sema, id);
    if (answer)
        return answer;
    Function *function = choose(sema, callee, arguments, &object);
    if (!function)
        return expr_unknown(sema, location);
    if (function->role != FUNCTION_PLAIN && !object)
        return report_expr(sema, location, "the member function '%s' needs an object",
                           sema_entity_name(sema, &function->entity));
    if (!callee->left)
        object = function->role == FUNCTION_PLAIN ? NULL : expr_dereference(sema, member_this(sema, location));
    Expr *call = call_function(sema, function, object, arguments, location);
    call->is_virtual &= !id->qualifier;
    return call;
}

static Expr *call_bound(Sema *sema, const Expr *callee, ExprList arguments, Location location)
{
    if (!callee->right) /* the destructor of a scalar */
        return cast_c_style(sema, type_basic(sema, TYPE_VOID), callee->left, location);
    Type *type = callee->right->type->target;
    if (!qualifiers_include(type->this_qualifiers, callee->left->type->qualifiers))
        return report_expr(sema, location, "'%s' cannot be called on '%s'", sema_type_name(sema, callee->right->type),
                           sema_type_name(sema, callee->left->type));
    Expr *call = make_call(sema, type, NULL, arguments, location);
    call->left = callee->left;
    call->right = callee->right;
    return call;
}

/* NULL after an error. */
static Expr *function_pointer(Sema *sema, Expr *callee, Location location)
{
    Expr *pointer = callee->type->record && !conversion_functions(sema, callee->type).count
                        ? callee
                        : conversion_to_scalar(sema, callee, NULL);
    if (pointer->type->kind == TYPE_POINTER && pointer->type->target->kind == TYPE_FUNCTION)
        return pointer;
    if (callee->kind == EXPR_VARIABLE && callee->variable->entity.name)
        report_error(sema, location, "'%s' cannot be called: its type is '%s'", callee->variable->entity.name->text,
                     sema_type_name(sema, callee->type));
    else if (!expr_is_unknown(pointer))
        report_error(sema, location, "a value of type '%s' cannot be called", sema_type_name(sema, callee->type));
    return NULL;
}

Expr *call_expr(Sema *sema, Expr *callee, ExprList arguments, Location location)
{
    if (expr_is_unknown(callee) || exprs_are_unknown(arguments))
        return expr_unknown(sema, location);
    Expr *method = callee->type->record ? member_named(sema, callee, id_operator_name(sema, "()"), location) : NULL;
    if (method)
        return call_expr(sema, method, arguments, location);
    if (callee->kind == EXPR_OVERLOADS)
        return call_by_name(sema, callee, arguments);
    if (callee->kind == EXPR_BOUND_METHOD)
        return call_bound(sema, callee, arguments, location);
    /* A template's argument names its function outright. */
    const Expr *named = callee->kind == EXPR_ADDRESS ? callee->left : callee;
    if (named->kind == EXPR_FUNCTION && arguments.count == named->type->parameters.count)
        return call_function(sema, named->function, NULL, arguments, location);
    Expr *pointer = function_pointer(sema, callee, location);
    if (!pointer)
        return expr_unknown(sema, location);
    Expr *call = make_call(sema, pointer->type->target, NULL, arguments, location);
    call->right = pointer;
    return call;
}

Expr *call_library(Sema *sema, const char *name, ExprList arguments, Location location)
{
    return call_expr(sema, member_name(sema, lookup_global_id(sema, name, location)), arguments, location);
}

Expr *call_throw(Sema *sema, Expr *thrown, Location location)
{
    if (context_in_device_code(sema))
        return report_unsupported(sema, location, "'throw' in device code");
    Expr *call = thrown ? call_library(sema, "__simt_throw", exprs_of(sema, thrown, NULL), location)
                        : call_library(sema, "__simt_rethrow", (ExprList){0}, location);
    call->is_throw = true;
    return call;
}

/* NULL after an error. */
static Expr **convert_configuration(Sema *sema, ExprList written, Location location)
{
    enum { VALUES = 4 };
    const Symbol *dim3 = lookup_library(sema, false, "dim3");
    if (written.count < 2 || written.count > VALUES || !dim3 ||
        (dim3->kind != SYMBOL_TAG && dim3->kind != SYMBOL_TYPE)) {
        report_error(sema, location,
                     "expected a grid, a block, and at most shared bytes and a stream between <<< and >>>");
        return NULL;
    }
    Type *types[VALUES] = {dim3->type, dim3->type, type_basic(sema, TYPE_UNSIGNED_LONG),
                           type_pointer(sema, type_basic(sema, TYPE_VOID))};
    Expr **values = ARENA_ARRAY(sema->arena, Expr *, VALUES);
    for (int i = 0; i < VALUES; i++)
        values[i] = i < written.count ? initialise_copy(sema, types[i], written.items[i])
                                      : expr_integer(sema, types[i], 0, location);
    return exprs_are_unknown((ExprList){values, VALUES, VALUES}) ? NULL : values;
}

static bool choose_kernel(Sema *sema, Expr *launch, Expr *callee, ExprList arguments)
{
    if (callee->kind != EXPR_OVERLOADS) {
        launch->right = function_pointer(sema, callee, launch->location);
        return launch->right != NULL;
    }
    Expr *object;
    Function *kernel = launch->function = choose(sema, callee, arguments, &object);
    if (kernel && !(kernel->spaces & SPACE_GLOBAL)) {
        report_error(sema, launch->location, "'%s' is not a __global__ function, so it cannot be launched",
                     kernel->entity.name->text);
        report_note(sema, kernel->entity.location, "it is declared here");
        return false;
    }
    return kernel && function_use(sema, kernel, launch->location);
}

Expr *call_launch(Sema *sema, Expr *callee, ExprList configuration, ExprList arguments, Location location)
{
    Expr *launch = expr_create(sema, EXPR_LAUNCH, type_basic(sema, TYPE_VOID), VALUE_PRVALUE, callee->location);
    launch->configuration = convert_configuration(sema, configuration, location);
    if (!launch->configuration || expr_is_unknown(callee) || exprs_are_unknown(arguments) ||
        !choose_kernel(sema, launch, callee, arguments))
        return expr_unknown(sema, location);
    const Type *type = launch->function ? launch->function->type : launch->right->type->target;
    launch->arguments = call_arguments(sema, type, launch->function, arguments, location);
    return exprs_are_unknown(launch->arguments) ? expr_unknown(sema, location) : launch;
}

static Expr *on_va_list(Sema *sema, ExprKind kind, Type *type, Expr *list, Location location)
{
    const Symbol *symbol = lookup_library(sema, false, "__builtin_va_list");
    list = symbol && symbol->kind == SYMBOL_TYPE ? initialise_copy(sema, type_decayed(sema, symbol->type), list)
                                                 : report_expr(sema, location, "va_list is not declared");
    return expr_is_unknown(list) || type->is_dependent ? expr_unknown(sema, location)
                                                       : expr_wrap(sema, kind, type, VALUE_PRVALUE, list);
}

Expr *call_va_start(Sema *sema, ExprList arguments, Location location)
{
    if (!arguments.count || !sema->context.body || !sema->context.body->function->type->is_variadic)
        return report_expr(sema, location, "va_start needs a list, and a function whose parameters end in '...'");
    return on_va_list(sema, EXPR_VA_START, type_basic(sema, TYPE_VOID), arguments.items[0], location);
}

Expr *call_va_arg(Sema *sema, Expr *list, Type *type, Location location)
{
    if (!type_require_complete(sema, type, location))
        return expr_unknown(sema, location);
    return on_va_list(sema, EXPR_VA_ARG, type->unqualified, list, location);
}
