/* One use of a macro: its body with the arguments put in, and the operators #, ## and __VA_OPT__ applied. */
#include <string.h>

#include "lexer/state.h"

enum { BYTES_CHARGED_AS_TOKEN = 8 };

typedef struct {
    Preprocessor *pp;
    Invocation *invocation;
    Lexemes *result;
} Substitution;

static Span slice(Lexemes lexemes, int first, int end)
{
    return first == end ? (Span){0} : (Span){lexemes.items + first, lexemes.items + end};
}

static Span written_argument(const Invocation *invocation, int index)
{
    return slice(invocation->written, invocation->arguments[index].first, invocation->arguments[index].end);
}

static Span expanded_argument(Substitution *s, int index)
{
    Invocation *invocation = s->invocation;
    Argument *argument = &invocation->arguments[index];
    if (argument->expanded_first < 0) {
        argument->expanded_first = invocation->expanded.count;
        expand_span(s->pp, written_argument(invocation, index), &invocation->expanded);
        argument->expanded_end = invocation->expanded.count;
    }
    return slice(invocation->expanded, argument->expanded_first, argument->expanded_end);
}

static Location locate(const Substitution *s, const Lexeme *in_body)
{
    Expansion expansion = {s->invocation->macro->name, in_body->location, s->invocation->location};
    return inclusion_add_expansion(s->pp->compilation, expansion);
}

static void add(Substitution *s, Lexeme lexeme)
{
    expand_charge(s->pp, 1, s->invocation->location);
    vector_push(s->pp->arena, s->result, lexeme);
}

static Name *intern_charged(Substitution *s, const Text *text)
{
    expand_charge(s->pp, (long)text->length / BYTES_CHARGED_AS_TOKEN + 1, s->invocation->location);
    return name_intern(s->pp->compilation, text->bytes, text->length);
}

/* Replaces the result from `first` on by one string literal. */
static void stringize(Substitution *s, int first, Location location)
{
    Text text = {.arena = s->pp->arena};
    text_add(&text, "\"");
    for (Span span = slice(*s->result, first, s->result->count); span.next != span.end; span.next++) {
        if (span.next->kind == LEXEME_PLACEMARKER)
            continue;
        if (text.length > 1 && (span.next->flags & LEXEME_AFTER_SPACE))
            text_add(&text, " ");
        bool is_quoted = strpbrk(span.next->spelling->text, "\"'");
        for (const char *c = span.next->spelling->text; *c; c++) {
            if (is_quoted && strchr("\"\\\n", *c))
                text_add(&text, "\\");
            text_add_bytes(&text, *c == '\n' ? "n" : c, 1);
        }
    }
    text_add(&text, "\"");
    s->result->count = first;
    add(s, (Lexeme){.spelling = intern_charged(s, &text), .location = location, .kind = TOKEN_STRING});
}

/* Returns false, having reported it, if the two make no single token. */
static bool join(Substitution *s, Lexeme *left, Lexeme right, const Lexeme *paste)
{
    Text text = {.arena = s->pp->arena};
    text_add(&text, left->spelling->text);
    text_add(&text, right.spelling->text);
    Lexeme joined = {intern_charged(s, &text), locate(s, paste), TOKEN_IDENTIFIER,
                     (left->flags | right.flags) & LEXEME_BEYOND_ASCII, 0};
    if (left->kind != TOKEN_IDENTIFIER || right.kind != TOKEN_IDENTIFIER) {
        expand_charge(s->pp, BYTES_CHARGED_AS_TOKEN, joined.location);
        Lexemes scanned = lexemes_scan(s->pp, text.bytes, joined.location);
        if (scanned.count != 1 || scanned.items[0].kind == LEXEME_STRAY) {
            diagnose_error(s->pp->compilation, joined.location, "pasting '%s' and '%s' does not give a valid token",
                           left->spelling->text, right.spelling->text);
            return false;
        }
        joined.kind = scanned.items[0].kind;
    }
    joined.flags |= left->flags & LEXEME_AFTER_SPACE;
    *left = joined;
    return true;
}

