/* Initialisation ([dcl.init]), which is also how every implicit conversion is carried out. The result is a prvalue of
 * the unqualified type, or for a reference the glvalue that it binds to. */
#include <string.h>

#include "sema/analysis.h"

static Expr *mismatch(Sema *sema, const Expr *from, const Type *to)
{
    if (from->kind == EXPR_OVERLOADS)
        return report_expr(sema, from->location, "no '%s' converts to '%s'", from->overloads->id.name->text,
                           sema_type_name(sema, to));
    if (type_is_reference(to) && from->type->unqualified == to->target->unqualified)
        return report_expr(sema, from->location, "'%s' cannot bind to an %s of type '%s'", sema_type_name(sema, to),
                           from->category == VALUE_LVALUE ? "lvalue" : "rvalue", sema_type_name(sema, from->type));
    return report_expr(sema, from->location, "cannot convert '%s' to '%s'", sema_type_name(sema, from->type),
                       sema_type_name(sema, to));
}

Expr *initialise_qualified(Sema *sema, Expr *pointer, Type *type)
{
    return pointer->type == type || expr_is_unknown(pointer) ? pointer : expr_cast(sema, CAST_BITS, type, pointer);
}

static Expr *to_accessible_base(Sema *sema, Expr *expr, const Type *derived, Type *base)
{
    access_check_base(sema, derived->record, base->record, expr->location);
    return expr_to_base(sema, expr, base);
}

static Expr *convert_pointer(Sema *sema, Expr *value, Type *to)
{
    Type *from = value->type;
    if (from->kind != to->kind) {
        Expr *null = expr_integer(sema, to, 0, value->location);
        return value->kind == EXPR_INTEGER ? null : operator_binary(sema, TOKEN_COMMA, value, null, value->location);
    }
    if (to->kind == TYPE_POINTER && to->target->record)
        value = to_accessible_base(sema, value, from->target, to->target);
    return initialise_qualified(sema, value, to);
}

static Expr *from_overloads(Sema *sema, Expr *from, Type *to)
{
    Type *wanted = to->kind == TYPE_FUNCTION ? to : to->target && to->target->kind == TYPE_FUNCTION ? to->target : NULL;
    return expr_chosen(sema, from, overload_by_type(sema, &from->overloads->id, wanted));
}

/* For a standard conversion that has been found to exist. */
static Expr *convert_scalar(Sema *sema, Expr *from, Type *to)
{
    Expr *value = expr_value(sema, from->kind == EXPR_OVERLOADS ? from_overloads(sema, from, to) : from);
    if (expr_is_unknown(value) || value->type == to)
        return value;
    return type_is_nullable(to) ? convert_pointer(sema, value, to) : expr_arithmetic(sema, value, to);
}

Call initialise_constructor_call(Sema *sema, Type *type, ExprList arguments, Location location)
{
    const Name *name = type->record->entity.name;
    Call call = {.name = name ? name->text : "constructor", .location = location, .arguments = arguments};
    for (const Class *record = type->record; record;
         record = record->state->inherits_constructors ? record->base : NULL)
        for (Symbol *symbol = map_get(&record->state->scope->symbols, sema->constructor_key); symbol;
             symbol = symbol->older)
            if (record == type->record || symbol->kind != SYMBOL_FUNCTION ||
                special_family(symbol->function) != SPECIAL_COPY)
                vector_push(sema->arena, &call.symbols, symbol);
    return call;
}

static Function *own_constructor(Sema *sema, Class *record, Function *constructor)
{
    return function_class(constructor) == record
               ? constructor
               : special_inherited_constructor(sema, record, own_constructor(sema, record->base, constructor));
}

Expr *initialise_by_constructor(Sema *sema, Type *type, Function *constructor, ExprList arguments, Location location)
{
    if (!constructor || !function_use(sema, constructor, location))
        return expr_unknown(sema, location);
    const Function *pure = class_pure_function(type->record);
    if (pure && sema->context.constructs_base != type->record)
        return report_expr(sema, location, "'%s' is abstract, since '%s' is pure", sema_type_name(sema, type),
                           sema_signature(sema, pure));
    constructor = own_constructor(sema, type->record, constructor);
    arguments = call_arguments(sema, constructor->type, constructor, arguments, location);
    if (exprs_are_unknown(arguments))
        return expr_unknown(sema, location);
    if (special_is_trivial(constructor))
        return arguments.count ? expr_cast(sema, CAST_LOAD, type->unqualified, arguments.items[0])
                               : expr_create(sema, EXPR_UNINITIALISED, type->unqualified, VALUE_PRVALUE, location);
    Expr *expr = expr_create(sema, EXPR_CONSTRUCT, type->unqualified, VALUE_PRVALUE, location);
    expr->function = constructor;
    expr->arguments = arguments;
    return expr;
}

