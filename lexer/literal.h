/* The values of number, character and string tokens. A malformed one is reported, and the function returns false. */
#ifndef SIMTCC_LEXER_LITERAL_H
#define SIMTCC_LEXER_LITERAL_H

#include "lexer/token.h"

typedef struct {
    bool is_floating, is_decimal;
    bool is_unsigned, is_float; /* the suffixes u and f */
    int longs;                  /* how many l's the suffix has */
    uint64_t integer;
    long double floating;    /* already rounded to the literal's own type */
    const char *user_suffix; /* of a user-defined literal such as 10ms or 4_KB, else NULL */
} NumberLiteral;

typedef enum { ENCODING_NARROW, ENCODING_WIDE, ENCODING_UTF16, ENCODING_UTF32 } Encoding;

typedef struct {
    Encoding encoding;
    const char *bytes; /* code units in the machine's byte order, followed by a zero unit */
    size_t units;      /* without that zero */
    const char *user_suffix;
} TextLiteral;

bool literal_number(Compilation *compilation, const Token *token, NumberLiteral *number);
/* Decodes one character token, or joins `count` adjacent string tokens. */
bool literal_text(Compilation *compilation, const Token *tokens, int count, TextLiteral *text);
/* Of a character token. Several narrow characters make one int, as in gcc. */
int64_t literal_character_value(const TextLiteral *text);

#endif
