/* #define and #undef. In a stored body, each use of a parameter knows its index. */
#include "lexer/state.h"
#include "support/limits.h"

Binding *macro_binding(Preprocessor *pp, Name *name)
{
    if (!name->macro) {
        name->macro = ARENA_NEW(pp->arena, Binding);
        vector_push(pp->arena, &pp->bound_names, name);
    }
    return name->macro;
}

static bool in_bundled_file(const Preprocessor *pp)
{
    return pp->file->inclusion->origin == ORIGIN_BUNDLED;
}

static void bind(Preprocessor *pp, Name *name, Macro *macro)
{
    Binding *binding = macro_binding(pp, name);
    binding->visible = macro;
    if (in_bundled_file(pp))
        binding->for_bundled = macro;
}

static int parameter_index(const Macro *macro, const Name *name)
{
    for (int i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.items[i].spelling == name)
            return i;
    return -1;
}

static bool reject(Preprocessor *pp, const Macro *macro, Span rest, const char *message)
{
    if (rest.next == rest.end || !stray_report(pp, *rest.next))
        diagnose_error(pp->compilation, rest.next == rest.end ? macro->location : rest.next->location, "%s", message);
    return false;
}

static bool read_parameters(Preprocessor *pp, Macro *macro, Span *rest)
{
    if (span_accept(rest, TOKEN_RIGHT_PAREN))
        return true;
    do {
        Span start = *rest;
        bool is_named = span_accept(rest, TOKEN_IDENTIFIER);
        macro->is_variadic = span_accept(rest, TOKEN_ELLIPSIS);
        if (!is_named && !macro->is_variadic)
            return reject(pp, macro, start, "expected the name of a macro parameter");
        Name *name = is_named ? start.next->spelling : pp->names.va_args;
        if (parameter_index(macro, name) >= 0)
            return reject(pp, macro, start, "duplicate macro parameter");
        if (macro->parameters.count == LIMIT_MACRO_PARAMETERS)
            return reject(pp, macro, start, "too many macro parameters");
        vector_push(pp->arena, &macro->parameters, (Lexeme){.spelling = name});
    } while (!macro->is_variadic && span_accept(rest, TOKEN_COMMA));
    return span_accept(rest, TOKEN_RIGHT_PAREN) || reject(pp, macro, *rest, "expected ',' or ')' in macro parameters");
}

static bool opens_optional(const Preprocessor *pp, const Macro *macro, const Lexeme *lexeme)
{
    return macro->is_variadic && lexeme->spelling == pp->names.va_opt;
}

static bool check_operators(Preprocessor *pp, const Macro *macro, Span body, bool is_optional);

/* Leaves `body` at the closing parenthesis of __VA_OPT__(...). */
static bool check_optional(Preprocessor *pp, const Macro *macro, Span *body)
{
    Span keyword = *body;
    body->next++;
    if (span_accept(body, TOKEN_LEFT_PAREN)) {
        const Lexeme *first = body->next;
        for (int depth = 0; body->next != body->end; body->next++) {
            depth += (body->next->kind == TOKEN_LEFT_PAREN) - (body->next->kind == TOKEN_RIGHT_PAREN);
            if (depth < 0)
                return check_operators(pp, macro, (Span){first, body->next}, true);
        }
    }
    return reject(pp, macro, keyword, "__VA_OPT__ needs an operand in parentheses");
}

static bool check_operators(Preprocessor *pp, const Macro *macro, Span body, bool is_optional)
{
    for (const Lexeme *first = body.next; body.next != body.end; body.next++) {
        const Lexeme *lexeme = body.next, *after = lexeme + 1;
        if (lexeme->kind == TOKEN_HASH_HASH && (lexeme == first || after == body.end))
            return reject(pp, macro, body, "'##' cannot stand at either end of a macro's body");
        if (lexeme->kind == TOKEN_HASH && macro->is_function &&
            (after == body.end || (after->kind != LEXEME_PARAMETER && !opens_optional(pp, macro, after))))
            return reject(pp, macro, body, "'#' is not followed by a macro parameter");
        if (!opens_optional(pp, macro, lexeme))
            continue;
        if (is_optional)
            return reject(pp, macro, body, "__VA_OPT__ cannot be nested");
        if (!check_optional(pp, macro, &body))
            return false;
    }
    return true;
}

static void read_body(Preprocessor *pp, Macro *macro, Span rest)
{
    int count = (int)(rest.end - rest.next);
    macro->body = (Lexemes){arena_copy(pp->arena, rest.next, sizeof(Lexeme) * count), count, count};
    if (count)
        macro->body.items[0].flags &= ~LEXEME_AFTER_SPACE;
    vector_each (lexeme, macro->body) {
        int index = lexeme->kind == TOKEN_IDENTIFIER ? parameter_index(macro, lexeme->spelling) : -1;
        if (index >= 0) {
            lexeme->kind = LEXEME_PARAMETER;
            lexeme->parameter = (uint16_t)index;
        }
    }
}

static bool same_lexemes(Lexemes a, Lexemes b)
{
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (a.items[i].spelling != b.items[i].spelling || a.items[i].flags != b.items[i].flags)
            return false;
    return true;
}

static void check_redefinition(Preprocessor *pp, const Macro *old, const Macro *again)
{
    if (!old || old->is_bundled ||
        (old->is_function == again->is_function && same_lexemes(old->parameters, again->parameters) &&
         same_lexemes(old->body, again->body)))
        return;
    diagnose_warning(pp->compilation, again->location, "macro '%s' is redefined", again->name->text);
    diagnose_note(pp->compilation, old->location, "the previous definition is here");
}

void macro_define(Preprocessor *pp, Lexeme name, Span rest)
{
    Macro *macro = ARENA_MAKE(pp->arena, Macro, .name = name.spelling, .location = name.location,
                              .is_bundled = in_bundled_file(pp));
    macro->is_function =
        rest.next != rest.end && !(rest.next->flags & LEXEME_AFTER_SPACE) && span_accept(&rest, TOKEN_LEFT_PAREN);
    if (macro->is_function && !read_parameters(pp, macro, &rest))
        return;
    read_body(pp, macro, rest);
    if (!check_operators(pp, macro, span_of(macro->body), false))
        return;
    check_redefinition(pp, macro_binding(pp, macro->name)->visible, macro);
    bind(pp, macro->name, macro);
}

void macro_undefine(Preprocessor *pp, Name *name)
{
    bind(pp, name, NULL);
}

Macro *macro_test(Preprocessor *pp, Name *name)
{
    pp->result.tests_side |= name == pp->names.cuda_arch || name == pp->names.npu_arch;
    Binding *binding = name->macro;
    if (!binding)
        return NULL;
    if (in_bundled_file(pp) && !binding->for_bundled)
        binding->for_bundled = binding->visible;
    return binding->visible;
}

void macro_forget_all(Preprocessor *pp)
{
    vector_each (name, pp->bound_names)
        (*name)->macro = NULL;
}