static Expr *construct(Sema *sema, Type *type, ExprList arguments, bool is_direct, Location location)
{
    if (!type_require_complete(sema, type, location))
        return expr_unknown(sema, location);
    Expr *only = arguments.count == 1 ? arguments.items[0] : NULL;
    if (only && only->category == VALUE_PRVALUE && only->type->record == type->record) {
        if (only->type->qualifiers) {
            only = expr_copy(sema, only, only->location);
            only->type = type->unqualified;
        }
        return only;
    }
    Call call = initialise_constructor_call(sema, type, arguments, location);
    call.without_explicit = !is_direct;
    Resolution resolution = overload_resolve(sema, &call);
    /* An explicit conversion function serves a direct initialisation too. */
    if (only && is_direct && only->type->record && (!resolution.best || resolution.is_ambiguous)) {
        Conversion conversion = conversion_find(sema, only, type, CONVERT_EXPLICITLY);
        if (conversion.function && conversion.function->is_conversion && !conversion.is_ambiguous)
            return initialise_copy(sema, type, call_function(sema, conversion.function, only, (ExprList){0}, location));
    }
    return initialise_by_constructor(sema, type, overload_accept(sema, &call, &resolution), arguments, location);
}

static Expr *convert(Sema *sema, Type *type, Expr *from, unsigned options);

static Expr *bind_reference(Sema *sema, Type *type, Expr *from)
{
    Type *target = type->target;
    if (from->kind == EXPR_OVERLOADS && target->kind == TYPE_FUNCTION)
        return from_overloads(sema, from, target);
    if (expr_is_bit_field(from) && type->kind == TYPE_REFERENCE && !(target->qualifiers & QUALIFIER_CONST))
        return report_expr(sema, from->location, "'%s' cannot bind to a bit-field", sema_type_name(sema, type));
    if (!conversion_is_reference_related(sema, from->type, target) || expr_is_bit_field(from))
        from = convert(sema, target, from, 0);
    from = expr_materialised(sema, from);
    from = target->record ? to_accessible_base(sema, from, from->type, target) : from;
    return expr_is_unknown(from) ? from : expr_reinterpret(sema, from, target, from->category);
}

bool initialise_is_string(const Type *array, const Expr *from)
{
    if (array->kind != TYPE_ARRAY || from->kind != EXPR_STRING)
        return false;
    TypeKind element = array->target->kind, unit = from->type->target->kind;
    return element == unit || (unit == TYPE_CHAR && (element == TYPE_SIGNED_CHAR || element == TYPE_UNSIGNED_CHAR));
}

static Expr *from_string(Sema *sema, Type *type, const Expr *string)
{
    int64_t length = string->type->length;
    if (type->length >= 0 && type->length < length)
        return report_expr(sema, string->location, "the string and its final zero do not fit in '%s'",
                           sema_type_name(sema, type));
    Expr *value = expr_create(sema, EXPR_STRING, type->length < 0 ? type_array(sema, type->target, length) : type,
                              VALUE_PRVALUE, string->location);
    value->bytes = memcpy(arena_allocate(sema->arena, type_size(value->type)), string->bytes, type_size(string->type));
    return value;
}

static Expr *convert(Sema *sema, Type *type, Expr *from, unsigned options)
{
    if (expr_is_unknown(from) || type->is_dependent)
        return expr_unknown(sema, from->location);
    type = type->unqualified;
    if (from->kind == EXPR_BRACES)
        return list_initialise(sema, type, from, false);
    if (initialise_is_string(type, from))
        return from_string(sema, type, from);
    if (type->record && class_distance(sema, from->type, type) >= 0)
        return construct(sema, type, exprs_of(sema, from, NULL), false, from->location);
    if (type->record && !type_require_complete(sema, type, from->location))
        return expr_unknown(sema, from->location);
    Conversion conversion = conversion_find(sema, from, type, options);
    if (conversion.rank == RANK_NONE)
        return mismatch(sema, from, type);
    if (conversion.is_ambiguous)
        return report_expr(sema, from->location, "the conversion from '%s' to '%s' is ambiguous",
                           sema_type_name(sema, from->type), sema_type_name(sema, type));
    if (conversion.function && conversion.function->is_conversion)
        return convert(sema, type, call_function(sema, conversion.function, from, (ExprList){0}, from->location), 0);
    if (type_is_reference(type))
        return bind_reference(sema, type, from);
    if (conversion.function)
        return initialise_by_constructor(sema, type, conversion.function, exprs_of(sema, from, NULL), from->location);
    return convert_scalar(sema, from, type);
}

Expr *initialise_copy(Sema *sema, Type *type, Expr *from)
{
    return convert(sema, type, from, 0);
}

Expr *initialise_direct(Sema *sema, Type *type, ExprList arguments, Location location)
{
    if (type->is_dependent || exprs_are_unknown(arguments))
        return expr_unknown(sema, location);
    if (!arguments.count)
        return initialise_value(sema, type, location);
    if (type->record)
        return construct(sema, type, arguments, true, location);
    if (arguments.count > 1)
        return report_expr(sema, location, "too many values for '%s'", sema_type_name(sema, type));
    if (type->kind == TYPE_BOOL && arguments.items[0]->type->kind == TYPE_NULLPTR)
        return expr_integer(sema, type, false, location);
    return convert(sema, type, arguments.items[0], CONVERT_EXPLICITLY);
}

