/* Builds the parser's array: finds keywords, splits what starts with '>', and pairs the brackets. A bracket without a
 * partner ends the compilation, with a message at the place where the partner most likely belongs. */
#include <string.h>

#include "lexer/state.h"
#include "support/limits.h"

/* Pages that are never touched cost nothing, whereas growing copies. */
enum { INITIAL_TOKENS = 1 << 15 };

static bool is_opener(int kind)
{
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE;
}

static bool is_closer(int kind)
{
    return kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
}

static TokenKind closer_of(int opener)
{
    return opener == TOKEN_LEFT_PAREN     ? TOKEN_RIGHT_PAREN
           : opener == TOKEN_LEFT_BRACKET ? TOKEN_RIGHT_BRACKET
                                          : TOKEN_RIGHT_BRACE;
}

/* The first ';' or block of statements that cannot be meant to stand inside this '(' or '['; else the last token. */
static int likely_end(const TokenArray *tokens, int opener)
{
    int semicolons = opener > 0 && tokens->items[opener - 1].kind == TOKEN_FOR ? 2 : 0, i = opener + 1;
    for (bool after_capture = false; i < tokens->count - 1; i = tokens->items[i].partner + 1) {
        const Token *token = &tokens->items[i];
        bool is_block = token->kind == TOKEN_LEFT_BRACE && tokens->items[token->partner - 1].kind == TOKEN_SEMICOLON;
        if ((token->kind == TOKEN_SEMICOLON && semicolons-- == 0) || (is_block && !after_capture))
            break;
        after_capture |= token->kind == TOKEN_LEFT_BRACKET && token[-1].kind != TOKEN_IDENTIFIER;
    }
    return i;
}

static size_t indentation(Preprocessor *pp, Location location)
{
    const Inclusion *inclusion = inclusion_at(pp->compilation, &location);
    return strspn(file_line(pp->arena, inclusion->file, location - inclusion->start).text, " \t");
}

/* When a '}' is missing, some inner '{' has taken one that is indented less than itself. */
static int likely_unclosed_brace(Preprocessor *pp, const Output *output, int opener)
{
    const TokenArray *tokens = &output->tokens;
    for (int i = opener + 1; i < tokens->count - 1; i++) {
        const Token *closer = &tokens->items[i];
        if (closer->kind == TOKEN_RIGHT_BRACE && !inclusion_expansion_at(pp->compilation, closer->location) &&
            indentation(pp, closer->location) < indentation(pp, tokens->items[closer->partner].location))
            return closer->partner;
    }
    return opener;
}

/* The last token is a closer of the wrong kind, or the end. */
static _Noreturn void report_unclosed(Preprocessor *pp, const Output *output)
{
    const TokenArray *tokens = &output->tokens;
    int opener = vector_last(output->open_brackets), kind = tokens->items[opener].kind;
    const Token *before = &tokens->items[kind == TOKEN_LEFT_BRACE ? tokens->count - 1 : likely_end(tokens, opener)];
    const char *closer = token_kind_spelling(closer_of(kind));
    if (before->kind == TOKEN_END)
        diagnose_error(pp->compilation, before[-1].location, "expected '%s' at the end of the input", closer);
    else
        diagnose_error(pp->compilation, before->location, "expected '%s' before '%s'", closer, before->spelling->text);
    if (kind == TOKEN_LEFT_BRACE)
        opener = likely_unclosed_brace(pp, output, opener);
    diagnose_note(pp->compilation, tokens->items[opener].location, "to match this '%s'", token_kind_spelling(kind));
    diagnose_stop(pp->compilation);
}

static void close_bracket(Preprocessor *pp, Output *output, Token *closer)
{
    Token *opener = output->open_brackets.count ? &output->tokens.items[vector_last(output->open_brackets)] : NULL;
    if (!opener || (opener->kind == TOKEN_LEFT_BRACE && closer->kind != TOKEN_RIGHT_BRACE)) {
        diagnose_error(pp->compilation, closer->location, "unexpected '%s', which closes nothing",
                       closer->spelling->text);
        diagnose_stop(pp->compilation);
    }
    if (closer->kind != closer_of(opener->kind))
        report_unclosed(pp, output);
    opener->partner = closer->partner;
    closer->partner = output->open_brackets.items[--output->open_brackets.count];
}

