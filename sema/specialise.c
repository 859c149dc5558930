/* Explicit specialisations and explicit instantiations ([temp.expl.spec], [temp.explicit]). */
#include "sema/analysis.h"

/* Other files may call it, so it is emitted even if this one does not. */
static void export_function(Sema *sema, Function *function, Location location)
{
    struct FunctionState *state = function->state;
    if (sema->context.head->is_extern || function->entity.is_bundled || state->is_specialised || state->is_deleted ||
        state->synthesise || function->is_pure)
        return;
    function->is_inline = false;
    state->is_exported = true;
    if (!state->instantiation)
        state->instantiation = context_instantiation(sema, &function->entity, location);
    vector_push(sema->arena, &sema->definitions.functions, function);
}

Type *specialise_class(Sema *sema, Tag *tag)
{
    Id *id = tag->id;
    lookup_id(sema, id, WANT_QUALIFIER);
    Type *type = id_type(sema, id);
    Class *record = type ? type->record : NULL;
    if (!record || !(record->entity.origin || record->state->is_templated)) {
        if (!id->is_opaque && !(type && type->kind == TYPE_UNKNOWN))
            report_error(sema, id->location, "expected an instance of a class template, not '%s'", id->name->text);
        return type_basic(sema, TYPE_UNKNOWN);
    }
    if (sema->context.head->role == HEAD_INSTANTIATION) {
        if (type_require_complete(sema, type, id->location))
            vector_each (method, record->state->methods)
                export_function(sema, *method, id->location);
    } else if (record->is_complete && record->state->is_templated) {
        report_error(sema, id->location, "'%s' is specialised after it was instantiated", sema_type_name(sema, type));
    } else {
        if (record->state->is_templated)
            record->state->definition = NULL;
        record->state->is_templated = false;
        if (!range_is_empty(tag->body))
            class_attach_definition(sema, record, tag);
    }
    return type;
}

static Function *find_function(Sema *sema, const Declared *declared)
{
    Id id = *declared->declarator->id;
    id.name = function_key_of_id(sema, &id);
    id.found = (SymbolList){0};
    SymbolList found = id.qualifier ? lookup_in(sema, id.qualifier, id.name, id.position, WANT_ANYTHING)
                                    : lookup_unqualified(sema, id.name, id.position, WANT_ANYTHING);
    vector_each (symbol, found)
        if ((*symbol)->kind == SYMBOL_TEMPLATE || scope_class((*symbol)->home))
            vector_push(sema->arena, &id.found, *symbol);
    Function *function = overload_by_type(sema, &id, declared->type);
    if (!function && !id.is_opaque && (!declared->type->is_dependent || type_has_placeholder(declared->type)))
        report_error(sema, id.location, "no template '%s' matches the type '%s'", declared->name->text,
                     sema_type_name(sema, declared->type));
    return function;
}

void specialise_function(Sema *sema, Declared *declared)
{
    Function *function = find_function(sema, declared);
    if (!function)
        return;
    if (sema->context.head->role == HEAD_INSTANTIATION) {
        export_function(sema, function, declared->location);
        return;
    }
    struct FunctionState *state = function->state;
    if (!state->is_specialised && state->progress != DEFINITION_NONE) {
        report_error(sema, declared->location, "'%s' is specialised after it was instantiated",
                     sema_signature(sema, function));
        return;
    }
    const Function *again = function_of_declared(sema, declared, state->home);
    if (!state->is_specialised) {
        state->body = (Range){0};
        state->is_deleted = function->is_inline = function->is_constexpr = function->runs_anywhere = false;
        function->spaces = again->spaces ? 0 : function->spaces;
    }
    state->is_specialised = true;
    function->is_inline |= again->is_constexpr || (declared->specifiers->flags & SPECIFIER_INLINE);
    function_merge(sema, function, again);
    declared->function = function;
}

void specialise_variable(Sema *sema, Declared *declared)
{
    Id *id = declared->declarator->id;
    lookup_id(sema, id, WANT_ANYTHING);
    Template *origin = id_template(id);
    TemplateArguments slots;
    if (sema->context.head->role == HEAD_INSTANTIATION || id->is_opaque)
        return;
    if (id->found.count && id->found.items[0]->kind == SYMBOL_VARIABLE && id->qualifier) {
        declared->variable = id->found.items[0]->variable;
    } else if (!origin || origin->kind != TEMPLATE_VARIABLE) {
        report_error(sema, id->location, "'%s' is not a variable template", id->name->text);
    } else if (arguments_match(sema, origin, id->arguments, &slots, id->location)) {
        declared->variable = variable_of_declared(sema, declared, origin->home);
        instance_record(sema, &declared->variable->entity, origin, slots);
    }
}
