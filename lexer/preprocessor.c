/* The preprocessor's main loop. */
#include <string.h>

#include "lexer/state.h"

static void intern_names(Preprocessor *pp)
{
    Compilation *compilation = pp->compilation;
    pp->names.defined = name_of(compilation, "defined");
    pp->names.pragma = name_of(compilation, "_Pragma");
    pp->names.va_args = name_of(compilation, "__VA_ARGS__");
    pp->names.va_opt = name_of(compilation, "__VA_OPT__");
    pp->names.has_include = name_of(compilation, "__has_include");
    pp->names.has_include_next = name_of(compilation, "__has_include_next");
    pp->names.cuda_arch = name_of(compilation, "__CUDA_ARCH__");
    pp->names.npu_arch = name_of(compilation, "__NPU_ARCH__");
    pp->names.std = name_of(compilation, "std");
}

/* Reads a file with all that it includes, and returns where it ends. */
static Location read_file(Preprocessor *pp, File *file, const char *path, Origin origin)
{
    include_open_text(pp, file, path, origin);
    Lexeme lexeme = {0};
    while (pp->file) {
        lexeme = expand_next(pp);
        pp->compilation->diagnostics->progress = lexeme.location;
        if (lexeme.spelling == pp->names.pragma && lexeme.kind == TOKEN_IDENTIFIER)
            lexeme = pragma_from_operator(pp, lexeme);
        if (lexeme.kind == TOKEN_END) {
            directive_end_file(pp);
            if (!demand_open_next(pp))
                include_close(pp);
        } else if (lexeme.kind == LEXEME_PRAGMA) {
            pragma_obey(pp, lexeme);
        } else if (pp->options->product <= PREPROCESS_TO_INDEX) {
            output_add(pp, lexeme);
        } else {
            print_lexeme(pp, lexeme);
        }
    }
    return lexeme.location;
}

static void read_text(Preprocessor *pp, const char *text, const char *path, Origin origin)
{
    if (text)
        read_file(pp, file_from_bytes(pp->arena, text, strlen(text)), path, origin);
}

Preprocessed preprocess(Compilation *compilation, const PreprocessOptions *options, File *file, const char *path)
{
    Preprocessor pp = {
        .compilation = compilation,
        .arena = compilation->arena,
        .options = options,
        .main_path = path,
        .printer = {.text.arena = compilation->arena, .line_is_empty = true},
    };
    scanner_name_tokens(compilation);
    intern_names(&pp);
    computed_define_macros(&pp);
    output_start(&pp);
    read_text(&pp, options->built_in, "<built-in>", ORIGIN_BUNDLED);
    read_text(&pp, options->command_line, "<command line>", ORIGIN_USER);
    output_finish(&pp, read_file(&pp, file, path, ORIGIN_USER));
    print_finish(&pp);
    macro_forget_all(&pp);
    return pp.result;
}