static Token *add(Preprocessor *pp, Output *output, const Name *spelling, Location location, int kind)
{
    static const uint8_t origin_flags[] = {[ORIGIN_BUNDLED] = TOKEN_FLAG_BUNDLED, [ORIGIN_SYSTEM] = TOKEN_FLAG_SYSTEM};
    TokenArray *tokens = &output->tokens;
    if (tokens->count >= LIMIT_TOKENS)
        diagnose_fatal(pp->compilation, location, "the source passes the limit of %d tokens", LIMIT_TOKENS);
    uint8_t flags = pp->file ? origin_flags[pp->file->inclusion->origin] : 0;
    vector_push_unshared(pp->arena, tokens,
                         (Token){spelling, location, tokens->count, (uint8_t)kind, flags, output->packing});
    return &vector_last(*tokens);
}

static void add_split(Preprocessor *pp, Lexeme lexeme)
{
    bool is_in_file = !inclusion_expansion_at(pp->compilation, lexeme.location);
    for (uint32_t i = 0; i < lexeme.spelling->length; i++) {
        const Name *piece = name_intern(pp->compilation, lexeme.spelling->text + i, 1);
        add(pp, pp->file->output, piece, lexeme.location + (is_in_file ? i : 0), piece->keyword)->flags |=
            i ? TOKEN_FLAG_GLUED : 0;
    }
}

void output_start(Preprocessor *pp)
{
    pp->library.tokens = (TokenArray){ARENA_ARRAY(pp->arena, Token, INITIAL_TOKENS), 0, INITIAL_TOKENS};
}

void output_add(Preprocessor *pp, Lexeme lexeme)
{
    Output *output = pp->file->output;
    int kind = lexeme.kind;
    if ((kind == LEXEME_STRAY || (lexeme.flags & LEXEME_BEYOND_ASCII)) && stray_report(pp, lexeme))
        return;
    if (kind == TOKEN_SHIFT_RIGHT || kind == TOKEN_GREATER_EQUAL || kind == TOKEN_SHIFT_RIGHT_ASSIGN) {
        add_split(pp, lexeme);
        return;
    }
    if (kind == TOKEN_IDENTIFIER && lexeme.spelling->keyword)
        kind = lexeme.spelling->keyword;
    if (kind == TOKEN_IDENTIFIER)
        demand_mention(pp, lexeme.spelling);
    Token *token = add(pp, output, lexeme.spelling, lexeme.location, kind);
    /* After an error, tokens may be missing, and the brackets would only add confusion. */
    if (is_opener(kind) && !diagnostics_error_count(pp->compilation)) {
        if (output->open_brackets.count == LIMIT_NESTING)
            diagnose_fatal(pp->compilation, token->location, "brackets nest deeper than the limit of %d",
                           LIMIT_NESTING);
        vector_push(pp->arena, &output->open_brackets, token->partner);
    } else if (is_closer(kind) && !diagnostics_error_count(pp->compilation)) {
        close_bracket(pp, output, token);
    }
}

static void append(Arena *arena, Output *output, const Output *rest)
{
    int shift = output->tokens.count;
    vector_each (token, rest->tokens) {
        vector_push_unshared(arena, &output->tokens, *token);
        vector_last(output->tokens).partner += shift;
    }
    vector_discard(arena, rest->tokens);
    vector_each (opener, rest->open_brackets)
        vector_push(arena, &output->open_brackets, *opener + shift);
}

void output_finish(Preprocessor *pp, Location end)
{
    Output *output = &pp->library;
    append(pp->arena, output, &pp->program);
    for (int i = 0; i < TOKEN_PADDING; i++) {
        add(pp, output, name_of(pp->compilation, ""), end, TOKEN_END);
        if (output->open_brackets.count && !diagnostics_error_count(pp->compilation))
            report_unclosed(pp, output);
    }
    output->tokens.count -= TOKEN_PADDING;
    pp->result.tokens = output->tokens;
}
