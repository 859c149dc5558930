/* Structured bindings ([dcl.struct.bind]): an unnamed variable, and a reference to each of its parts. */
#include "sema/analysis.h"

typedef struct {
    Variable *whole;
    Type *type;
    Location location;
    const Class *record;
    int64_t count;
    bool is_tuple;
} Source;

static TemplateArguments arguments_of(Sema *sema, Expr *index, Type *type)
{
    TemplateArguments arguments = {0};
    if (index)
        vector_push(sema->arena, &arguments, argument_of_value(sema, index));
    if (type)
        vector_push(sema->arena, &arguments, argument_of_type(type));
    return arguments;
}

/* std::tuple_size<type>::value, or -1. */
static int64_t tuple_size(Sema *sema, Type *type, Location location)
{
    const Symbol *symbol = lookup_library(sema, true, "tuple_size");
    if (!symbol || symbol->kind != SYMBOL_TEMPLATE)
        return -1;
    Type *size = instantiate_type(sema, symbol->origin, arguments_of(sema, NULL, type->unqualified), location);
    if (!size->record || !class_complete(sema, size->record, location))
        return -1;
    SymbolList found =
        lookup_in(sema, size->record->state->scope, name_of(sema->compilation, "value"), POSITION_LAST, WANT_ANYTHING);
    Expr *value = found.count
                      ? constant_require(sema, member_symbol(sema, found.items[0], location), NULL, "a tuple's size")
                      : NULL;
    return value && !expr_is_unknown(value) ? value->integer : -1;
}

static Expr *tuple_part(Sema *sema, const Source *source, Expr *object, int index)
{
    const Name *get = name_of(sema->compilation, "get");
    if (source->whole->type->kind != TYPE_REFERENCE)
        object = expr_moved(sema, object);
    Id id = {.name = get,
             .location = source->location,
             .has_arguments = true,
             .arguments =
                 arguments_of(sema, expr_integer(sema, type_basic(sema, TYPE_INT), index, source->location), NULL),
             .found = lookup_in(sema, source->type->record->state->scope, get, POSITION_LAST, WANT_ANYTHING)};
    if (id_template(&id))
        return call_expr(sema, member_access(sema, object, &id), (ExprList){0}, source->location);
    id.found = (SymbolList){0};
    lookup_by_arguments(sema, get, exprs_of(sema, object, NULL), &id.found);
    return call_expr(sema, member_name(sema, &id), exprs_of(sema, object, NULL), source->location);
}

static Expr *part(Sema *sema, const Source *source, int index)
{
    Expr *object = expr_variable(sema, source->whole, source->location);
    if (source->is_tuple)
        return tuple_part(sema, source, object, index);
    if (source->record)
        return member_field(sema, expr_to_base(sema, object, source->record->type), source->record->fields.items[index],
                            source->location);
    return operator_subscript(sema, object, expr_integer(sema, type_basic(sema, TYPE_LONG), index, source->location),
                              source->location);
}

static Source examine(Sema *sema, Variable *whole)
{
    Source source = {whole, type_referred(whole->type), whole->entity.location, NULL, -1, false};
    if (source.type->kind == TYPE_ARRAY)
        source.count = source.type->length;
    if (!source.type->record || !sema_complete_type(sema, source.type))
        return source;
    source.count = tuple_size(sema, source.type, source.location);
    source.is_tuple = source.count >= 0;
    if (!source.is_tuple) {
        source.record = source.type->record;
        while (!source.record->fields.count && source.record->base)
            source.record = source.record->base;
        source.count = source.record->fields.count;
    }
    return source;
}

static Variable *declare_whole(Sema *sema, const Declared *declared, const Initialiser *initialiser)
{
    Variable *whole = variable_create(sema, NULL, declared->type, declared->location);
    Expr *value = initialiser->value;
    if (value && value->type->kind == TYPE_ARRAY && !type_is_reference(whole->type)) {
        /* The copy mentions its source once for each element. */
        Type *reference = type_reference(sema, type_basic(sema, TYPE_AUTO), TYPE_RVALUE_REFERENCE);
        Expr *source = expr_variable(sema, variable_hidden(sema, reference, value), value->location);
        whole->type = type_qualified(sema, value->type, whole->type->qualifiers);
        whole->initialiser = initialise_memberwise(sema, whole->type,
                                                   value->category == VALUE_LVALUE ? source : expr_moved(sema, source));
    } else {
        variable_initialise(sema, whole, initialiser);
    }
    statement_add(sema, STMT_DECLARE, declared->location)->variable = whole;
    return whole;
}

void bindings_declare(Sema *sema, Declared *declared, const Initialiser *initialiser)
{
    if (sema->context.scope->kind != SCOPE_BLOCK || (declared->specifiers->flags & SPECIFIER_STATIC)) {
        Expr *unknown = report_unsupported(sema, declared->location, "a structured binding with static storage");
        vector_each (name, declared->declarator->bindings)
            scope_add(sema, sema->context.scope, SYMBOL_CONSTANT, NULL, name->begin)->value = unknown;
        return;
    }
    RangeList names = declared->declarator->bindings;
    Source source = examine(sema, declare_whole(sema, declared, initialiser));
    if (source.count != names.count && !source.type->is_dependent)
        report_error(sema, source.location, "'%s' cannot be split into %d parts", sema_type_name(sema, source.type),
                     names.count);
    for (int i = 0; i < names.count; i++) {
        int position = names.items[i].begin;
        Expr *value = source.count == names.count ? part(sema, &source, i) : expr_unknown(sema, source.location);
        if (expr_is_bit_field(value))
            value = report_unsupported(sema, source.location, "a structured binding to a bit-field");
        Variable *variable =
            variable_hidden(sema, type_reference(sema, type_basic(sema, TYPE_AUTO), TYPE_RVALUE_REFERENCE), value);
        variable->entity.name = sema->tokens[position].spelling;
        variable->entity.location = sema_location(sema, position);
        variable->state->declared_type = value->type;
        scope_add(sema, sema->context.scope, SYMBOL_VARIABLE, NULL, position)->variable = variable;
    }
}
