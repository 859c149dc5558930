/* Macro expansion by a stack of contexts. A macro is switched off while its replacement is on the stack, and a name
 * that is read in that time is painted so that it stays unexpanded for good ([cpp.rescan]). */
#include "lexer/state.h"
#include "support/limits.h"

void expand_charge(Preprocessor *pp, long work, Location location)
{
    pp->expansion_work += work;
    if (pp->expansion_work > LIMIT_EXPANSION)
        diagnose_fatal(pp->compilation, location, "macro expansion passes the limit of %d tokens", LIMIT_EXPANSION);
}

static void pop_context(Preprocessor *pp)
{
    Context *context = &pp->contexts.items[--pp->contexts.count];
    if (context->macro)
        context->macro->is_expanding = false;
    lexemes_give_back(pp, context->storage);
}

void expand_push_fence(Preprocessor *pp, Span span)
{
    vector_push(pp->arena, &pp->contexts, (Context){.span = span});
}

void expand_pop_fence(Preprocessor *pp)
{
    while (vector_last(pp->contexts).macro)
        pop_context(pp);
    pop_context(pp);
}

/* The span that the next lexeme comes from, or NULL for the file. */
static Span *current_span(Preprocessor *pp)
{
    for (; pp->contexts.count; pop_context(pp)) {
        Context *context = &vector_last(pp->contexts);
        if (context->span.next != context->span.end || !context->macro)
            return &context->span;
    }
    return NULL;
}

static Macro *macro_named(Preprocessor *pp, Lexeme lexeme)
{
    if (lexeme.kind != TOKEN_IDENTIFIER || (lexeme.flags & LEXEME_PAINTED))
        return NULL;
    if (pp->in_condition)
        return macro_test(pp, lexeme.spelling);
    const Binding *binding = lexeme.spelling->macro;
    if (!binding)
        return NULL;
    return pp->file->inclusion->origin == ORIGIN_BUNDLED ? binding->for_bundled : binding->visible;
}

Lexeme expand_next_raw(Preprocessor *pp)
{
    Span *span = current_span(pp);
    if (!span)
        return directive_next(pp);
    if (span->next == span->end)
        return (Lexeme){.spelling = name_of(pp->compilation, ""), .kind = TOKEN_END};
    Lexeme lexeme = *span->next++;
    const Macro *macro = macro_named(pp, lexeme);
    if (macro && macro->is_expanding)
        lexeme.flags |= LEXEME_PAINTED;
    return lexeme;
}

static bool accept_left_paren(Preprocessor *pp)
{
    Span *span = current_span(pp);
    if (span)
        return span_accept(span, TOKEN_LEFT_PAREN);
    bool found = pp->file->next->kind == TOKEN_LEFT_PAREN;
    pp->file->next += found;
    return found;
}

/* Reads to the closing parenthesis, and returns the number of arguments, or -1. */
static int collect_arguments(Preprocessor *pp, Invocation *invocation)
{
    const Macro *macro = invocation->macro;
    int count = 0, first = 0;
    for (int depth = 0; depth >= 0;) {
        Lexeme lexeme = expand_next_raw(pp);
        if (lexeme.kind == TOKEN_END)
            return -1;
        expand_charge(pp, 1, invocation->location);
        depth += (lexeme.kind == TOKEN_LEFT_PAREN) - (lexeme.kind == TOKEN_RIGHT_PAREN);
        bool takes_commas = depth > 0 || (macro->is_variadic && count == macro->parameters.count - 1);
        if (depth >= 0 && (lexeme.kind != TOKEN_COMMA || takes_commas)) {
            vector_push(pp->arena, &invocation->written, lexeme);
            continue;
        }
        if (count < macro->parameters.count)
            invocation->arguments[count] = (Argument){first, invocation->written.count, -1, -1};
        first = invocation->written.count;
        count++;
    }
    return count == 1 && first == 0 && macro->parameters.count == 0 ? 0 : count;
}

static bool read_arguments(Preprocessor *pp, Invocation *invocation)
{
    const Macro *macro = invocation->macro;
    invocation->arguments = ARENA_ARRAY(pp->arena, Argument, macro->parameters.count);
    bool was_collecting = pp->collecting_arguments;
    pp->collecting_arguments = true;
    int count = collect_arguments(pp, invocation), least = macro->parameters.count - macro->is_variadic;
    pp->collecting_arguments = was_collecting;
    if (count >= least && count <= macro->parameters.count)
        return true;
    if (count < 0)
        diagnose_error(pp->compilation, invocation->location, "expected ')' to end the arguments of macro '%s'",
                       macro->name->text);
    else
        diagnose_error(pp->compilation, invocation->location, "macro '%s' takes %s%d argument%s, but got %d",
                       macro->name->text, macro->is_variadic ? "at least " : "", least, least == 1 ? "" : "s", count);
    diagnose_note(pp->compilation, macro->location, "the macro is defined here");
    return false;
}

static void enter(Preprocessor *pp, Macro *macro, Location location)
{
    Invocation invocation = {macro, location, lexemes_borrow(pp), lexemes_borrow(pp), NULL};
    if (!macro->is_function || read_arguments(pp, &invocation)) {
        Lexemes replacement = lexemes_borrow(pp);
        substitute_arguments(pp, &invocation, &replacement);
        macro->is_expanding = true;
        vector_push(pp->arena, &pp->contexts, (Context){span_of(replacement), macro, replacement});
    }
    lexemes_give_back(pp, invocation.expanded);
    lexemes_give_back(pp, invocation.written);
}

Lexeme expand_next(Preprocessor *pp)
{
    for (uint8_t space = 0;;) {
        Lexeme lexeme = expand_next_raw(pp);
        Macro *macro = macro_named(pp, lexeme);
        space |= lexeme.flags & LEXEME_AFTER_SPACE;
        if (macro && macro->compute) {
            lexeme = macro->compute(pp, lexeme);
        } else if (macro && (!macro->is_function || accept_left_paren(pp))) {
            enter(pp, macro, lexeme.location);
            continue;
        }
        lexeme.flags |= space;
        return lexeme;
    }
}

void expand_span(Preprocessor *pp, Span span, Lexemes *result)
{
    if (span.next == span.end)
        return;
    if (++pp->argument_depth > LIMIT_NESTING)
        diagnose_fatal(pp->compilation, span.next->location, "macro arguments nest deeper than the limit of %d",
                       LIMIT_NESTING);
    expand_push_fence(pp, span);
    for (Lexeme lexeme; (lexeme = expand_next(pp)).kind != TOKEN_END;)
        vector_push(pp->arena, result, lexeme);
    expand_pop_fence(pp);
    pp->argument_depth--;
}
