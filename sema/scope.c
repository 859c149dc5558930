/* Scopes and the symbols in them. Scopes outlive their closing brace, since templates and deferred bodies are parsed
 * in them later. */
#include "sema/analysis.h"

Scope *scope_create(Sema *sema, ScopeKind kind, Scope *parent, Entity *entity)
{
    return ARENA_MAKE(sema->arena, Scope, .kind = kind, .parent = parent, .entity = entity,
                      .is_internal = parent && parent->is_internal);
}

static Symbol *link_symbol(Sema *sema, Scope *scope, Symbol *symbol, const Name *name, int position)
{
    symbol->name = name ? name : sema->tokens[position].spelling;
    symbol->position = position;
    symbol->home = scope;
    symbol->access = scope->kind == SCOPE_CLASS ? scope_class(scope)->state->access : ACCESS_PUBLIC;
    symbol->older = map_get(&scope->symbols, symbol->name);
    map_put(sema->arena, &scope->symbols, symbol->name, symbol);
    return symbol;
}

Symbol *scope_add(Sema *sema, Scope *scope, SymbolKind kind, const Name *name, int position)
{
    Symbol *symbol = ARENA_MAKE(sema->arena, Symbol, .kind = kind, .location = sema_location(sema, position));
    return link_symbol(sema, scope, symbol, name, position);
}

Symbol *scope_import(Sema *sema, Scope *scope, const Symbol *symbol, const Name *name, int position)
{
    return link_symbol(sema, scope, arena_copy(sema->arena, symbol, sizeof *symbol), name, position);
}

Symbol *scope_own(Sema *sema, Scope *scope, const Name *name, int position)
{
    if (scope->skimmed.count)
        namespace_parse_skimmed(sema, scope, name, position);
    return map_get(&scope->symbols, name);
}

void scope_check_unused(Sema *sema, Scope *scope, const Id *id)
{
    /* The library declares more than the user asked for, so the user's names hide its own. */
    for (int left = scope->joined; left >= 0; left--, scope = scope->parent)
        for (Symbol *symbol = map_get(&scope->symbols, id->name); symbol; symbol = symbol->older)
            if (symbol->kind != SYMBOL_TAG && !sema_is_library(sema, symbol->position)) {
                report_error(sema, id->location, "'%s' is already declared in this scope", id->name->text);
                report_note(sema, symbol->location, "the earlier declaration is here");
                return;
            }
}

Scope *scope_declaring(Scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE || scope->kind == SCOPE_PARAMETERS)
        scope = scope->parent;
    return scope->viewed ? scope->viewed : scope;
}

Scope *scope_namespace(Scope *scope)
{
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->viewed ? scope->viewed : scope->parent;
    return scope;
}

Class *scope_class(const Scope *scope)
{
    scope = scope->viewed ? scope->viewed : scope;
    return scope->kind == SCOPE_CLASS ? (Class *)scope->entity : NULL;
}

Class *scope_enclosing_class(Scope *scope)
{
    while (scope && !(scope_class(scope) && !scope_class(scope)->is_closure))
        scope = scope->parent;
    return scope ? scope_class(scope) : NULL;
}

Entity *scope_owner(Scope *scope)
{
    while (!scope->entity || scope->kind == SCOPE_ENUM)
        scope = scope->viewed ? scope->viewed : scope->parent;
    return scope->entity;
}

bool scope_encloses(const Scope *outer, const Scope *inner)
{
    while (inner && inner != outer && inner->viewed != outer)
        inner = inner->parent;
    return inner != NULL;
}

Scope *scope_view(Sema *sema, Scope *target, Scope *lexical)
{
    if (scope_encloses(target, lexical))
        return lexical;
    Scope *view = scope_create(sema, SCOPE_VIEW, scope_view(sema, scope_declaring(target->parent), lexical), NULL);
    view->viewed = target;
    return view;
}

void scope_enter_qualified(Sema *sema, Scope *target)
{
    sema->context.scope = scope_view(sema, target, sema->context.scope);
}

Entity entity_make(Sema *sema, EntityKind kind, const Name *name, Scope *home, Location location)
{
    Class *record = scope_class(home);
    return (Entity){.kind = kind,
                    .name = name,
                    .parent = scope_owner(home),
                    .location = location,
                    .access = record ? record->state->access : ACCESS_PUBLIC,
                    .is_bundled = source_is_bundled(sema->compilation, location)};
}
