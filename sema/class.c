/* Classes: their declarations, bases, fields and virtual functions. The members of a template's instance and of a
 * library class are parsed only when the class has to be complete. */
#include "sema/analysis.h"

Class *class_create(Sema *sema, const Name *name, Scope *home, TokenKind key, Location location)
{
    const Class *outer = scope_class(home);
    Class *record = ARENA_MAKE(
        sema->arena, Class, .entity = entity_make(sema, ENTITY_CLASS, name, home, location),
        .is_union = key == TOKEN_UNION, .alignment = 1,
        .state = ARENA_MAKE(sema->arena, struct ClassState, .is_templated = outer && outer->state->is_templated));
    record->state->scope = scope_create(sema, SCOPE_CLASS, home, &record->entity);
    record->type = type_of_tag(sema, record, NULL);
    return record;
}

static Class *declare_class(Sema *sema, Scope *home, const Tag *tag)
{
    Class *record =
        class_create(sema, tag->id ? tag->id->name : NULL, home, tag->key, tag->id ? tag->id->location : tag->location);
    if (tag->id)
        scope_add(sema, home, SYMBOL_TAG, tag->id->name, tag->id->position)->type = record->type;
    return record;
}

/* As in `struct stat buffer;` and `friend class Node;`. */
static Type *elaborated(Sema *sema, const Tag *tag)
{
    Id id = *tag->id;
    lookup_id(sema, &id, id.qualifier || tag->is_friend ? WANT_QUALIFIER : WANT_TAG);
    Type *type = id_type(sema, &id);
    if (type || id.is_opaque)
        return type ? type : type_basic(sema, TYPE_UNKNOWN);
    if (id.qualifier) {
        report_undeclared(sema, &id, "");
        return type_basic(sema, TYPE_UNKNOWN);
    }
    Scope *home = scope_declaring(sema->context.scope);
    while (home->kind != SCOPE_NAMESPACE && home->kind != SCOPE_BLOCK)
        home = scope_declaring(home->parent);
    return declare_class(sema, home, tag)->type;
}

static Class *find_earlier(Sema *sema, Scope *home, const Tag *tag)
{
    for (Symbol *symbol = scope_own(sema, home, tag->id->name, tag->id->position); symbol; symbol = symbol->older) {
        Class *record = symbol->kind == SYMBOL_TAG ? symbol->type->record : NULL;
        bool hides_library = sema_is_library(sema, symbol->position) && !sema_is_library(sema, tag->id->position);
        if (record && !(hides_library && record->state->definition && !range_is_empty(tag->body)))
            return record;
    }
    return NULL;
}

void class_attach_definition(Sema *sema, Class *record, Tag *tag)
{
    if (record->state->definition) {
        report_error(sema, tag->id->location, "'%s' is already defined", sema_entity_name(sema, &record->entity));
        report_note(sema, record->entity.location, "the earlier definition is here");
        return;
    }
    record->state->definition = tag;
    record->state->scope->parent = scope_view(sema, scope_declaring(record->state->scope->parent), sema->context.scope);
    record->entity.location = tag->id ? tag->id->location : tag->location;
    record->entity.is_bundled = source_is_bundled(sema->compilation, record->entity.location);
    bool waits =
        tag->id && tag->stands_alone && (record->state->is_templated || sema_is_library(sema, tag->body.begin));
    if (!waits)
        class_complete(sema, record, tag->location);
}

