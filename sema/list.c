/* Initialisation from braces ([dcl.init.list], [dcl.init.aggr]). */
#include <string.h>

#include "sema/analysis.h"

typedef struct {
    Sema *sema;
    ExprList items;
    int next;
    Location location;
    bool has_failed;
} Cursor;

Type *list_element_type(const Type *type)
{
    const Template *origin = type->record ? type->record->entity.origin : type->origin;
    TemplateArguments arguments = type->record ? type->record->entity.arguments : type->arguments;
    bool is_list = origin && origin->entity.is_bundled && arguments.count == 1 &&
                   strcmp(origin->entity.name->text, "initializer_list") == 0;
    return is_list ? arguments.items[0].type : NULL;
}

Type *list_type(Sema *sema, Type *element, Location location)
{
    const Symbol *symbol = lookup_library(sema, true, "initializer_list");
    if (!symbol || symbol->kind != SYMBOL_TEMPLATE)
        return report_expr(sema, location, "std::initializer_list is not declared")->type;
    TemplateArguments arguments = {0};
    vector_push(sema->arena, &arguments, argument_of_type(element));
    return instantiate_type(sema, symbol->origin, arguments, location);
}

Expr *list_field_default(Sema *sema, Field *field)
{
    Deferred *fallback = field->state->fallback;
    if (fallback->is_open)
        return report_expr(sema, field->entity.location, "the initialiser of '%s' needs itself",
                           field->entity.name->text);
    if (!fallback->result) {
        fallback->is_open = true;
        Context saved = context_enter(sema, fallback->scope);
        sema->context.this_type = type_pointer(sema, ((Class *)field->entity.parent)->type);
        Parsed parsed = sema_parse(sema, GOAL_INITIALISER, fallback->range);
        fallback->result = parsed.failed ? expr_unknown(sema, field->entity.location)
                                         : initialise(sema, field->type, parsed.initialiser);
        context_leave(sema, saved);
        fallback->is_open = false;
    }
    return fallback->result;
}

static bool is_aggregate(Sema *sema, Type *type)
{
    return type->kind == TYPE_ARRAY ||
           (type->record && sema_complete_type(sema, type) && type->record->state->is_aggregate);
}

static Expr *peek(const Cursor *cursor)
{
    return cursor->next < cursor->items.count ? cursor->items.items[cursor->next] : NULL;
}

static Expr *checked(Cursor *cursor, Expr *value)
{
    cursor->has_failed |= expr_is_unknown(value);
    return value;
}

/* Compilers let most narrowing pass with a warning, but it does count when a template tests an expression. */
static void check_narrowing(Sema *sema, const Type *to, Expr *item)
{
    const Type *from = item->type;
    if (!sema->context.failures || !sema->context.unevaluated || !type_is_numeric(from) || !type_is_numeric(to))
        return;
    Expr *constant = constant_fold(sema, expr_value(sema, item));
    bool widens = type_size(from) < type_size(to), narrows;
    if (type_is_floating(from))
        narrows = !type_is_floating(to) || (!constant && to->kind < from->kind);
    else if (type_is_floating(to) || constant)
        narrows = !constant ||
                  expr_arithmetic(sema, expr_arithmetic(sema, constant, to->unqualified), type_basic(sema, TYPE_LONG))
                          ->integer != constant->integer;
    else if (to->kind == TYPE_BOOL || from->kind == TYPE_BOOL)
        narrows = from->kind != TYPE_BOOL;
    else
        narrows = type_is_signed(from) == type_is_signed(to) ? type_size(from) > type_size(to)
                                                             : type_is_signed(from) || !widens;
    *sema->context.failures += narrows;
}

static Expr *element(Cursor *cursor, Type *type, Expr *item)
{
    check_narrowing(cursor->sema, type, item);
    return checked(cursor, initialise_copy(cursor->sema, type, item));
}

static Expr *take_aggregate(Cursor *cursor, Type *type);

static Expr *empty_value(Cursor *cursor, Type *type)
{
    return checked(cursor,
                   initialise_copy(cursor->sema, type, expr_braces(cursor->sema, (ExprList){0}, cursor->location)));
}

/* One item initialises the subobject, unless its own braces were left out. */
static Expr *take(Cursor *cursor, Type *type)
{
    Sema *sema = cursor->sema;
    Expr *item = peek(cursor);
    bool is_whole = item->kind == EXPR_BRACES || !is_aggregate(sema, type) || initialise_is_string(type, item) ||
                    (type->record && conversion_find(sema, item, type, 0).rank != RANK_NONE);
    int first = cursor->next;
    Expr *elided = is_whole ? NULL : take_aggregate(cursor, type);
    if (cursor->next > first)
        return elided;
    cursor->next++;
    return element(cursor, type, item);
}

