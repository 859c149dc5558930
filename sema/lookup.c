/* Name lookup ([basic.lookup]). Templates and library bodies are parsed long after the tokens around them, so each
 * query carries its position and passes over what was declared further down. */
#include "sema/analysis.h"

typedef struct {
    Sema *sema;
    const Name *name;
    int position;
    Want want;
    bool is_unqualified; /* so it stays out of bases that depend on a template parameter */
    bool skips_classes;
    SymbolList found;
    Map functions; /* of `found`, once they are many */
} Query;

bool symbol_is_function(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION ||
           (symbol->kind == SYMBOL_TEMPLATE && symbol->origin->kind == TEMPLATE_FUNCTION);
}

const Function *symbol_function(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION ? symbol->function : symbol->origin->pattern;
}

static bool is_wanted(const Symbol *symbol, Want want)
{
    switch (symbol->kind) {
    case SYMBOL_TAG: return true;
    case SYMBOL_TYPE: return want != WANT_TAG || symbol->home->kind == SCOPE_TEMPLATE;
    case SYMBOL_NAMESPACE: return want != WANT_TAG;
    case SYMBOL_PACK: return want == WANT_ANYTHING || symbol->pack->unexpanded->kind != SYMBOL_CONSTANT;
    case SYMBOL_TEMPLATE:
        return want == WANT_ANYTHING ||
               (symbol->origin->kind != TEMPLATE_FUNCTION && symbol->origin->kind != TEMPLATE_VARIABLE);
    default: return want == WANT_ANYTHING;
    }
}

static bool has_found(Query *query, const Function *function)
{
    enum { FEW = 128 };
    SymbolList found = query->found;
    for (int i = 0; i < found.count && i < FEW; i++)
        if (found.items[i]->function == function)
            return true;
    for (int i = FEW + query->functions.count; i < found.count; i++)
        map_put(query->sema->arena, &query->functions, found.items[i]->function, found.items[i]);
    return map_get(&query->functions, function);
}

static void add_function(Query *query, Symbol *symbol)
{
    if (!has_found(query, symbol->function))
        vector_push(query->sema->arena, &query->found, symbol);
}

/* Two of the user's namespaces give one name different meanings. */
static bool are_rivals(const Sema *sema, const Symbol *a, const Symbol *b)
{
    return a->home != b->home && a->home->kind == SCOPE_NAMESPACE && a->type != b->type && !symbol_is_function(a) &&
           !symbol_is_function(b) && !sema_is_library(sema, a->position) && !sema_is_library(sema, b->position) &&
           !(a->kind == SYMBOL_VARIABLE && a->variable->is_extern_c);
}

static void add(Query *query, Symbol *symbol)
{
    Sema *sema = query->sema;
    if (query->found.count) {
        const Symbol *first = query->found.items[0];
        bool is_library = sema_is_library(sema, symbol->position);
        if (symbol_is_function(first) && symbol_is_function(symbol)) {
            add_function(query, symbol);
            return;
        }
        bool hides = sema_is_library(sema, first->position) == is_library
                         ? first->kind == SYMBOL_TAG && symbol->kind != SYMBOL_TAG && first->home == symbol->home
                         : !is_library && !(symbol->kind == SYMBOL_TAG && symbol_is_function(first) &&
                                            first->home == symbol->home);
        if (hides) {
            query->found.count = 0;
            query->functions = (Map){0};
        } else if (!are_rivals(sema, first, symbol)) {
            return;
        }
    }
    vector_push(sema->arena, &query->found, symbol);
}

static void search_own(Query *query, Scope *scope)
{
    bool sees_all = scope->kind == SCOPE_CLASS || scope->kind == SCOPE_TEMPLATE;
    for (Symbol *symbol = scope_own(query->sema, scope, query->name, query->position); symbol; symbol = symbol->older)
        if ((sees_all || symbol->position <= query->position) && is_wanted(symbol, query->want))
            add(query, symbol);
}

