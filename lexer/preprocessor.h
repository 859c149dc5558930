/* Translation phases 3 and 4: from a source file to the parser's tokens. */
#ifndef SIMTCC_LEXER_PREPROCESSOR_H
#define SIMTCC_LEXER_PREPROCESSOR_H

#include "lexer/token.h"
#include "support/inclusion.h"

typedef struct {
    const char *path;
    Origin origin;
    bool only_for_quotes; /* -iquote */
} IncludeDirectory;

typedef VECTOR(IncludeDirectory) IncludePath;

typedef enum {
    PREPROCESS_TO_TOKENS,
    PREPROCESS_TO_INDEX,      /* of the implicit headers, as text */
    PREPROCESS_TO_TEXT,       /* -E; a bundled header stays an #include line */
    PREPROCESS_TO_PLAIN_TEXT, /* -E -P: without line markers */
    PREPROCESS_TO_MACROS,     /* -E -dM */
} PreprocessProduct;

typedef struct {
    IncludePath directories;  /* in the order of search */
    const char *built_in;     /* directives that are read first, as bundled text; may be NULL */
    const char *command_line; /* those that come next, as the user's text; may be NULL */
    const char *index;        /* lets implicit headers be read on demand; may be NULL */
    const char *home;         /* where the paths in an index start */
    PreprocessProduct product;
} PreprocessOptions;

/* A header that was read, or one of a library that simtcc lacks, which counted as empty. */
typedef struct {
    const char *path;
    Origin origin;
    Location included_at;
} HeaderUse;

typedef VECTOR(HeaderUse) HeaderUses;

typedef struct {
    TokenArray tokens;
    const char *text;
    HeaderUses headers, lacking;
    bool tests_side; /* a condition asked for __CUDA_ARCH__ or __NPU_ARCH__ */
} Preprocessed;

/* The tokens are fit to parse only if no error was reported. A compilation may preprocess any number of times. */
Preprocessed preprocess(Compilation *compilation, const PreprocessOptions *options, File *file, const char *path);

#endif