Type *class_specifier(Sema *sema, Tag *tag)
{
    bool has_body = !range_is_empty(tag->body);
    if (tag->is_friend && tag->id)
        class_add_friend(sema, sema->context.scope, tag->id->name);
    if (sema->context.head && tag->id && tag->stands_alone) {
        if (!context_in_pattern(sema))
            return specialise_class(sema, tag);
        template_declare_class(sema, tag);
        return type_basic(sema, TYPE_UNKNOWN);
    }
    if (!has_body && (!tag->stands_alone || tag->is_friend || (tag->id && tag->id->has_arguments)))
        return elaborated(sema, tag);
    if (tag->id && (tag->id->is_opaque || tag->id->has_arguments)) {
        if (tag->id->has_arguments)
            report_error(sema, tag->location, "expected 'template <>' before a specialisation");
        return type_basic(sema, TYPE_UNKNOWN);
    }
    Scope *qualifier = tag->id ? tag->id->qualifier : NULL;
    Scope *home = qualifier ? qualifier : scope_declaring(sema->context.scope);
    Class *record = tag->id ? find_earlier(sema, home, tag) : NULL;
    record = record ? record : declare_class(sema, home, tag);
    if (has_body)
        class_attach_definition(sema, record, tag);
    return record->type;
}

static void parse_waiting_bodies(Sema *sema)
{
    FunctionList waiting = sema->waiting_bodies;
    sema->waiting_bodies = (FunctionList){0};
    vector_each (function, waiting)
        body_define(sema, *function, (*function)->entity.location);
}

static void parse_definition(Sema *sema, Class *record, Location use)
{
    struct ClassState *state = record->state;
    const Tag *tag = state->definition;
    int open = sema->tokens[tag->body.end - 1].partner;
    Context saved = context_enter(sema, state->scope);
    if (state->is_templated)
        sema->context.instantiation = context_instantiation(sema, &record->entity, use);
    state->is_open = true;
    sema->open_classes++;
    record->is_union = tag->key == TOKEN_UNION;
    marks_check(sema, tag->marks);
    state->requested_alignment = marks_alignment(sema, tag->marks);
    state->is_managed = marks_find(tag->marks, "simt_managed");
    state->is_packed = marks_find(tag->marks, "packed");
    state->packing = sema->tokens[open].packing;
    state->base_access = tag->key == TOKEN_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    if (record->entity.name)
        scope_add(sema, state->scope, SYMBOL_TAG, record->entity.name, open)->type = record->type;
    state->access = state->base_access;
    if (open > tag->body.begin)
        sema_parse(sema, GOAL_BASES, (Range){tag->body.begin + 1, open});
    sema_parse(sema, GOAL_DECLARATIONS, (Range){open + 1, tag->body.end - 1});
    class_finish(sema, record);
    context_leave(sema, saved);
    if (--sema->open_classes == 0)
        parse_waiting_bodies(sema);
}

bool class_complete(Sema *sema, Class *record, Location use)
{
    struct ClassState *state = record->state;
    if (record->is_complete || state->is_open)
        return record->is_complete;
    if (!state->definition && record->entity.origin)
        instantiate_choose_definition(sema, record, use);
    else if (!state->definition && record->entity.parent->kind == ENTITY_CLASS)
        instantiate_attachments(sema, record->entity.parent, record->entity.name);
    else if (!state->definition)
        namespace_parse_skimmed(sema, scope_namespace(state->scope), record->entity.name, POSITION_LAST);
    if (state->definition && !record->is_complete && !state->is_open)
        parse_definition(sema, record, use);
    return record->is_complete;
}

static bool is_complete(Sema *sema, Type *type, Location use)
{
    if (type->kind == TYPE_ARRAY)
        return is_complete(sema, type->target, use) && (type->length >= 0 || type->bound);
    return type->record ? class_complete(sema, type->record, use) : type->kind != TYPE_VOID;
}

bool sema_complete_type(Sema *sema, Type *type)
{
    return is_complete(sema, type, sema_location(sema, sema->position));
}

bool type_require_complete(Sema *sema, Type *type, Location location)
{
    if (type->is_dependent || is_complete(sema, type, location))
        return !type->is_dependent;
    report_error(sema, location, "the type '%s' is incomplete here", sema_type_name(sema, type));
    return false;
}

bool class_is_final(const Class *record)
{
    return record->state->definition && marks_find(record->state->definition->marks, "final");
}

static Access access_of(TokenKind keyword)
{
    return keyword == TOKEN_PUBLIC ? ACCESS_PUBLIC : keyword == TOKEN_PRIVATE ? ACCESS_PRIVATE : ACCESS_PROTECTED;
}

