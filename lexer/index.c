/* Writes the index that demand.c reads: a line for each implicit header, after those that it includes, with its path
 * and the names that it declares. A name too many costs only time. */
#include <string.h>

#include "lexer/state.h"

typedef struct {
    Preprocessor *pp;
    Map listed;
} Line;

static void list(Line *line, const Name *name)
{
    if (!map_get(&line->listed, name))
        text_format(&line->pp->printer.text, " %s", name->text);
    map_put(line->pp->arena, &line->listed, name, line);
}

static bool is_in_current_file(Preprocessor *pp, Location location)
{
    return inclusion_at(pp->compilation, &location) == pp->file->inclusion;
}

static bool may_follow_declared_name(int kind)
{
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACE || kind == TOKEN_LEFT_BRACKET ||
           kind == TOKEN_SEMICOLON || kind == TOKEN_ASSIGN || kind == TOKEN_COLON || kind == TOKEN_COMMA ||
           kind == TOKEN_RIGHT_BRACE;
}

/* Looks at what stands outside all brackets, but for the braces of namespaces, linkage blocks and enumerations. */
static void list_declared(Line *line, TokenArray tokens)
{
    int angles = 0;
    bool is_in_value = false, braces_hold_names = false;
    for (int i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        int kind = token->kind;
        angles += (kind == TOKEN_LESS) - (kind == TOKEN_GREATER && angles > 0);
        if (kind == TOKEN_IDENTIFIER && !angles && !is_in_value && may_follow_declared_name(token[1].kind) &&
            is_in_current_file(line->pp, token->location))
            list(line, token->spelling);
        is_in_value |= kind == TOKEN_ASSIGN && !angles;
        is_in_value &= kind != TOKEN_COMMA || angles;
        braces_hold_names |= kind == TOKEN_NAMESPACE || kind == TOKEN_ENUM ||
                             (kind == TOKEN_STRING && token[1].kind == TOKEN_LEFT_BRACE);
        /* Programs do not name what a namespace called __simt_... holds. */
        braces_hold_names &= kind != TOKEN_IDENTIFIER || token[-(i > 0)].kind != TOKEN_NAMESPACE ||
                             strncmp(token->spelling->text, "__simt_", strlen("__simt_")) != 0;
        if (token->partner > i && !(kind == TOKEN_LEFT_BRACE && braces_hold_names))
            i = token->partner;
        if (kind == TOKEN_SEMICOLON || kind == TOKEN_LEFT_BRACE || kind == TOKEN_RIGHT_BRACE)
            angles = is_in_value = braces_hold_names = false;
    }
}

static bool is_implicit(const Preprocessor *pp)
{
    for (const OpenFile *includer = pp->files.items; includer < pp->file; includer++)
        if (strstr(includer->inclusion->path, IMPLICIT_HEADER))
            return true;
    return false;
}

void index_current_file(Preprocessor *pp)
{
    if (pp->options->product != PREPROCESS_TO_INDEX || !is_implicit(pp))
        return;
    const Inclusion *inclusion = pp->file->inclusion;
    if (!pp->file->header->is_once)
        diagnose_fatal(pp->compilation, inclusion->included_at, "an implicit header needs #pragma once");
    if (++pp->indexed_count > MOST_IMPLICIT_HEADERS)
        diagnose_fatal(pp->compilation, inclusion->included_at, "there are too many implicit headers");
    text_add(&pp->printer.text, inclusion->path + strlen(pp->options->home) + 1);
    Line line = {.pp = pp};
    list_declared(&line, pp->library.tokens);
    vector_each (name, pp->bound_names) {
        const Macro *macro = macro_binding(pp, *name)->visible;
        if (macro && is_in_current_file(pp, macro->location))
            list(&line, *name);
    }
    text_add(&pp->printer.text, "\n");
}
