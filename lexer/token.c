/* The spellings of lexer/tokens.def, in both directions. */
#include "lexer/scanner.h"

static const char *const spellings[TOKEN_KIND_COUNT] = {
    [TOKEN_END] = "end of input",      [TOKEN_IDENTIFIER] = "identifier",
    [TOKEN_NUMBER] = "number",         [TOKEN_CHARACTER] = "character literal",
    [TOKEN_STRING] = "string literal", [TOKEN_UNROLL] = "#pragma unroll",
#define PUNCTUATOR(kind, spelling) [TOKEN_##kind] = spelling,
#define KEYWORD(kind, spelling) [TOKEN_##kind] = spelling,
#define SYNONYM(kind, spelling)
#include "lexer/tokens.def"
};

const char *token_kind_spelling(TokenKind kind)
{
    return spellings[kind];
}

void scanner_name_tokens(Compilation *compilation)
{
    static const struct {
        const char *spelling;
        TokenKind kind;
    } fixed[] = {
        {"<:", TOKEN_LEFT_BRACKET}, {":>", TOKEN_RIGHT_BRACKET}, {"<%", TOKEN_LEFT_BRACE},
        {"%>", TOKEN_RIGHT_BRACE},  {"%:", TOKEN_HASH},          {"%:%:", TOKEN_HASH_HASH},
#define PUNCTUATOR(kind, spelling) {spelling, TOKEN_##kind},
#define KEYWORD PUNCTUATOR
#define SYNONYM PUNCTUATOR
#include "lexer/tokens.def" /* NOLINT(readability-duplicate-include) */
    };
    for (int i = 0; i < ARRAY_COUNT(fixed); i++)
        name_of(compilation, fixed[i].spelling)->keyword = fixed[i].kind;
}