void class_add_base(Sema *sema, Type *base, Range specifier, int uses_before)
{
    Class *record = scope_class(sema->context.scope);
    Location location = sema_location(sema, specifier.begin);
    if (!base->record && !base->is_dependent)
        report_error(sema, location, "the base '%s' is not a class", sema_type_name(sema, base));
    if (!base->record || !type_require_complete(sema, base, location))
        return;
    if (class_is_final(base->record))
        report_error(sema, location, "'%s' is final, so it cannot be a base", sema_type_name(sema, base));
    for (int i = specifier.begin; i < specifier.begin + 2; i++) {
        TokenKind kind = sema->tokens[i].kind;
        if (kind == TOKEN_VIRTUAL)
            record->unsupported = "virtual inheritance";
        else if (kind == TOKEN_PUBLIC || kind == TOKEN_PRIVATE || kind == TOKEN_PROTECTED)
            record->state->base_access = access_of(kind);
    }
    record->state->has_dependent_base |= sema->parameter_uses != uses_before;
    if (record->base) {
        record->unsupported = "multiple inheritance";
        vector_push(sema->arena, &record->state->extra_bases, base->unqualified);
    } else {
        record->base = base->record;
    }
}

void class_set_access(Sema *sema, int position)
{
    Class *record = scope_class(sema->context.scope);
    TokenKind kind = sema->tokens[position].kind;
    if (!record)
        report_error(sema, sema_location(sema, position), "'%s' belongs inside a class", token_kind_spelling(kind));
    else
        record->state->access = access_of(kind);
}

Field *class_add_field(Sema *sema, Class *record, const Name *name, Type *type, Location location)
{
    Field *field =
        ARENA_MAKE(sema->arena, Field, .entity = entity_make(sema, ENTITY_FIELD, name, record->state->scope, location),
                   .type = type, .bit_width = -1, .state = ARENA_NEW(sema->arena, struct FieldState));
    vector_push(sema->arena, &record->fields, field);
    return field;
}

void class_declare_field(Sema *sema, Declared *declared)
{
    Scope *home = declared_home(declared);
    Type *type = declared->type;
    if (type_has_placeholder(type) || type_is_bare_template(type))
        type = report_expr(sema, declared->location, "the type of a data member cannot be deduced")->type;
    else if (!type_is_reference(type) && !type_require_complete(sema, type_element(type), declared->location))
        type = type_basic(sema, TYPE_UNKNOWN);
    else if (type->kind == TYPE_ARRAY && type->length < 0)
        type = type_array(sema, type->target, 0);
    Field *field = class_add_field(sema, scope_class(home), declared->name, type, declared->location);
    field->is_mutable = declared->specifiers->flags & SPECIFIER_MUTABLE;
    field->state->alignment = marks_alignment(sema, declared->marks);
    field->state->is_packed = marks_find(declared->marks, "packed");
    if (marks_spaces(declared->marks) & ~SPACE_HOST)
        report_warning(sema, declared->location, "a data member has no memory space of its own; this one is ignored");
    if (declared->name) {
        scope_check_unused(sema, home, declared->declarator->id);
        scope_add(sema, home, SYMBOL_FIELD, declared->name, declared->declarator->id->position)->field = field;
    }
    declared->field = field;
    declared->defers_initialiser = true;
}

void class_set_width(Sema *sema, Declared *declared, Expr *width)
{
    width = constant_require(sema, width, type_basic(sema, TYPE_LONG), "a bit-field's width");
    if (expr_is_unknown(width) || declared->type->is_dependent)
        return;
    if (!declared->field || !type_is_discrete(declared->type))
        report_error(sema, declared->location, "only a data member of integer or enum type can be a bit-field");
    else if (width->integer < (declared->name != NULL) || width->integer > 8 * type_size(declared->type))
        report_error(sema, width->location, "the width does not suit a bit-field of type '%s'",
                     sema_type_name(sema, declared->type));
    else
        declared->field->bit_width = (int)width->integer;
}

