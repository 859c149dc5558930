/* Namespaces, `using`, and the library's declarations that wait in a namespace until their name is looked up. */
#include "sema/analysis.h"

static void use(Sema *sema, Scope *scope, Scope *used)
{
    vector_each (known, scope->used)
        if (*known == used)
            return;
    vector_push(sema->arena, &scope->used, used);
}

static Scope *find_reopened(Scope *outer, const Name *key)
{
    for (Symbol *symbol = map_get(&outer->symbols, key); symbol; symbol = symbol->older)
        if (symbol->kind == SYMBOL_NAMESPACE)
            return symbol->scope;
    vector_each (used, outer->used) {
        Scope *found = (*used)->is_inline && (*used)->entity->name ? find_reopened(*used, key) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

void namespace_open(Sema *sema, const Name *name, int position, bool is_inline)
{
    Scope *outer = sema->context.scope;
    if (outer->kind != SCOPE_NAMESPACE) {
        report_error(sema, sema_location(sema, position), "a namespace can only be defined inside a namespace");
        outer = scope_namespace(outer);
    }
    const Name *key = name ? name : name_of(sema->compilation, "(unnamed)");
    Scope *scope = find_reopened(outer, key);
    if (!scope) {
        Entity entity = entity_make(sema, ENTITY_NAMESPACE, name, outer, sema_location(sema, position));
        scope = scope_create(sema, SCOPE_NAMESPACE, outer, arena_copy(sema->arena, &entity, sizeof entity));
        scope->is_internal |= !name;
        scope->is_inline = is_inline || !name;
        scope_add(sema, outer, SYMBOL_NAMESPACE, key, position)->scope = scope;
        if (scope->is_inline)
            use(sema, outer, scope);
    }
    sema->context.scope = scope;
}

static Scope *named_namespace(Sema *sema, Id id)
{
    lookup_id(sema, &id, WANT_QUALIFIER);
    if (id.found.count && id.found.items[0]->kind == SYMBOL_NAMESPACE)
        return id.found.items[0]->scope;
    /* A directive alone uses nothing of a library that is lacking. */
    if (!id.is_opaque && !foreign_feature(sema, &id))
        report_undeclared(sema, &id, "the namespace ");
    return NULL;
}

void namespace_alias(Sema *sema, int position, const Id *target)
{
    Scope *scope = named_namespace(sema, *target);
    if (scope)
        scope_add(sema, sema->context.scope, SYMBOL_NAMESPACE, NULL, position)->scope = scope;
}

void namespace_use(Sema *sema, const Id *target)
{
    Scope *scope = named_namespace(sema, *target);
    if (scope) {
        use(sema, sema->context.scope, scope);
        if (!map_get(&sema->context.scope->used_since, scope))
            map_put(sema->arena, &sema->context.scope->used_since, scope, (void *)(intptr_t)target->position);
    }
}

void namespace_import(Sema *sema, const Id *written)
{
    Id id = *written;
    Class *record = scope_class(sema->context.scope);
    if (id.is_opaque)
        return;
    if (!id.qualifier) {
        report_error(sema, id.location, "expected a qualified name after 'using'");
        return;
    }
    Class *source = scope_class(id.qualifier);
    bool repeats_qualifier = id.position >= 2 && sema->tokens[id.position - 2].spelling == id.name;
    if (record && source && (id.name == source->entity.name || repeats_qualifier)) {
        record->state->inherits_constructors = true;
        return;
    }
    if (id.kind != ID_CONVERSION) /* which the parser has chosen by its type */
        lookup_id(sema, &id, WANT_ANYTHING);
    if (!id.found.count)
        report_undeclared(sema, &id, "");
    SymbolList tags = lookup_in(sema, id.qualifier, id.name, id.position, WANT_TAG);
    if (tags.count && id.found.count && tags.items[0] != id.found.items[0])
        scope_import(sema, sema->context.scope, tags.items[0], id.name, id.position);
    vector_each (symbol, id.found)
        scope_import(sema, sema->context.scope, *symbol, function_key_of_id(sema, &id), id.position);
}

void namespace_add_skimmed(Sema *sema, const Name *name, Skimmed *skimmed)
{
    Scope *scope = sema->context.scope;
    SkimmedList *list = map_get(&scope->skimmed, name);
    if (!list) {
        list = ARENA_NEW(sema->arena, SkimmedList);
        map_put(sema->arena, &scope->skimmed, name, list);
    }
    vector_push(sema->arena, list, skimmed);
}

void namespace_parse_skimmed(Sema *sema, Scope *scope, const Name *name, int position)
{
    SkimmedList *list = map_get(&scope->skimmed, name);
    while (list && list->count && list->items[0]->range.begin < position) {
        Skimmed *skimmed = list->items[0];
        *list = (SkimmedList){list->items + 1, list->count - 1, list->capacity - 1};
        if (skimmed->is_parsed)
            continue;
        skimmed->is_parsed = true;
        Context saved = context_enter(sema, scope);
        sema->context.is_extern_c = skimmed->is_extern_c;
        sema_parse(sema, GOAL_DECLARATION, skimmed->range);
        context_leave(sema, saved);
    }
}
