/* Reads the current file, and obeys each line that starts with '#'. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lexer/literal.h"
#include "lexer/state.h"

typedef struct {
    Lexeme name;
    Span rest;
    bool opens_file;
} Directive;

typedef enum { GROUP_KEEPS, GROUP_OPENS, GROUP_SWITCHES, GROUP_CLOSES } GroupEffect;

typedef struct {
    const char *name;
    void (*obey)(Preprocessor *pp, Directive *directive);
    GroupEffect effect;
} DirectiveKind;

static const DirectiveKind *find_kind(const Lexeme *name);

static Lexeme take(OpenFile *file)
{
    Lexeme lexeme = *file->next++;
    lexeme.location += file->inclusion->start;
    return lexeme;
}

static bool starts_directive(const Lexeme *lexeme)
{
    return lexeme->kind == TOKEN_HASH && (lexeme->flags & LEXEME_STARTS_LINE);
}

static Name *read_macro_name(Preprocessor *pp, Directive *directive)
{
    Span *rest = &directive->rest;
    if (rest->next != rest->end && stray_report(pp, *rest->next))
        return NULL;
    if (span_accept(rest, TOKEN_IDENTIFIER) && rest->next[-1].spelling != pp->names.defined)
        return rest->next[-1].spelling;
    diagnose_error(pp->compilation, directive->name.location, "expected a macro's name after #%s",
                   directive->name.spelling->text);
    return NULL;
}

static void obey_define(Preprocessor *pp, Directive *directive)
{
    if (read_macro_name(pp, directive))
        macro_define(pp, directive->rest.next[-1], directive->rest);
}

static void obey_undef(Preprocessor *pp, Directive *directive)
{
    Name *name = read_macro_name(pp, directive);
    if (name)
        macro_undefine(pp, name);
}

static void obey_include(Preprocessor *pp, Directive *directive)
{
    if (pp->collecting_arguments)
        diagnose_fatal(pp->compilation, directive->name.location, "#include cannot stand in a macro's arguments");
    include_header(pp, directive->rest, directive->name.location, lexeme_is(directive->name, "include_next"));
}

/* Stops before the #elif, #else or #endif that ends the group. */
static void skip_group(OpenFile *file)
{
    for (int depth = 0; file->next->kind != TOKEN_END; file->next++) {
        const DirectiveKind *kind = starts_directive(file->next) ? find_kind(file->next + 1) : NULL;
        if (!kind)
            continue;
        if (depth == 0 && (kind->effect == GROUP_SWITCHES || kind->effect == GROUP_CLOSES))
            return;
        depth += (kind->effect == GROUP_OPENS) - (kind->effect == GROUP_CLOSES);
    }
}

static bool test_holds(Preprocessor *pp, Directive directive)
{
    const char *word = directive.name.spelling->text;
    if (strcmp(word, "else") == 0)
        return true;
    if (!strstr(word, "def"))
        return condition_holds(pp, directive.rest, directive.name.location);
    Name *name = read_macro_name(pp, &directive);
    return name && !macro_test(pp, name) == (strstr(word, "ndef") != NULL);
}

static void enter_group(Preprocessor *pp, const Directive *directive)
{
    if (!vector_last(pp->conditionals).was_taken && test_holds(pp, *directive))
        vector_last(pp->conditionals).was_taken = true;
    else
        skip_group(pp->file);
}

static void obey_if(Preprocessor *pp, Directive *directive)
{
    Span rest = directive->rest;
    bool may_guard = directive->opens_file && lexeme_is(directive->name, "ifndef") && rest.next != rest.end;
    vector_push(pp->arena, &pp->conditionals,
                (Conditional){.location = directive->name.location, .guard = may_guard ? rest.next->spelling : NULL});
    enter_group(pp, directive);
}

static Conditional *open_conditional(Preprocessor *pp, const Directive *directive)
{
    if (pp->conditionals.count > pp->file->first_conditional)
        return &vector_last(pp->conditionals);
    diagnose_error(pp->compilation, directive->name.location, "#%s without #if", directive->name.spelling->text);
    return NULL;
}

static void obey_else(Preprocessor *pp, Directive *directive)
{
    Conditional *conditional = open_conditional(pp, directive);
    if (!conditional)
        return;
    if (conditional->had_else)
        diagnose_error(pp->compilation, directive->name.location, "#%s after #else", directive->name.spelling->text);
    conditional->had_else |= lexeme_is(directive->name, "else");
    conditional->guard = NULL;
    enter_group(pp, directive);
}

static void obey_endif(Preprocessor *pp, Directive *directive)
{
    const Conditional *conditional = open_conditional(pp, directive);
    if (!conditional)
        return;
    if (pp->file->next->kind == TOKEN_END)
        pp->file->header->guard = conditional->guard;
    pp->conditionals.count--;
}