/* Pastes the result's lexeme at `index` to the one before it. */
static void paste_at(Substitution *s, int index, const Lexeme *paste)
{
    Lexeme *right = &s->result->items[index], *left = right - 1;
    if (left->kind == LEXEME_PLACEMARKER) {
        right->flags = (right->flags & ~LEXEME_AFTER_SPACE) | (left->flags & LEXEME_AFTER_SPACE);
        *left = *right;
    } else if (right->kind != LEXEME_PLACEMARKER && !join(s, left, *right, paste)) {
        return;
    }
    memmove(right, right + 1, sizeof *right * (size_t)(--s->result->count - index));
}

static void add_body(Substitution *s, Span body);

static void add_optional(Substitution *s, Span *body)
{
    const Lexeme *first = ++body->next;
    for (int depth = 0; depth >= 0; body->next++)
        depth += (body->next->kind == TOKEN_LEFT_PAREN) - (body->next->kind == TOKEN_RIGHT_PAREN);
    Span rest = expanded_argument(s, s->invocation->macro->parameters.count - 1);
    if (rest.next != rest.end)
        add_body(s, (Span){first, body->next - 1});
}

/* Adds at least a placemarker. */
static void add_operand(Substitution *s, Span *body, bool as_written)
{
    const Macro *macro = s->invocation->macro;
    const Lexeme *lexeme = body->next++;
    int first = s->result->count;
    if (lexeme->kind == LEXEME_PARAMETER) {
        as_written |= body->next != body->end && body->next->kind == TOKEN_HASH_HASH;
        Span argument =
            as_written ? written_argument(s->invocation, lexeme->parameter) : expanded_argument(s, lexeme->parameter);
        while (argument.next != argument.end)
            add(s, *argument.next++);
    } else if (lexeme->kind == TOKEN_HASH && macro->is_function) {
        add_operand(s, body, true);
        stringize(s, first, locate(s, lexeme));
    } else if (lexeme->spelling == s->pp->names.va_opt && macro->is_variadic) {
        add_optional(s, body);
    } else {
        add(s, (Lexeme){lexeme->spelling, locate(s, lexeme), lexeme->kind, lexeme->flags, 0});
    }
    if (s->result->count == first)
        add(s, (Lexeme){.kind = LEXEME_PLACEMARKER});
    Lexeme *added = &s->result->items[first];
    added->flags = (added->flags & ~LEXEME_AFTER_SPACE) | (lexeme->flags & LEXEME_AFTER_SPACE);
}

/* In GNU's `, ## __VA_ARGS__` nothing is pasted, and the comma goes if there are no such arguments. */
static bool is_optional_comma(const Macro *macro, const Lexeme *paste)
{
    return macro->is_variadic && paste[-1].kind == TOKEN_COMMA && paste[1].kind == LEXEME_PARAMETER &&
           paste[1].parameter == macro->parameters.count - 1;
}

static void add_body(Substitution *s, Span body)
{
    while (body.next != body.end) {
        const Lexeme *paste = NULL;
        while (span_accept(&body, TOKEN_HASH_HASH))
            paste = body.next - 1;
        int first = s->result->count;
        add_operand(s, &body, paste);
        if (paste && !is_optional_comma(s->invocation->macro, paste))
            paste_at(s, first, paste);
        else if (paste && s->result->items[first].kind == LEXEME_PLACEMARKER)
            s->result->items[first - 1] = (Lexeme){.kind = LEXEME_PLACEMARKER};
    }
}

void substitute_arguments(Preprocessor *pp, Invocation *invocation, Lexemes *result)
{
    expand_charge(pp, 1, invocation->location);
    add_body(&(Substitution){pp, invocation, result}, span_of(invocation->macro->body));
    int kept = 0;
    uint8_t space = 0;
    vector_each (lexeme, *result) {
        lexeme->flags |= space;
        space = lexeme->kind == LEXEME_PLACEMARKER ? lexeme->flags & LEXEME_AFTER_SPACE : 0;
        if (lexeme->kind != LEXEME_PLACEMARKER)
            result->items[kept++] = *lexeme;
    }
    result->count = kept;
}