static bool is_zero(const Expr *value)
{
    if (value->kind == EXPR_AGGREGATE) {
        vector_each (argument, value->arguments)
            if (*argument && !is_zero(*argument))
                return false;
        return !value->left;
    }
    return value->kind == EXPR_ZERO ||
           (value->kind == EXPR_INTEGER && value->type->kind != TYPE_MEMBER_POINTER && !value->integer) ||
           (value->kind == EXPR_FLOATING && value->floating == 0);
}

/* NULL if the items that are left are not for this array. */
static Expr *take_element(Cursor *cursor, Type *type, int index)
{
    enum { LARGEST_INDEX = 1 << 20 };
    Expr *item = peek(cursor);
    if (!item || item->kind != EXPR_DESIGNATED)
        return item ? take(cursor, type) : NULL;
    if (!item->right || item->right->integer < index || item->right->integer > LARGEST_INDEX)
        return NULL;
    if (item->right->integer > index)
        return empty_value(cursor, type);
    cursor->next++;
    return checked(cursor, initialise_copy(cursor->sema, type, item->left));
}

static void take_elements(Cursor *cursor, Expr *array)
{
    Sema *sema = cursor->sema;
    Type *type = array->type;
    for (Expr *element; array->arguments.count != type->length &&
                        (element = take_element(cursor, type->target, array->arguments.count));)
        vector_push(sema->arena, &array->arguments, element);
    if (type->length < 0 && !type->bound) {
        array->type = type_array(sema, type->target, array->arguments.count);
    } else if (array->arguments.count != type->length) {
        Expr *rest = empty_value(cursor, type->target);
        array->left = is_zero(rest) ? NULL : rest;
    }
}

static bool holds(const Field *field, const Name *name)
{
    if (field->entity.name || !field->type->record)
        return field->entity.name == name;
    vector_each (inner, field->type->record->fields)
        if (holds(*inner, name))
            return true;
    return false;
}

/* NULL if the next item is not for this field. */
static Expr *take_field(Cursor *cursor, Field *field)
{
    Expr *item = peek(cursor);
    if (!item || (item->kind == EXPR_DESIGNATED && !holds(field, item->designator)))
        return NULL;
    if (item->kind != EXPR_DESIGNATED)
        return take(cursor, field->type);
    if (!field->entity.name)
        return take_aggregate(cursor, field->type);
    cursor->next++;
    return element(cursor, field->type, item->left);
}

static Expr *default_field(Cursor *cursor, Field *field)
{
    if (!field->state->fallback)
        return empty_value(cursor, field->type);
    Expr *value = checked(cursor, list_field_default(cursor->sema, field));
    return expr_wrap(cursor->sema, EXPR_FIELD_DEFAULT, value->type, value->category, value);
}

static bool is_padding(const Field *field)
{
    return !field->entity.name && field->bit_width >= 0;
}

static void take_union(Cursor *cursor, Expr *object)
{
    Expr *value = NULL;
    vector_each (field, object->type->record->fields) {
        if (value || is_padding(*field))
            continue;
        value = take_field(cursor, *field);
        if (value || !object->field || (*field)->state->fallback)
            object->field = *field;
    }
    if (object->field && (value || object->field->state->fallback))
        vector_push(cursor->sema->arena, &object->arguments, value ? value : default_field(cursor, object->field));
    else
        object->kind = EXPR_ZERO;
}

static void take_members(Cursor *cursor, Expr *object)
{
    const Class *record = object->type->record;
    if (record->base) {
        bool is_given = peek(cursor) && peek(cursor)->kind != EXPR_DESIGNATED;
        vector_push(cursor->sema->arena, &object->arguments,
                    is_given ? take(cursor, record->base->type) : empty_value(cursor, record->base->type));
    }
    vector_each (field, record->fields) {
        Expr *value = is_padding(*field) ? NULL : take_field(cursor, *field);
        vector_push(cursor->sema->arena, &object->arguments,
                    value || is_padding(*field) ? value : default_field(cursor, *field));
    }
}

static Expr *take_aggregate(Cursor *cursor, Type *type)
{
    Expr *object = expr_create(cursor->sema, EXPR_AGGREGATE, type->unqualified, VALUE_PRVALUE, cursor->location);
    (type->kind == TYPE_ARRAY ? take_elements : type->record->is_union ? take_union : take_members)(cursor, object);
    return object;
}