static void search_class(Query *query, const Class *record)
{
    search_own(query, record->state->scope);
    if (query->found.count || (query->is_unqualified && record->state->has_dependent_base))
        return;
    if (record->base)
        search_class(query, record->base);
    vector_each (base, record->state->extra_bases)
        if (!query->found.count)
            search_class(query, (*base)->record);
}

static void search_namespace(Query *query, Scope *scope)
{
    search_own(query, scope);
    for (int i = 0; i < scope->used.count; i++)
        if (scope->used.items[i]->is_inline)
            search_namespace(query, scope->used.items[i]);
}

static void gather_used(Query *query, const Scope *scope, ScopeList *gathered)
{
    vector_each (used, scope->used) {
        /* A scope remembers its place in the last list that took it, which spares a search. */
        int place = (*used)->gathered_at;
        if ((intptr_t)map_get(&scope->used_since, *used) > query->position ||
            (place < gathered->count && gathered->items[place] == *used))
            continue;
        if (!(*used)->is_inline || (*used)->parent != scope) {
            (*used)->gathered_at = gathered->count;
            vector_push(query->sema->arena, gathered, *used);
        }
        if ((*used)->used.count)
            gather_used(query, *used, gathered);
    }
}

static void search_outwards(Query *query, bool only_namespaces)
{
    ScopeList used = {0};
    for (Scope *link = query->sema->context.scope; link && !query->found.count; link = link->parent) {
        Scope *scope = link->viewed ? link->viewed : link;
        gather_used(query, scope, &used);
        if (scope->kind == SCOPE_CLASS) {
            if (!query->skips_classes)
                search_class(query, scope_class(scope));
        } else if (scope->kind == SCOPE_NAMESPACE) {
            search_namespace(query, scope);
            /* A used namespace's names count as members of the nearest namespace around both. */
            vector_each (other, used)
                if (scope_encloses(scope, *other))
                    search_namespace(query, *other);
        } else if (!only_namespaces && scope->symbols.count) {
            search_own(query, scope);
        }
    }
}

SymbolList lookup_unqualified(Sema *sema, const Name *name, int position, Want want)
{
    Query query = {sema, name, position, want, .is_unqualified = true};
    search_outwards(&query, false);
    if (!query.found.count && sema->context.instantiation && want != WANT_TAG) {
        /* Where the two-phase rule finds nothing, accept what older compilers do. */
        query = (Query){sema, name, POSITION_LAST, .want = want};
        search_outwards(&query, true);
    }
    return query.found;
}

SymbolList lookup_free_functions(Sema *sema, const Name *name, int position)
{
    Query query = {sema,
                   name,
                   sema->context.instantiation ? POSITION_LAST : position,
                   WANT_ANYTHING,
                   .is_unqualified = true,
                   .skips_classes = true};
    search_outwards(&query, false);
    return query.found;
}

SymbolList lookup_in(Sema *sema, Scope *scope, const Name *name, int position, Want want)
{
    Query query = {sema, name, position, .want = want};
    if (scope->kind == SCOPE_CLASS) {
        search_class(&query, scope_class(scope));
        return query.found;
    }
    search_namespace(&query, scope);
    if (query.found.count)
        return query.found;
    ScopeList used = {0};
    gather_used(&query, scope, &used);
    vector_each (other, used)
        search_namespace(&query, *other);
    if (!query.found.count && position != POSITION_LAST && want != WANT_TAG)
        return lookup_in(sema, scope, name, POSITION_LAST, want);
    return query.found;
}

