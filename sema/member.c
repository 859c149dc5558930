/* Names in expressions, and access to members ([expr.prim.id], [expr.ref]). */
#include "sema/analysis.h"

Expr *member_this(Sema *sema, Location location)
{
    if (!sema->context.this_type)
        return report_expr(sema, location, "there is no 'this' outside a member function");
    if (sema->context.body && sema->context.body->lambda && !sema->context.unevaluated)
        return lambda_this(sema, location);
    return expr_create(sema, EXPR_THIS, sema->context.this_type, VALUE_PRVALUE, location);
}

Expr *member_field(Sema *sema, Expr *object, Field *field, Location location)
{
    object = expr_materialised(sema, object);
    if (expr_is_unknown(object))
        return expr_unknown(sema, location);
    Expr *member = expr_create(sema, EXPR_MEMBER, type_referred(field->type), VALUE_LVALUE, location);
    member->left = object;
    member->field = field;
    if (!type_is_reference(field->type)) {
        member->type = type_qualified(sema, field->type,
                                      object->type->qualifiers & (field->is_mutable ? QUALIFIER_VOLATILE : ~0u));
        member->category = object->category;
    }
    return member;
}

static Class *field_class(const Symbol *symbol)
{
    while (symbol->container && symbol->container->kind == SYMBOL_FIELD)
        symbol = symbol->container;
    return (Class *)symbol->field->entity.parent;
}

/* Goes through the anonymous structs and unions around the field. */
static Expr *reach_field(Sema *sema, Expr *object, const Symbol *symbol, Location location)
{
    if (symbol->kind == SYMBOL_VARIABLE)
        return lambda_local(sema, symbol->variable, location);
    if (symbol->container)
        object = reach_field(sema, object, symbol->container, location);
    else
        object = expr_to_base(sema, expr_materialised(sema, object), field_class(symbol)->type);
    return member_field(sema, object, symbol->field, location);
}

bool member_has_this(Sema *sema, const Class *record)
{
    return sema->context.this_type && class_distance(sema, sema->context.this_type->target, record->type) >= 0;
}

static Expr *implicit_field(Sema *sema, const Symbol *symbol, Location location)
{
    const Symbol *outermost = symbol;
    while (outermost->container)
        outermost = outermost->container;
    if (outermost->kind == SYMBOL_VARIABLE)
        return reach_field(sema, NULL, symbol, location);
    Class *record = field_class(symbol);
    if (member_has_this(sema, record))
        return reach_field(sema, expr_dereference(sema, member_this(sema, location)), symbol, location);
    if (sema->context.unevaluated)
        return reach_field(sema, expr_create(sema, EXPR_UNINITIALISED, record->type, VALUE_LVALUE, location), symbol,
                           location);
    return report_expr(sema, location, "the member '%s' needs an object of '%s'", symbol->name->text,
                       sema_entity_name(sema, &record->entity));
}

static Expr *named_variable(Sema *sema, Variable *variable, Location location)
{
    bool awaits_type =
        type_has_placeholder(variable->type) || (variable->type->kind == TYPE_ARRAY && variable->type->length < 0);
    if (awaits_type && variable->storage == STORAGE_STATIC)
        variable_define(sema, variable, location);
    if (type_has_placeholder(variable->type))
        return report_expr(sema, location, "'%s' is used before its type is deduced", variable->entity.name->text);
    return lambda_local(sema, variable, location);
}

Expr *member_symbol(Sema *sema, Symbol *symbol, Location location)
{
    access_check_member(sema, symbol, location);
    switch (symbol->kind) {
    case SYMBOL_VARIABLE: return named_variable(sema, symbol->variable, location);
    case SYMBOL_FIELD: return implicit_field(sema, symbol, location);
    case SYMBOL_CONSTANT: return expr_copy(sema, symbol->value, location);
    default: return report_expr(sema, location, "expected a value, but '%s' is not one", symbol->name->text);
    }
}

static Expr *overloads_of(Sema *sema, const Id *id, Expr *object)
{
    Expr *expr = expr_create(sema, EXPR_OVERLOADS, type_basic(sema, TYPE_UNTYPED), VALUE_LVALUE, id->location);
    expr->overloads = ARENA_MAKE(sema->arena, struct Overloads, .id = *id);
    expr->left = object;
    return expr;
}

static Expr *undeclared(Sema *sema, const Id *id)
{
    Expr *name = site_variable(sema, id);
    if (name)
        return name;
    /* The arguments may still lead to it. */
    if (!id->qualifier && sema->tokens[id->position + 1].kind == TOKEN_LEFT_PAREN)
        return overloads_of(sema, id, NULL);
    report_undeclared(sema, id, "");
    return expr_unknown(sema, id->location);
}

Expr *member_name(Sema *sema, Id *id)
{
    if (id->is_opaque || arguments_are_dependent(id->arguments))
        return expr_unknown(sema, id->location);
    if (!id->found.count)
        return undeclared(sema, id);
    Symbol *symbol = id->found.items[0];
    if (symbol_is_function(symbol))
        return overloads_of(sema, id, NULL);
    if (symbol->kind != SYMBOL_TEMPLATE || symbol->origin->kind != TEMPLATE_VARIABLE || !id->has_arguments)
        return member_symbol(sema, symbol, id->location);
    Variable *variable = instantiate_variable(sema, symbol->origin, id->arguments, id->location);
    return variable ? named_variable(sema, variable, id->location) : expr_unknown(sema, id->location);
}