static Expr *initialise_aggregate(Sema *sema, Type *type, const Expr *braces)
{
    Cursor cursor = {sema, braces->arguments, 0, braces->location, false};
    Expr *object = take_aggregate(&cursor, type);
    const Expr *left_over = peek(&cursor);
    if (left_over && left_over->kind == EXPR_DESIGNATED)
        return report_expr(sema, left_over->location, "'%s' has no member '%s' at this point in its order",
                           sema_type_name(sema, type), left_over->designator->text);
    if (left_over)
        return report_expr(sema, left_over->location, "too many initialisers for '%s'", sema_type_name(sema, type));
    return cursor.has_failed ? expr_unknown(sema, braces->location) : object;
}

/* The library's class is a pointer and a length. */
static Expr *make_list(Sema *sema, Type *type, const Expr *braces)
{
    Type *each = type_qualified(sema, list_element_type(type), QUALIFIER_CONST);
    Expr *array = expr_create(sema, EXPR_AGGREGATE, type_array(sema, each, braces->arguments.count), VALUE_PRVALUE,
                              braces->location);
    vector_each (item, braces->arguments) {
        check_narrowing(sema, each, *item);
        vector_push(sema->arena, &array->arguments, initialise_copy(sema, each, *item));
    }
    if (exprs_are_unknown(array->arguments))
        return expr_unknown(sema, braces->location);
    Expr *list = expr_create(sema, EXPR_AGGREGATE, type, VALUE_PRVALUE, braces->location);
    list->arguments =
        exprs_of(sema, expr_value(sema, array),
                 expr_integer(sema, type_basic(sema, TYPE_UNSIGNED_LONG), array->arguments.count, braces->location));
    return list;
}

static bool takes_list(const Symbol *symbol)
{
    TypeList parameters = symbol_function(symbol)->type->parameters;
    return parameters.count && list_element_type(type_referred(parameters.items[0]));
}

/* Constructors that take an initializer_list come first ([over.match.list]). */
static Expr *by_constructor(Sema *sema, Type *type, Expr *braces, bool is_direct)
{
    Call call = initialise_constructor_call(sema, type, braces->arguments, braces->location), whole = call;
    whole.arguments = exprs_of(sema, braces, NULL);
    whole.symbols = (SymbolList){0};
    vector_each (symbol, call.symbols)
        if (takes_list(*symbol))
            vector_push(sema->arena, &whole.symbols, *symbol);
    call.without_explicit = !is_direct;
    Resolution resolution = {0};
    if (!braces->arguments.count && overload_resolve(sema, &call).best)
        return initialise_value(sema, type, braces->location);
    if (whole.symbols.count)
        resolution = overload_resolve(sema, &whole);
    if (resolution.best)
        return initialise_by_constructor(sema, type, overload_accept(sema, &whole, &resolution), whole.arguments,
                                         braces->location);
    if (braces->arguments.count == 1 && braces->arguments.items[0]->type->record == type->record)
        return initialise_copy(sema, type, braces->arguments.items[0]);
    Expr *object =
        initialise_by_constructor(sema, type, overload_choose(sema, &call), braces->arguments, braces->location);
    object->is_braced = true;
    return object;
}

Expr *list_initialise(Sema *sema, Type *type, Expr *braces, bool is_direct)
{
    Expr *only = braces->arguments.count == 1 ? braces->arguments.items[0] : NULL;
    if (type_is_reference(type)) {
        bool binds_item = only && conversion_is_reference_related(sema, only->type, type->target);
        return initialise_copy(sema, type, binds_item ? only : initialise_copy(sema, type->target, braces));
    }
    if (!type_require_complete(sema, type->kind == TYPE_ARRAY ? type->target : type, braces->location))
        return expr_unknown(sema, braces->location);
    if (is_aggregate(sema, type))
        return only && (initialise_is_string(type, only) || class_distance(sema, only->type, type) >= 0)
                   ? initialise_copy(sema, type, only)
                   : initialise_aggregate(sema, type, braces);
    if (list_element_type(type) && braces->arguments.count && !(only && only->type->unqualified == type))
        return make_list(sema, type, braces);
    if (type->record)
        return by_constructor(sema, type, braces, is_direct);
    if (only)
        check_narrowing(sema, type, only);
    if (only && is_direct && type->enumeration && type->enumeration->state->is_fixed && type_is_integer(only->type))
        return cast_c_style(sema, type, only, braces->location);
    return only && !is_direct ? initialise_copy(sema, type, only)
                              : initialise_direct(sema, type, braces->arguments, braces->location);
}
