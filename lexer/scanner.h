/* Translation phase 3: a file's text as preprocessing tokens. */
#ifndef SIMTCC_LEXER_SCANNER_H
#define SIMTCC_LEXER_SCANNER_H

#include "lexer/token.h"
#include "support/file.h"

/* Kinds that never leave the preprocessor. */
enum {
    LEXEME_STRAY = TOKEN_KIND_COUNT, /* a character that starts no token, or a quote that is never closed */
    LEXEME_PRAGMA,                   /* spelled as the rest of the directive */
    LEXEME_PARAMETER,                /* in a macro's body */
    LEXEME_PLACEMARKER,              /* an empty operand of ## */
};

enum {
    LEXEME_AFTER_SPACE = 1,
    LEXEME_STARTS_LINE = 2,
    LEXEME_PAINTED = 4, /* named a macro during that macro's own expansion, so it is never expanded */
    LEXEME_BEYOND_ASCII = 8,
};

/* A preprocessing token. Keywords are still identifiers. */
typedef struct {
    Name *spelling;
    Location location;
    uint8_t kind, flags;
    uint16_t parameter;
} Lexeme;

typedef VECTOR(Lexeme) Lexemes;

/* The locations are offsets in the spliced text, and a TOKEN_END that starts a line comes last. An unterminated comment
 * or raw string is a stray "/" "*" or prefix, right before that end. `blame` is named if there are too many tokens. */
Lexemes scan_file(Compilation *compilation, File *file, Location blame);

/* Must come first: tells each fixed spelling its kind. */
void scanner_name_tokens(Compilation *compilation);

#endif
