/* Access to members and bases ([class.access]). Friends are known by name alone, which errs on the side of accepting.
 */
#include "sema/analysis.h"

static bool is_befriended(const Class *record, const Entity *entity)
{
    vector_each (name, record->state->friends)
        if (*name == entity->name)
            return true;
    return false;
}

static bool may_access(Sema *sema, const Entity *entity, const Class *owner, Access access)
{
    if (entity == &owner->entity || is_befriended(owner, entity))
        return true;
    if (access != ACCESS_PROTECTED)
        return false;
    /* A friend of a derived class may use the base's protected members too. */
    return entity->kind == ENTITY_FUNCTION
               ? !function_class((const Function *)entity) && owner->state->has_befriending_heir
               : entity->kind == ENTITY_CLASS && class_distance(sema, ((const Class *)entity)->type, owner->type) >= 0;
}

static bool is_accessible(Sema *sema, const Class *owner, Access access)
{
    if (access == ACCESS_PUBLIC)
        return true;
    for (const Scope *scope = sema->context.scope; scope; scope = scope->parent) {
        const Entity *entity = scope->viewed ? scope->viewed->entity : scope->entity;
        if (entity && may_access(sema, entity, owner, access))
            return true;
    }
    const Instantiation *instance = sema->context.instantiation;
    return instance && instance->entity->kind == ENTITY_TEMPLATE && is_befriended(owner, instance->entity);
}

static const char *spelling(Access access)
{
    return access == ACCESS_PRIVATE ? "private" : "protected";
}

void access_check_member(Sema *sema, const Symbol *symbol, Location location)
{
    const Class *owner = scope_class(symbol->home);
    if (is_accessible(sema, owner, symbol->access))
        return;
    const Name *name = symbol->kind == SYMBOL_FUNCTION ? symbol->function->entity.name : symbol->name;
    report_error(sema, location, "'%s' is a %s member of '%s'", name->text, spelling(symbol->access),
                 sema_entity_name(sema, &owner->entity));
    report_note(sema, symbol->location, "it is declared here");
}

void access_check_base(Sema *sema, const Class *derived, const Class *base, Location location)
{
    for (; derived && base && derived != base && derived->base && !derived->unsupported; derived = derived->base)
        if (!is_accessible(sema, derived, derived->state->base_access)) {
            report_error(sema, location, "'%s' is a %s base of '%s'", sema_entity_name(sema, &derived->base->entity),
                         spelling(derived->state->base_access), sema_entity_name(sema, &derived->entity));
            return;
        }
}

void access_check_destructor(Sema *sema, const Class *record, Location location)
{
    const Symbol *symbol = map_get(&record->state->scope->symbols, sema->destructor_key);
    if (symbol && symbol->kind == SYMBOL_FUNCTION && !symbol->function->state->is_implicit &&
        function_use(sema, symbol->function, location))
        access_check_member(sema, symbol, location);
}
