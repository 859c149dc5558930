/* The preprocessor's product: one array of tokens for a translation unit. */
#ifndef SIMTCC_LEXER_TOKEN_H
#define SIMTCC_LEXER_TOKEN_H

#include "support/compilation.h"
#include "support/vector.h"

typedef enum {
    TOKEN_END,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_UNROLL, /* "#pragma unroll N", always followed by "(", the expanded tokens of N if any, and ")" */
#define PUNCTUATOR(kind, spelling) TOKEN_##kind,
#define KEYWORD(kind, spelling) TOKEN_##kind,
#define SYNONYM(kind, spelling)
#include "lexer/tokens.def"
    TOKEN_KIND_COUNT
} TokenKind;

enum {
    TOKEN_FLAG_GLUED = 1,   /* the rest of a split ">>", ">=" or ">>=" */
    TOKEN_FLAG_BUNDLED = 2, /* comes from reading one of simtcc's own headers, not from using its macros elsewhere */
    TOKEN_FLAG_SYSTEM = 4,  /* likewise for a header of the system or of -isystem */
};

/* Operators that begin with ">" arrive split into GREATER and glued GREATER or ASSIGN tokens, since only the parser
 * knows whether they close template arguments. "<<<" is SHIFT_LEFT and LESS. */
typedef struct {
    const Name *spelling;
    Location location;
    int32_t partner; /* index of the matching (, [, { or its closer; for other tokens the token's own index */
    uint8_t kind;    /* a TokenKind */
    uint8_t flags;
    uint8_t packing; /* the "#pragma pack" in force, or 0 */
} Token;

/* Brackets are balanced, and TOKEN_PADDING tokens of kind TOKEN_END follow `count`, so that scans may look ahead. */
typedef VECTOR(Token) TokenArray;
enum { TOKEN_PADDING = 8 };

/* The spelling of a punctuator or keyword, else a description such as "identifier". */
const char *token_kind_spelling(TokenKind kind);

#endif