static Expr *each_element(Sema *sema, Type *type, Expr *element)
{
    if (expr_is_unknown(element))
        return element;
    if (element->kind == EXPR_UNINITIALISED || element->kind == EXPR_ZERO || element->kind == EXPR_INTEGER)
        return expr_create(sema, element->kind == EXPR_UNINITIALISED ? EXPR_UNINITIALISED : EXPR_ZERO,
                           type->unqualified, VALUE_PRVALUE, element->location);
    return expr_wrap(sema, EXPR_EACH_ELEMENT, type->unqualified, VALUE_PRVALUE, element);
}

Expr *initialise_default(Sema *sema, Type *type, Location location)
{
    if (type->is_dependent)
        return expr_unknown(sema, location);
    if (type->kind == TYPE_ARRAY)
        return each_element(sema, type, initialise_default(sema, type->target, location));
    if (type->record)
        return construct(sema, type, (ExprList){0}, true, location);
    if (type_is_reference(type) || type->kind == TYPE_FUNCTION)
        return report_expr(sema, location, "'%s' needs an initialiser", sema_type_name(sema, type));
    return expr_create(sema, EXPR_UNINITIALISED, type->unqualified, VALUE_PRVALUE, location);
}

Expr *initialise_value(Sema *sema, Type *type, Location location)
{
    if (type->kind == TYPE_ARRAY && !type->is_dependent)
        return each_element(sema, type, initialise_value(sema, type->target, location));
    Expr *value = initialise_default(sema, type, location);
    if (value->kind == EXPR_UNINITIALISED)
        value->kind = type->record ? EXPR_ZERO : type_is_floating(type) ? EXPR_FLOATING : EXPR_INTEGER;
    else if (value->kind == EXPR_CONSTRUCT)
        value->zero_first = value->function->state->is_defaulted;
    return value;
}

Expr *initialise_memberwise(Sema *sema, Type *type, Expr *from)
{
    if (type->kind != TYPE_ARRAY || expr_is_unknown(from))
        return initialise_direct(sema, type, exprs_of(sema, from, NULL), from->location);
    if (type->unqualified != from->type->unqualified || type_is_variable_length(type))
        return mismatch(sema, from, type);
    const Class *record = type_element(type)->record;
    if (!record || record->is_trivially_copyable)
        return expr_cast(sema, CAST_LOAD, type->unqualified, expr_materialised(sema, from));
    Variable *index = variable_create(sema, NULL, type_basic(sema, TYPE_LONG), from->location);
    Expr *element = operator_subscript(sema, from, expr_variable(sema, index, from->location), from->location);
    Expr *copy = expr_wrap(sema, EXPR_EACH_ELEMENT, type->unqualified, VALUE_PRVALUE,
                           initialise_memberwise(sema, type->target, element));
    copy->variable = index;
    return expr_is_unknown(copy->left) ? copy->left : copy;
}

Expr *initialise(Sema *sema, Type *type, const Initialiser *initialiser)
{
    if (initialiser->style == INITIALISE_DEFAULT)
        return initialise_default(sema, type, initialiser->location);
    if (initialiser->style == INITIALISE_PARENTHESES)
        return initialise_direct(sema, type, initialiser->arguments, initialiser->location);
    if (initialiser->style == INITIALISE_BRACES && !type->is_dependent && initialiser->value->kind == EXPR_BRACES)
        return list_initialise(sema, type->unqualified, initialiser->value, true);
    return initialise_copy(sema, type, initialiser->value);
}

void initialise_extend_temporaries(Expr *initialiser)
{
    Expr *expr = initialiser;
    switch (expr->kind) {
    case EXPR_TEMPORARY: expr->is_extended = true; break;
    case EXPR_MEMBER:
        if (type_is_reference(expr->field->type))
            return;
        break;
    case EXPR_CAST:
        if (expr->category == VALUE_PRVALUE)
            return;
        break;
    case EXPR_DEREFERENCE:
        if (expr->category == VALUE_XVALUE && expr->left->kind == EXPR_BINARY && expr->left->left->cast == CAST_DECAY)
            initialise_extend_temporaries(expr->left->left->left);
        return;
    case EXPR_CONDITIONAL: initialise_extend_temporaries(expr->right); break;
    case EXPR_COMMA: initialise_extend_temporaries(expr->right); return;
    case EXPR_AGGREGATE:
        vector_each (argument, expr->arguments)
            if (*argument)
                initialise_extend_temporaries(
                    list_element_type(expr->type) && (*argument)->kind == EXPR_CAST ? (*argument)->left : *argument);
        return;
    default: return;
    }
    initialise_extend_temporaries(expr->left);
}