void class_add_friend(Sema *sema, Scope *scope, const Name *name)
{
    Class *record = scope_class(scope_declaring(scope));
    if (!record)
        return;
    vector_push(sema->arena, &record->state->friends, name);
    for (Class *base = record->base; base; base = base->base)
        base->state->has_befriending_heir = true;
}

static bool overrides(const Function *function, const Function *other)
{
    if (function->role == FUNCTION_DESTRUCTOR)
        return other->role == FUNCTION_DESTRUCTOR;
    return function->role == FUNCTION_METHOD && function->entity.name == other->entity.name &&
           function_same_parameters(function->type, other->type);
}

static void check_override(Sema *sema, Class *record, const Function *function, const Function *other)
{
    Type *result = function->type->target, *promised = other->type->target;
    bool is_covariant = result->kind == promised->kind && (result->kind == TYPE_POINTER || type_is_reference(result)) &&
                        class_distance(sema, result->target, promised->target) >= 0;
    if (other->state->is_final)
        report_error(sema, function->entity.location, "'%s' is final, so it cannot be overridden",
                     sema_signature(sema, other));
    else if (result != promised && !is_covariant && !result->is_dependent && !promised->is_dependent)
        report_error(sema, function->entity.location, "'%s' overrides a function that returns '%s'",
                     sema_signature(sema, function), sema_type_name(sema, promised));
    else if (is_covariant && !promised->target->record->vtable.count && (result->target->record->vtable.count > 0) &&
             !promised->target->record->is_empty)
        record->unsupported = "a covariant result whose base has no virtual function";
}

static void add_to_vtable(Sema *sema, Class *record, Function *function)
{
    for (int slot = 0; slot < record->vtable.count; slot++)
        if (overrides(function, record->vtable.items[slot])) {
            check_override(sema, record, function, record->vtable.items[slot]);
            record->vtable.items[slot] = function;
            function->vtable_slot = slot;
            return;
        }
    if (function->state->must_override && !record->unsupported && !report_has_errors(sema))
        report_error(sema, function->entity.location,
                     "'%s' is marked 'override', but no base has such a virtual function",
                     sema_signature(sema, function));
    if (function->state->is_virtual) {
        function->vtable_slot = record->vtable.count;
        vector_push(sema->arena, &record->vtable, function);
    } else if (function->is_pure) {
        report_error(sema, function->entity.location, "'%s' is not virtual, so it cannot be pure",
                     function->entity.name->text);
    }
}

void class_finish(Sema *sema, Class *record)
{
    if (record->base) {
        vector_each (inherited, record->base->vtable)
            vector_push(sema->arena, &record->vtable, *inherited);
        record->unsupported = record->unsupported ? record->unsupported : record->base->unsupported;
    }
    vector_each (field, record->fields) {
        const Class *member = type_element((*field)->type)->record;
        if (member && member->unsupported && !record->unsupported)
            record->unsupported = member->unsupported;
    }
    record->state->access = ACCESS_PUBLIC;
    special_declare_members(sema, record);
    vector_each (method, record->state->methods)
        add_to_vtable(sema, record, *method);
    layout_class(sema, record);
    record->state->is_open = false;
    record->is_complete = true;
}

int class_distance(Sema *sema, const Type *derived, const Type *base)
{
    if (!derived->record || !base->record)
        return -1;
    if (derived->record != base->record)
        sema_complete_type(sema, derived->unqualified);
    int distance = 0;
    for (const Class *record = derived->record; record; record = record->base, distance++) {
        if (record == base->record)
            return distance;
        vector_each (extra, record->state->extra_bases)
            if (class_distance(sema, *extra, base) >= 0)
                return distance + 1;
    }
    return -1;
}

const Function *class_pure_function(const Class *record)
{
    vector_each (function, record->vtable)
        if ((*function)->is_pure)
            return *function;
    return NULL;
}