/* Also takes the markers of preprocessed text, `# 12 "file" flags`. */
static void obey_line(Preprocessor *pp, Directive *directive)
{
    Lexemes operands = {0};
    expand_span(pp, directive->rest, &operands);
    const char *digits = operands.count ? operands.items[0].spelling->text : "";
    long line = strtol(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")] || line > INT_MAX / 2 ||
        (operands.count > 1 && operands.items[1].spelling->text[0] != '"') ||
        (operands.count > 1 && operands.items[1].kind != TOKEN_STRING)) {
        diagnose_error(pp->compilation, directive->name.location, "expected a line number, and perhaps a \"file\"");
        return;
    }
    TextLiteral path = {0};
    if (operands.count > 1) {
        Token token = {.spelling = operands.items[1].spelling, .location = operands.items[1].location};
        literal_text(pp->compilation, &token, 1, &path);
    }
    const File *file = pp->file->header->file;
    const char *end = strchr(file->spliced + pp->file->next[-1].location, '\n');
    if (end)
        inclusion_set_line(pp->compilation, pp->file->inclusion, (uint32_t)(end + 1 - file->spliced), (int)line,
                           path.bytes);
}

static void obey_error(Preprocessor *pp, Directive *directive)
{
    diagnose_error(pp->compilation, directive->name.location, "#error %s", lexemes_spell(pp, directive->rest));
}

static void obey_warning(Preprocessor *pp, Directive *directive)
{
    diagnose_warning(pp->compilation, directive->name.location, "#warning %s", lexemes_spell(pp, directive->rest));
}

static const DirectiveKind *find_kind(const Lexeme *name)
{
    static const DirectiveKind kinds[] = {
        {"define", obey_define, GROUP_KEEPS},
        {"include", obey_include, GROUP_KEEPS},
        {"include_next", obey_include, GROUP_KEEPS},
        {"undef", obey_undef, GROUP_KEEPS},
        {"if", obey_if, GROUP_OPENS},
        {"ifdef", obey_if, GROUP_OPENS},
        {"ifndef", obey_if, GROUP_OPENS},
        {"elif", obey_else, GROUP_SWITCHES},
        {"elifdef", obey_else, GROUP_SWITCHES},
        {"elifndef", obey_else, GROUP_SWITCHES},
        {"else", obey_else, GROUP_SWITCHES},
        {"endif", obey_endif, GROUP_CLOSES},
        {"line", obey_line, GROUP_KEEPS},
        {"error", obey_error, GROUP_KEEPS},
        {"warning", obey_warning, GROUP_KEEPS},
        {"ident", NULL, GROUP_KEEPS},
    };
    for (int i = 0; i < ARRAY_COUNT(kinds) && !(name->flags & LEXEME_STARTS_LINE); i++)
        if (lexeme_is(*name, kinds[i].name))
            return &kinds[i];
    return NULL;
}

static void obey(Preprocessor *pp, Span line, bool opens_file)
{
    Directive directive = {*line.next, {line.next + 1, line.end}, opens_file};
    const DirectiveKind *kind = find_kind(line.next);
    if (directive.name.kind == TOKEN_NUMBER) {
        directive.rest = line;
        obey_line(pp, &directive);
    } else if (kind && kind->obey) {
        kind->obey(pp, &directive);
    } else if (!kind && !stray_report(pp, directive.name)) {
        diagnose_error(pp->compilation, directive.name.location, "unknown directive #%s",
                       directive.name.spelling->text);
    }
}

/* A #pragma becomes a lexeme, so that it keeps its place among a macro's arguments. Other lines give TOKEN_END. */
static Lexeme read_directive(Preprocessor *pp)
{
    bool opens_file = pp->file->next == pp->file->header->lexemes.items;
    Lexeme hash = take(pp->file), pragma = {.kind = TOKEN_END};
    Lexemes line = lexemes_borrow(pp);
    while (!(pp->file->next->flags & LEXEME_STARTS_LINE))
        vector_push(pp->arena, &line, take(pp->file));
    bool is_interpreter_line = opens_file && line.count && line.items[0].kind == TOKEN_BANG;
    if (line.count && lexeme_is(line.items[0], "pragma")) {
        const char *text = lexemes_spell(pp, (Span){line.items + 1, line.items + line.count});
        pragma = (Lexeme){name_of(pp->compilation, text), hash.location, LEXEME_PRAGMA, LEXEME_AFTER_SPACE, 0};
    } else if (line.count && !is_interpreter_line) {
        obey(pp, span_of(line), opens_file);
    }
    lexemes_give_back(pp, line);
    return pragma;
}

Lexeme directive_next(Preprocessor *pp)
{
    while (starts_directive(pp->file->next)) {
        Lexeme pragma = read_directive(pp);
        if (pragma.kind == LEXEME_PRAGMA)
            return pragma;
    }
    Lexeme lexeme = take(pp->file);
    pp->file->next -= lexeme.kind == TOKEN_END;
    return lexeme;
}

void directive_end_file(Preprocessor *pp)
{
    for (; pp->conditionals.count > pp->file->first_conditional; pp->conditionals.count--)
        diagnose_error(pp->compilation, vector_last(pp->conditionals).location, "this #if has no #endif");
}
