/* Enumerations. Without a fixed type, the values decide it as they do in gcc. */
#include "sema/analysis.h"

static Enum *create(Sema *sema, Scope *home, const Tag *tag)
{
    const Id *id = tag->id;
    Enum *enumeration = ARENA_MAKE(sema->arena, Enum,
                                   .entity = entity_make(sema, ENTITY_ENUM, id ? id->name : NULL, home, tag->location),
                                   .is_scoped = tag->is_scoped, .state = ARENA_NEW(sema->arena, struct EnumState));
    struct EnumState *state = enumeration->state;
    enumeration->type = type_of_tag(sema, NULL, enumeration);
    state->scope = scope_create(sema, SCOPE_ENUM, home, &enumeration->entity);
    state->is_fixed = tag->is_scoped || tag->underlying;
    if (tag->underlying && type_is_integer(tag->underlying))
        enumeration->type->target = tag->underlying->unqualified;
    else if (tag->underlying && !tag->underlying->is_dependent)
        report_error(sema, tag->location, "an enum's underlying type must be an integer type");
    state->promoted = type_promoted(sema, enumeration->type->target);
    if (id)
        scope_add(sema, home, SYMBOL_TAG, id->name, id->position)->type = enumeration->type;
    return enumeration;
}

static Enum *find_earlier(Sema *sema, Scope *home, const Tag *tag)
{
    for (Symbol *symbol = scope_own(sema, home, tag->id->name, tag->id->position); symbol; symbol = symbol->older)
        if (symbol->kind == SYMBOL_TAG &&
            sema_is_library(sema, symbol->position) == sema_is_library(sema, tag->id->position))
            return symbol->type->enumeration;
    return NULL;
}

static void choose_type(Sema *sema, Enum *enumeration, const Tag *tag)
{
    int64_t lowest = 0;
    uint64_t highest = 0;
    vector_each (entry, enumeration->state->values) {
        int64_t value = (*entry)->integer;
        if (value < 0 && type_is_signed((*entry)->type))
            lowest = value < lowest ? value : lowest;
        else if ((uint64_t)value > highest)
            highest = value;
    }
    static const TypeKind KINDS[] = {TYPE_SIGNED_CHAR, TYPE_SHORT, TYPE_INT, TYPE_LONG};
    int step = marks_find(tag->marks, "packed") ? 0 : 2;
    for (; step < 3; step++) {
        int bits = (8 << step) - (lowest < 0);
        if (highest >> bits == 0 && lowest >= -((int64_t)1 << bits))
            break;
    }
    enumeration->type->target = type_basic(sema, KINDS[step] + (lowest == 0));
    bool fits_int = lowest >= INT32_MIN && highest <= INT32_MAX;
    enumeration->state->promoted = fits_int                            ? type_basic(sema, TYPE_INT)
                                   : step == 3 && highest <= INT64_MAX ? type_basic(sema, TYPE_LONG)
                                                                       : enumeration->type->target;
}

static void define(Sema *sema, Enum *enumeration, const Tag *tag)
{
    struct EnumState *state = enumeration->state;
    if (state->is_defined) {
        report_error(sema, tag->location, "'%s' is already defined", sema_entity_name(sema, &enumeration->entity));
        return;
    }
    state->is_defined = true;
    Scope *outer = sema->context.scope;
    sema->context.scope = state->scope;
    sema_parse(sema, GOAL_ENUMERATORS, (Range){tag->body.begin + 1, tag->body.end - 1});
    sema->context.scope = outer;
    if (!state->is_fixed)
        choose_type(sema, enumeration, tag);
    vector_each (value, state->values)
        (*value)->type = enumeration->type;
}

Type *enum_specifier(Sema *sema, Tag *tag)
{
    bool has_body = !range_is_empty(tag->body);
    if (!has_body && !tag->stands_alone) {
        lookup_id(sema, tag->id, WANT_QUALIFIER);
        Type *type = id_type(sema, tag->id);
        if (!type && !tag->id->is_opaque)
            report_undeclared(sema, tag->id, "the enum ");
        return type ? type : type_basic(sema, TYPE_UNKNOWN);
    }
    Scope *home = tag->id && tag->id->qualifier ? tag->id->qualifier : scope_declaring(sema->context.scope);
    Enum *enumeration = tag->id ? find_earlier(sema, home, tag) : NULL;
    enumeration = enumeration ? enumeration : create(sema, home, tag);
    if (has_body)
        define(sema, enumeration, tag);
    return enumeration->type;
}

static Expr *successor(Sema *sema, const Enum *enumeration, Location location)
{
    if (!enumeration->state->values.count)
        return expr_integer(sema, type_basic(sema, TYPE_INT), 0, location);
    const Expr *last = vector_last(enumeration->state->values);
    bool outgrows = type_size(last->type) < 8 && last->integer >= INT32_MAX;
    return expr_integer(sema, outgrows ? type_basic(sema, TYPE_LONG) : type_promoted(sema, last->type),
                        (int64_t)((uint64_t)last->integer + 1), location);
}

void enum_add(Sema *sema, int position, Expr *value)
{
    Scope *scope = sema->context.scope;
    Enum *enumeration = (Enum *)scope->entity;
    Id id = {.name = sema->tokens[position].spelling, .location = sema_location(sema, position)};
    value = value ? value : successor(sema, enumeration, id.location);
    value = constant_require(sema, value, enumeration->state->is_fixed ? enumeration->type->target : NULL,
                             "an enumerator's value");
    value = expr_copy(sema, value, id.location);
    value->is_null_constant = false;
    if (!expr_is_unknown(value)) {
        if (value->type->kind == TYPE_ENUM)
            value->type = type_promoted(sema, value->type->target);
        vector_push(sema->arena, &enumeration->state->values, value);
    }
    scope_check_unused(sema, enumeration->is_scoped ? scope : scope->parent, &id);
    Symbol *symbol = scope_add(sema, scope, SYMBOL_CONSTANT, NULL, position);
    symbol->value = value;
    if (!enumeration->is_scoped)
        scope_import(sema, scope->parent, symbol, NULL, position);
}
