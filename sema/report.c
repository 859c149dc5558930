/* Sema's messages: muted while a template is only being tried, and followed by the instantiations that led to them. */
#include <string.h>

#include "sema/analysis.h"

enum { INSTANTIATIONS_SHOWN_AT_EACH_END = 5, LONGEST_SUGGESTION = 63 };

static void report_instantiation(Sema *sema, const Instantiation *instantiation)
{
    int total = instantiation ? instantiation->depth : 0;
    for (const Instantiation *link = instantiation; link; link = link->parent) {
        int shown = total - link->depth;
        if (shown < INSTANTIATIONS_SHOWN_AT_EACH_END || link->depth <= INSTANTIATIONS_SHOWN_AT_EACH_END)
            diagnose_note(sema->compilation, link->needed_at, "in the instantiation of '%s', required here",
                          sema_entity_name(sema, link->entity));
        else if (shown == INSTANTIATIONS_SHOWN_AT_EACH_END)
            diagnose_note(sema->compilation, link->needed_at, "and so on, through %d more instantiations",
                          link->depth - INSTANTIATIONS_SHOWN_AT_EACH_END);
    }
}

void sema_note_instantiation(Sema *sema, const Function *function)
{
    report_instantiation(sema, function->state->instantiation);
}

static void report(Sema *sema, Location location, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

static void report(Sema *sema, Location location, const char *format, va_list arguments)
{
    if (sema->context.failures) {
        ++*sema->context.failures;
        if (sema->excuse)
            *sema->excuse = arena_vformat(sema->arena, format, arguments);
        return;
    }
    diagnose_error(sema->compilation, location, "%s", arena_vformat(sema->arena, format, arguments));
    report_instantiation(sema, sema->context.instantiation);
}

void report_error(Sema *sema, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(sema, location, format, arguments);
    va_end(arguments);
}

Expr *report_expr(Sema *sema, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(sema, location, format, arguments);
    va_end(arguments);
    return expr_unknown(sema, location);
}

void report_warning(Sema *sema, Location location, const char *format, ...)
{
    if (sema->context.failures || map_get(&sema->warned, (const void *)(uintptr_t)location))
        return;
    map_put(sema->arena, &sema->warned, (const void *)(uintptr_t)location, sema);
    va_list arguments;
    va_start(arguments, format);
    diagnose_warning(sema->compilation, location, "%s", arena_vformat(sema->arena, format, arguments));
    va_end(arguments);
}

void report_note(Sema *sema, Location location, const char *format, ...)
{
    if (sema->context.failures)
        return;
    va_list arguments;
    va_start(arguments, format);
    diagnose_note(sema->compilation, location, "%s", arena_vformat(sema->arena, format, arguments));
    va_end(arguments);
}

Expr *report_unsupported(Sema *sema, Location location, const char *feature)
{
    const char *message = arena_format(sema->arena, "%s is not supported", feature);
    Body *body = sema->context.body;
    if (!body || sema->context.failures)
        return report_expr(sema, location, "%s", message);
    if (!body->unsupported) {
        body->unsupported = expr_create(sema, EXPR_UNSUPPORTED, type_basic(sema, TYPE_VOID), VALUE_PRVALUE, location);
        body->unsupported->bytes = message;
    }
    return expr_unknown(sema, location);
}

bool report_has_errors(const Sema *sema)
{
    return diagnostics_error_count(sema->compilation) > 0;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static int edit_distance(const Name *a, const Name *b)
{
    unsigned char table[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (unsigned i = 0; i <= a->length; i++)
        for (unsigned j = 0; j <= b->length; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = table[i - 1][j - 1] + (a->text[i - 1] != b->text[j - 1]);
                int gap = 1 + (table[i - 1][j] < table[i][j - 1] ? table[i - 1][j] : table[i][j - 1]);
                best = gap < best ? gap : best;
            }
            if (i > 1 && j > 1 && a->text[i - 1] == b->text[j - 2] && a->text[i - 2] == b->text[j - 1] &&
                table[i - 2][j - 2] + 1 < best)
                best = table[i - 2][j - 2] + 1;
            table[i][j] = best;
        }
    return table[a->length][b->length];
}

typedef struct {
    const Name *written, *best;
    const Map *source;
    int distance;
} Suggestion;

static void consider_names(Suggestion *suggestion, const Map *names)
{
    for (int i = 0; i < names->capacity; i++) {
        const Name *name = names->entries[i].key;
        if (!name || name == suggestion->written || name->length > LONGEST_SUGGESTION)
            continue;
        int distance = edit_distance(suggestion->written, name);
        /* A map's order varies from run to run, and the message must not. */
        if (distance < suggestion->distance || (distance == suggestion->distance && suggestion->source == names &&
                                                strcmp(name->text, suggestion->best->text) < 0))
            *suggestion = (Suggestion){suggestion->written, name, names, distance};
    }
}

static void consider_scope(Suggestion *suggestion, const Scope *scope)
{
    scope = scope->viewed ? scope->viewed : scope;
    consider_names(suggestion, &scope->symbols);
    consider_names(suggestion, &scope->skimmed);
    vector_each (used, scope->used)
        if ((*used)->is_inline)
            consider_scope(suggestion, *used);
    const Class *record = scope_class(scope);
    if (record && record->base)
        consider_scope(suggestion, record->base->state->scope);
}

static void consider_keywords(Sema *sema, Suggestion *suggestion)
{
    Map keywords = {0};
    for (int kind = 0; kind < TOKEN_KIND_COUNT; kind++) {
        Name *name = name_of(sema->compilation, token_kind_spelling(kind));
        if (name->keyword && name->length > 2)
            map_put(sema->arena, &keywords, name, name);
    }
    consider_names(suggestion, &keywords);
}

static const char *suggest(Sema *sema, const Id *id)
{
    if (sema->context.failures || id->name->length > LONGEST_SUGGESTION)
        return "";
    if (!id->qualifier && lookup_library(sema, true, id->name->text))
        return arena_format(sema->arena, "; did you mean 'std::%s'?", id->name->text);
    Suggestion suggestion = {.written = id->name, .distance = (int)id->name->length / 3 + 1};
    if (id->qualifier)
        consider_scope(&suggestion, id->qualifier);
    else
        for (const Scope *scope = sema->context.scope; scope; scope = scope->parent)
            consider_scope(&suggestion, scope);
    if (!id->qualifier)
        consider_keywords(sema, &suggestion);
    return suggestion.best ? arena_format(sema->arena, "; did you mean '%s'?", suggestion.best->text) : "";
}

void report_undeclared(Sema *sema, const Id *id, const char *what)
{
    const char *suggestion = suggest(sema, id), *feature = sema->context.failures ? NULL : foreign_feature(sema, id);
    if (feature && (!*suggestion || !id->qualifier))
        report_unsupported(sema, id->location, feature);
    else if (id->qualifier && id->qualifier != sema->global)
        report_error(sema, id->location, "'%s' has no member named '%s'%s",
                     sema_entity_name(sema, id->qualifier->entity), id->name->text, suggestion);
    else
        report_error(sema, id->location, "%s'%s' was not declared in this scope%s", what, id->name->text, suggestion);
}
