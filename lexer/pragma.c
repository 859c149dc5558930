/* The pragmas that mean something to simtcc. All others, such as omp, are ignored. */
#include <stdlib.h>
#include <string.h>

#include "lexer/state.h"

typedef struct {
    Location location;
    Span rest;
} Pragma;

static Lexemes expanded_rest(Preprocessor *pp, Pragma pragma)
{
    Lexemes lexemes = {0};
    expand_span(pp, pragma.rest, &lexemes);
    return lexemes;
}

static void obey_once(Preprocessor *pp, Pragma pragma)
{
    (void)pragma;
    pp->file->header->is_once = true;
}

static void add_fixed(Preprocessor *pp, TokenKind kind, Location location)
{
    output_add(pp, (Lexeme){name_of(pp->compilation, token_kind_spelling(kind)), location, kind, 0, 0});
}

static void obey_unroll(Preprocessor *pp, Pragma pragma)
{
    Lexemes count = expanded_rest(pp, pragma);
    if (pp->options->product > PREPROCESS_TO_INDEX) {
        print_directive(pp, pragma.location, "pragma unroll", lexemes_spell(pp, span_of(count)));
        return;
    }
    add_fixed(pp, TOKEN_UNROLL, pragma.location);
    add_fixed(pp, TOKEN_LEFT_PAREN, pragma.location);
    vector_each (lexeme, count)
        if (lexeme->kind != TOKEN_SEMICOLON)
            output_add(pp, *lexeme);
    add_fixed(pp, TOKEN_RIGHT_PAREN, pragma.location);
}

static void obey_nounroll(Preprocessor *pp, Pragma pragma)
{
    obey_unroll(pp, (Pragma){pragma.location, span_of(lexemes_scan(pp, "1", pragma.location))});
}

/* pack(N), pack(), pack(push), pack(push, N) and pack(pop). */
static void obey_pack(Preprocessor *pp, Pragma pragma)
{
    Lexemes operands = expanded_rest(pp, pragma);
    Output *output = pp->file->output;
    if (operands.count == 2)
        output->packing = 0;
    vector_each (operand, operands) {
        unsigned long bytes = strtoul(operand->spelling->text, NULL, 0);
        if (lexeme_is(*operand, "push"))
            vector_push(pp->arena, &output->pushed_packings, output->packing);
        else if (lexeme_is(*operand, "pop"))
            output->packing =
                output->pushed_packings.count ? output->pushed_packings.items[--output->pushed_packings.count] : 0;
        else if (operand->kind == TOKEN_NUMBER && (bytes > 16 || (bytes & (bytes - 1))))
            diagnose_error(pp->compilation, pragma.location, "#pragma pack takes 1, 2, 4, 8 or 16");
        else if (operand->kind == TOKEN_NUMBER)
            output->packing = (uint8_t)bytes;
    }
}

/* The contents of the string literals among `lexemes`, with \" and \\ undone ([cpp.pragma.op]). */
static const char *destringize(Preprocessor *pp, Span lexemes)
{
    Text text = {.arena = pp->arena};
    for (; lexemes.next != lexemes.end; lexemes.next++) {
        if (lexemes.next->kind != TOKEN_STRING)
            continue;
        const char *spelling = lexemes.next->spelling->text, *end = strrchr(spelling, '"');
        for (const char *c = strchr(spelling, '"') + 1; c < end; c++) {
            c += c[0] == '\\' && (c[1] == '"' || c[1] == '\\');
            text_add_bytes(&text, c, 1);
        }
    }
    return text_string(&text);
}

static Binding *named_binding(Preprocessor *pp, Pragma pragma)
{
    return macro_binding(pp, name_of(pp->compilation, destringize(pp, pragma.rest)));
}

static void obey_push_macro(Preprocessor *pp, Pragma pragma)
{
    Binding *binding = named_binding(pp, pragma);
    vector_push(pp->arena, &binding->pushed, binding->visible);
}

static void obey_pop_macro(Preprocessor *pp, Pragma pragma)
{
    Binding *binding = named_binding(pp, pragma);
    if (binding->pushed.count)
        binding->visible = binding->pushed.items[--binding->pushed.count];
}

static void obey_warning(Preprocessor *pp, Pragma pragma)
{
    diagnose_warning(pp->compilation, pragma.location, "%s", destringize(pp, pragma.rest));
}

static void obey_error(Preprocessor *pp, Pragma pragma)
{
    diagnose_error(pp->compilation, pragma.location, "%s", destringize(pp, pragma.rest));
}

/* How a bundled header turns a program away, at the user's #include or use of a macro. */
static void obey_refuse(Preprocessor *pp, Pragma pragma)
{
    Location location = pragma.location;
    const Inclusion *inclusion = inclusion_at(pp->compilation, &location);
    while (inclusion->origin == ORIGIN_BUNDLED && inclusion->included_at) {
        location = inclusion->included_at;
        inclusion = inclusion_at(pp->compilation, &location);
    }
    diagnose_error(pp->compilation, location, "%s", destringize(pp, pragma.rest));
    diagnose_stop(pp->compilation);
}

void pragma_obey(Preprocessor *pp, Lexeme pragma)
{
    static const struct {
        const char *words;
        void (*obey)(Preprocessor *pp, Pragma pragma);
        bool stays_in_text;
    } kinds[] = {
        {"once", obey_once, false},
        {"unroll", obey_unroll, false},
        {"GCC unroll", obey_unroll, false},
        {"nounroll", obey_nounroll, false},
        {"pack", obey_pack, true},
        {"push_macro", obey_push_macro, false},
        {"pop_macro", obey_pop_macro, false},
        {"GCC warning", obey_warning, false},
        {"GCC error", obey_error, false},
        {"simt refuse", obey_refuse, false},
    };
    const char *text = pragma.spelling->text + strspn(pragma.spelling->text, " \t");
    for (int i = 0; i < ARRAY_COUNT(kinds); i++) {
        size_t length = strlen(kinds[i].words);
        if (strncmp(text, kinds[i].words, length) != 0 || !strchr(" (", text[length]))
            continue;
        Lexemes rest = text[length] ? lexemes_scan(pp, text + length, pragma.location) : (Lexemes){0};
        kinds[i].obey(pp, (Pragma){pragma.location, span_of(rest)});
        if (!kinds[i].stays_in_text)
            return;
    }
    print_directive(pp, pragma.location, "pragma", text);
}

Lexeme pragma_from_operator(Preprocessor *pp, Lexeme keyword)
{
    Lexeme operand = {0};
    if (expand_next(pp).kind != TOKEN_LEFT_PAREN || (operand = expand_next(pp)).kind != TOKEN_STRING ||
        expand_next(pp).kind != TOKEN_RIGHT_PAREN)
        diagnose_error(pp->compilation, keyword.location, "_Pragma takes one string literal in parentheses");
    const char *text = destringize(pp, (Span){&operand, &operand + 1});
    return (Lexeme){name_of(pp->compilation, text), keyword.location, LEXEME_PRAGMA, 0, 0};
}