void lookup_id(Sema *sema, Id *id, Want want)
{
    if (id->is_opaque)
        return;
    id->found = id->qualifier ? lookup_in(sema, id->qualifier, id->name, id->position, want)
                              : lookup_unqualified(sema, id->name, id->position, want);
    if (!id->found.count)
        return;
    Symbol **first = id->found.items;
    if (id->found.count > 1 && !symbol_is_function(*first)) {
        report_error(sema, id->location, "'%s' is ambiguous", id->name->text);
        vector_each (symbol, id->found)
            report_note(sema, (*symbol)->location, "it may mean this");
    }
    sema->parameter_uses += (*first)->home->kind == SCOPE_TEMPLATE;
    if ((*first)->kind == SYMBOL_PACK)
        *first = pack_mention(sema, *first, id->position);
}

typedef struct {
    ScopeList namespaces;
    Map visited;
} Associated;

static void associate_type(Sema *sema, Associated *associated, Type *type);

static void associate_arguments(Sema *sema, Associated *associated, TemplateArguments arguments)
{
    vector_each (argument, arguments) {
        if (argument->type)
            associate_type(sema, associated, argument->type);
        associate_arguments(sema, associated, argument->pack);
    }
}

static void associate_type(Sema *sema, Associated *associated, Type *type)
{
    type = type->unqualified;
    if (type->kind < TYPE_ENUM || map_get(&associated->visited, type))
        return;
    if (type->kind > TYPE_CLASS) {
        associate_type(sema, associated, type->target);
        vector_each (parameter, type->parameters)
            associate_type(sema, associated, *parameter);
        return;
    }
    map_put(sema->arena, &associated->visited, type, type);
    Class *record = type->record;
    Scope *home = scope_namespace(record ? record->state->scope : type->enumeration->state->scope);
    while (home->is_inline)
        home = home->parent;
    if (!map_get(&associated->visited, home)) {
        map_put(sema->arena, &associated->visited, home, home);
        vector_push(sema->arena, &associated->namespaces, home);
    }
    if (record && record->base)
        associate_type(sema, associated, record->base->type);
    if (record)
        associate_arguments(sema, associated, record->entity.arguments);
}

void lookup_by_arguments(Sema *sema, const Name *name, ExprList arguments, SymbolList *found)
{
    Associated associated = {0};
    vector_each (argument, arguments) {
        /* Completing a class declares the friends that it defines. */
        if ((*argument)->type->record)
            class_complete(sema, (*argument)->type->record, (*argument)->location);
        associate_type(sema, &associated, (*argument)->type);
    }
    Query all = {sema, .found = *found};
    all.found.capacity = found->count; /* the list may be shared, so a push must copy it */
    vector_each (scope, associated.namespaces) {
        Query query = {sema, name, POSITION_LAST, .want = WANT_ANYTHING};
        search_namespace(&query, *scope);
        vector_each (symbol, query.found)
            if (symbol_is_function(*symbol))
                add_function(&all, *symbol);
    }
    *found = all.found;
}

Symbol *lookup_library(Sema *sema, bool in_std, const char *name)
{
    Symbol *std = in_std ? lookup_library(sema, false, "std") : NULL;
    if (in_std && (!std || std->kind != SYMBOL_NAMESPACE))
        return NULL;
    SymbolList found = lookup_in(sema, std ? std->scope : sema->global, name_of(sema->compilation, name), POSITION_LAST,
                                 WANT_ANYTHING);
    return found.count ? found.items[0] : NULL;
}

Function *sema_device_form(Sema *sema, Function *function)
{
    if (!function->is_extern_c || !function->entity.is_bundled)
        return function;
    const Symbol *form =
        lookup_library(sema, false, arena_format(sema->arena, "__simt_device_%s", function->entity.name->text));
    return form && form->kind == SYMBOL_FUNCTION ? form->function : function;
}

Id *lookup_global_id(Sema *sema, const char *name, Location location)
{
    Id *id = ARENA_MAKE(sema->arena, Id, .name = name_of(sema->compilation, name), .position = POSITION_LAST,
                        .location = location, .qualifier = sema->global);
    lookup_id(sema, id, WANT_ANYTHING);
    return id;
}
