/* What the files of the preprocessor share. Lexemes flow from the open files (directive.c) through macro expansion
 * (expand.c) to the parser's array (output.c) or to text (print.c). */
#ifndef SIMTCC_LEXER_STATE_H
#define SIMTCC_LEXER_STATE_H

#include "lexer/preprocessor.h"
#include "lexer/scanner.h"
#include "support/text.h"

typedef struct Preprocessor Preprocessor;

/* The headers that this one includes are the implicit ones; see demand.c. */
#define IMPLICIT_HEADER "simt/implicit.h"
typedef uint64_t HeaderSet;
enum { MOST_IMPLICIT_HEADERS = 64 };

typedef struct {
    const Lexeme *next, *end;
} Span;

typedef struct {
    Name *name;
    Location location;
    Lexemes parameters, body;
    Lexeme (*compute)(Preprocessor *pp, Lexeme use); /* for __LINE__ and its kin */
    bool is_function, is_variadic, is_bundled, is_expanding;
} Macro;

/* What Name.macro points to. Bundled headers do not see the user's macros, unless they test for them: a program's
 * `#define N 100` or `-Dsize=4` must not rewrite the library's own names. */
typedef struct {
    Macro *visible, *for_bundled;
    VECTOR(Macro *) pushed;
    HeaderSet providers; /* the implicit headers that declare or define the name */
} Binding;

/* A file, scanned once however often it is included. */
typedef struct {
    File *file;
    Lexemes lexemes;
    Name *guard; /* while this is defined, the file is empty */
    bool is_once;
} Header;

typedef struct {
    TokenArray tokens;
    VECTOR(int) open_brackets;
    VECTOR(uint8_t) pushed_packings;
    uint8_t packing;
} Output;

typedef struct {
    Header *header;
    Inclusion *inclusion;
    const Lexeme *next;
    int directory;         /* where it was found in the include path, or -1 */
    int first_conditional; /* those below belong to its includers */
    Output *output;
    HeaderSet wanted, allowed;
} OpenFile;

typedef struct {
    Location location;
    Name *guard; /* of an #ifndef that opens its file */
    bool was_taken, had_else;
} Conditional;

/* Lexemes that are read before the file goes on. Without a macro it is a fence: reading stops at its end. */
typedef struct {
    Span span;
    Macro *macro;
    Lexemes storage;
} Context;

typedef struct {
    Text text;
    Position position;
    Lexeme previous;
    bool line_is_empty;
} Printer;

struct Preprocessor {
    Compilation *compilation;
    Arena *arena;
    const PreprocessOptions *options;
    const char *main_path;
    Preprocessed result;

    VECTOR(OpenFile) files;
    OpenFile *file; /* the last of them */
    Map headers_by_path, headers_by_identity;
    int inclusion_count;
    VECTOR(Conditional) conditionals;

    VECTOR(Name *) bound_names;
    VECTOR(Context) contexts;
    VECTOR(Lexemes) spare_buffers;
    long expansion_work;
    int argument_depth, counter;
    bool in_condition, collecting_arguments;

    VECTOR(Name *) implicit_paths;
    HeaderSet implicit_read, implicit_in_std;
    int indexed_count;

    Output library, program; /* joined in the end; without an index, all goes to the first */
    Printer printer;

    struct {
        Name *defined, *pragma, *va_args, *va_opt, *has_include, *has_include_next, *cuda_arch, *npu_arch, *std;
    } names;
};

static inline Span span_of(Lexemes lexemes)
{
    return (Span){lexemes.items, vector_end(lexemes)};
}

static inline bool span_accept(Span *span, int kind)
{
    bool found = span->next != span->end && span->next->kind == kind;
    if (found)
        span->next++;
    return found;
}