Expr *member_arrow(Sema *sema, Expr *pointer, Location location)
{
    enum { LONGEST_CHAIN = 64 };
    for (int i = 0; pointer->type->record && i < LONGEST_CHAIN; i++) {
        Expr *method = member_named(sema, pointer, id_operator_name(sema, "->"), location);
        if (!method)
            return report_expr(sema, location, "'%s' is not a pointer; did you mean '.'?",
                               sema_type_name(sema, pointer->type));
        pointer = call_expr(sema, method, (ExprList){0}, location);
    }
    pointer = expr_value(sema, pointer);
    if (pointer->type->kind != TYPE_POINTER && !expr_is_unknown(pointer))
        return report_expr(sema, location, "'->' needs a pointer, not '%s'", sema_type_name(sema, pointer->type));
    return expr_dereference(sema, pointer);
}

static Expr *bound_method(Sema *sema, Expr *object, Expr *pointer)
{
    Expr *bound = expr_wrap(sema, EXPR_BOUND_METHOD, type_basic(sema, TYPE_UNTYPED), VALUE_PRVALUE, object);
    bound->right = pointer;
    return bound;
}

Expr *member_after_object(Sema *sema, Expr *object, Expr *value)
{
    const Expr *root = object;
    while (root->kind == EXPR_MEMBER || root->kind == EXPR_DEREFERENCE ||
           (root->kind == EXPR_CAST && root->left->kind != EXPR_CALL))
        root = root->left;
    if (root->kind == EXPR_VARIABLE || root->kind == EXPR_THIS || expr_is_unknown(value))
        return value;
    Expr *sequence = expr_wrap(sema, EXPR_COMMA, value->type, value->category, expr_discarded(sema, object));
    sequence->right = value;
    return sequence;
}

Expr *member_access(Sema *sema, Expr *object, Id *id)
{
    if (expr_is_unknown(object) || arguments_are_dependent(id->arguments))
        return expr_unknown(sema, id->location);
    if (!object->type->record && id->kind == ID_DESTRUCTOR)
        return bound_method(sema, object, NULL);
    if (!object->type->record) {
        bool meant_arrow = object->type->kind == TYPE_POINTER && object->type->target->record;
        return report_expr(sema, id->location, "'%s' has no member named '%s'%s", sema_type_name(sema, object->type),
                           id->name->text, meant_arrow ? "; did you mean '->'?" : "");
    }
    if (id->is_opaque)
        return expr_unknown(sema, id->location);
    Symbol *symbol = id->found.count ? id->found.items[0] : NULL;
    const Class *owner = symbol ? scope_class(symbol->home) : NULL;
    if (!symbol || (owner && class_distance(sema, object->type, owner->type) < 0)) {
        id->qualifier = object->type->record->state->scope;
        report_undeclared(sema, id, "");
        return expr_unknown(sema, id->location);
    }
    access_check_base(sema, object->type->record, owner, id->location);
    if (symbol_is_function(symbol))
        return overloads_of(sema, id, object);
    if (symbol->kind != SYMBOL_FIELD)
        return member_after_object(sema, object, member_name(sema, id));
    access_check_member(sema, symbol, id->location);
    return reach_field(sema, object, symbol, id->location);
}

Expr *member_named(Sema *sema, Expr *object, const Name *name, Location location)
{
    if (!object->type->record || !sema_complete_type(sema, object->type))
        return NULL;
    Id id = {.name = name,
             .location = location,
             .found = lookup_in(sema, object->type->record->state->scope, name, POSITION_LAST, WANT_ANYTHING)};
    return id.found.count ? member_access(sema, object, &id) : NULL;
}

Expr *member_pointer_to(Sema *sema, Id *id)
{
    const Symbol *symbol = id->found.items[0];
    access_check_member(sema, symbol, id->location);
    if (symbol->container)
        return report_unsupported(sema, id->location, "a pointer to a member of an anonymous struct or union");
    if (type_is_reference(symbol->field->type) || symbol->field->bit_width >= 0)
        return report_expr(sema, id->location, "there can be no pointer to the member '%s'", id->name->text);
    Type *type = type_member_pointer(sema, field_class(symbol)->type, symbol->field->type);
    Expr *pointer = expr_create(sema, EXPR_MEMBER_POINTER, type, VALUE_PRVALUE, id->location);
    pointer->field = symbol->field;
    return pointer;
}

Expr *member_through_pointer(Sema *sema, Expr *object, Expr *pointer, Location location)
{
    pointer = expr_value(sema, pointer);
    if (expr_is_unknown(object) || expr_is_unknown(pointer))
        return expr_unknown(sema, location);
    if (pointer->type->kind != TYPE_MEMBER_POINTER || class_distance(sema, object->type, pointer->type->owner) < 0)
        return report_expr(sema, location, "'%s' does not point to a member of '%s'",
                           sema_type_name(sema, pointer->type), sema_type_name(sema, object->type));
    object = expr_to_base(sema, expr_materialised(sema, object), pointer->type->owner);
    if (pointer->type->target->kind == TYPE_FUNCTION)
        return bound_method(sema, object, pointer);
    Type *type = type_qualified(sema, pointer->type->target, object->type->qualifiers);
    Expr *member = expr_wrap(sema, EXPR_POINTED_MEMBER, type, object->category, object);
    member->right = pointer;
    return member;
}