/* lexeme.c */
bool lexeme_is(Lexeme lexeme, const char *spelling);
Lexeme lexeme_string(Preprocessor *pp, const char *contents, Location location);
/* The lexemes of `text`, all at `location`, without an end. */
Lexemes lexemes_scan(Preprocessor *pp, const char *text, Location location);
/* With one blank wherever there was space between them. */
const char *lexemes_spell(Preprocessor *pp, Span span);
/* Vectors for passing use, which would otherwise pile up in the arena. */
Lexemes lexemes_borrow(Preprocessor *pp);
void lexemes_give_back(Preprocessor *pp, Lexemes lexemes);

/* stray.c: reports a lexeme that is no token of the language, and returns whether it did. */
bool stray_report(Preprocessor *pp, Lexeme lexeme);

/* macro.c */
Binding *macro_binding(Preprocessor *pp, Name *name);
void macro_define(Preprocessor *pp, Lexeme name, Span rest);
void macro_undefine(Preprocessor *pp, Name *name);
/* The definition that a condition sees, or NULL. */
Macro *macro_test(Preprocessor *pp, Name *name);
void macro_forget_all(Preprocessor *pp);

/* computed.c */
void computed_define_macros(Preprocessor *pp);

/* expand.c. Both readers give TOKEN_END at a fence and at the end of each file. */
Lexeme expand_next(Preprocessor *pp);
Lexeme expand_next_raw(Preprocessor *pp);
void expand_push_fence(Preprocessor *pp, Span span);
void expand_pop_fence(Preprocessor *pp);
void expand_span(Preprocessor *pp, Span span, Lexemes *result);
void expand_charge(Preprocessor *pp, long work, Location location);

/* substitute.c: appends the macro's body, with the arguments put in and # and ## applied. */
typedef struct {
    int first, end;                   /* in `written` */
    int expanded_first, expanded_end; /* in `expanded`; both -1 until needed */
} Argument;

typedef struct {
    const Macro *macro;
    Location location;
    Lexemes written, expanded;
    Argument *arguments;
} Invocation;

void substitute_arguments(Preprocessor *pp, Invocation *invocation, Lexemes *result);

/* directive.c: the next lexeme of the current file, obeying the directives before it. */
Lexeme directive_next(Preprocessor *pp);
void directive_end_file(Preprocessor *pp);

/* condition.c */
bool condition_holds(Preprocessor *pp, Span line, Location location);

/* include.c */
void include_open_text(Preprocessor *pp, File *file, const char *path, Origin origin);
void include_close(Preprocessor *pp);
void include_header(Preprocessor *pp, Span line, Location location, bool is_next);
bool include_exists(Preprocessor *pp, Span operand, Location location, bool is_next);
void include_implicit(Preprocessor *pp, const Name *path);

/* demand.c */
/* Whether the index takes the place of this header. */
bool demand_start(Preprocessor *pp, const char *header);
/* Notes what the newly opened file mentions, and chooses its output. */
void demand_survey(Preprocessor *pp);
void demand_mention(Preprocessor *pp, const Name *name);
/* Opens one of the headers that the current file waits for, if there is any. */
bool demand_open_next(Preprocessor *pp);

/* index.c: for a file that has been read to its end. */
void index_current_file(Preprocessor *pp);

/* features.c: reads the operand of __has_builtin or its kin. */
int features_answer(Preprocessor *pp, Lexeme question);

/* lacking.c: whether this is a header of the C++ library or of the CUDA toolkit. */
bool lacking_header_is_known(const char *name);

/* pragma.c */
void pragma_obey(Preprocessor *pp, Lexeme pragma);
/* Reads the operand of _Pragma. */
Lexeme pragma_from_operator(Preprocessor *pp, Lexeme keyword);

/* output.c */
void output_start(Preprocessor *pp);
void output_add(Preprocessor *pp, Lexeme lexeme);
void output_finish(Preprocessor *pp, Location end);

/* print.c */
void print_lexeme(Preprocessor *pp, Lexeme lexeme);
void print_directive(Preprocessor *pp, Location location, const char *directive, const char *rest);
void print_finish(Preprocessor *pp);

#endif
