/* A message is its heading, the source line with a caret, and a note for each macro that its position came out of. */
#include "support/diagnostics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/compilation.h"
#include "support/inclusion.h"
#include "support/limits.h"
#include "support/text.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_FATAL } Severity;

static const struct {
    const char *label, *colour;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_FATAL] = {"fatal error", "\033[1;31m"},
};

static const char BOLD[] = "\033[1m", PLAIN[] = "\033[0m";

enum { EXCERPT_REACH = 120, MACRO_NOTES = 6, INCLUDE_NOTES = 10 };

static const char *paint(const Compilation *compilation, const char *colour)
{
    return compilation->diagnostics->style.in_colour ? colour : "";
}

static void print_heading(const Compilation *compilation, Severity severity, Position position, const char *message)
{
    FILE *stream = compilation->diagnostics->style.stream;
    if (position.column)
        fprintf(stream, "%s%s:%d:%d: ", paint(compilation, BOLD), position.file, position.line, position.column);
    else
        fprintf(stream, "%ssimtcc: ", paint(compilation, BOLD));
    fprintf(stream, "%s%s:%s %s\n", paint(compilation, severities[severity].colour), severities[severity].label,
            paint(compilation, PLAIN), message);
}

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Of a very long line, only the part round the caret is shown. */
static void print_excerpt(Compilation *compilation, Severity severity, FileLine line, int number)
{
    const char *caret = line.text + line.column - 1, *end = caret;
    const char *start = line.column > EXCERPT_REACH ? caret - EXCERPT_REACH : line.text;
    while (*end && *end != '\n' && end < caret + EXCERPT_REACH)
        end++;
    Text excerpt = {.arena = compilation->arena};
    text_format(&excerpt, "%5d | ", number);
    int margin = (int)excerpt.length - 2;
    for (const char *c = start; c < end; c++)
        text_add_bytes(&excerpt, iscntrl((unsigned char)*c) && *c != '\t' ? " " : c, 1);
    text_format(&excerpt, "\n%*s| ", margin, "");
    for (const char *c = start; c < caret; c++)
        if ((*c & 0xC0) != 0x80)
            text_add(&excerpt, *c == '\t' ? "\t" : " ");
    text_format(&excerpt, "%s^", paint(compilation, severities[severity].colour));
    for (const char *c = caret; c + 1 < end && is_word_byte(c[0]) && is_word_byte(c[1]); c++)
        text_add(&excerpt, "~");
    fprintf(compilation->diagnostics->style.stream, "%s%s\n", text_string(&excerpt), paint(compilation, PLAIN));
}

static void print_located(Compilation *compilation, Severity severity, Location location, const char *message)
{
    Position position = source_position(compilation, location);
    print_heading(compilation, severity, position, message);
    const Inclusion *inclusion = inclusion_at(compilation, &location);
    if (inclusion)
        print_excerpt(compilation, severity,
                      file_line(compilation->arena, inclusion->file, location - inclusion->start), position.line);
}

static void print_includers(Compilation *compilation, Location location)
{
    const Inclusion *inclusion = inclusion_at(compilation, &location);
    for (int depth = 0; inclusion && inclusion->included_at && depth < INCLUDE_NOTES; depth++) {
        location = inclusion->included_at;
        Position position = source_position(compilation, location);
        inclusion = inclusion_at(compilation, &location);
        fprintf(compilation->diagnostics->style.stream, "%s from %s:%d%c\n",
                depth ? "                " : "In file included", position.file, position.line,
                inclusion->included_at ? ',' : ':');
    }
}

static void print_expansions(Compilation *compilation, Location location)
{
    const Expansion *expansion = inclusion_expansion_at(compilation, location);
    for (int depth = 0; expansion && depth < MACRO_NOTES; depth++) {
        print_located(compilation, SEVERITY_NOTE, expansion->spelled_at,
                      arena_format(compilation->arena, "in expansion of macro '%s'", expansion->macro->text));
        expansion = inclusion_expansion_at(compilation, expansion->used_at);
    }
}

/* Goes by position, not Location: the front end may read a file twice. */
static bool is_repeated(Compilation *compilation, Location location, const char *message)
{
    Position at = source_position(compilation, location);
    Name *key =
        name_of(compilation, arena_format(compilation->arena, "%s:%d:%d:%s", at.file, at.line, at.column, message));
    bool repeated = map_get(&compilation->diagnostics->reported, key);
    map_put(compilation->arena, &compilation->diagnostics->reported, key, key);
    return repeated;
}

void diagnose_stop(Compilation *compilation)
{
    struct Diagnostics *diagnostics = compilation->diagnostics;
    diagnostics->errors++;
    if (!diagnostics->unwind)
        abort();
    longjmp(*diagnostics->unwind, 1);
}

static void report(Compilation *compilation, Severity severity, Location location, const char *message)
{
    struct Diagnostics *diagnostics = compilation->diagnostics;
    diagnostics->dropping_notes = is_repeated(compilation, location, message);
    if (diagnostics->dropping_notes)
        return;
    if (severity == SEVERITY_ERROR && diagnostics->errors++ >= LIMIT_ERRORS) {
        print_heading(compilation, SEVERITY_FATAL, (Position){0}, "too many errors, stopping now");
        diagnose_stop(compilation);
    }
    print_includers(compilation, location);
    print_located(compilation, severity, location, message);
    print_expansions(compilation, location);
}

#define FORMATTED(compilation, format) \
    ({ \
        va_list arguments; \
        va_start(arguments, format); \
        const char *formatted = arena_vformat((compilation)->arena, format, arguments); \
        va_end(arguments); \
        formatted; \
    })

void diagnose_error(Compilation *compilation, Location location, const char *format, ...)
{
    report(compilation, SEVERITY_ERROR, location, FORMATTED(compilation, format));
}

void diagnose_warning(Compilation *compilation, Location location, const char *format, ...)
{
    struct Diagnostics *diagnostics = compilation->diagnostics;
    Location use = location;
    const Inclusion *inclusion = inclusion_at(compilation, &use);
    if (diagnostics->style.without_warnings || (inclusion && inclusion->origin != ORIGIN_USER))
        diagnostics->dropping_notes = true;
    else
        report(compilation, diagnostics->style.warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING, location,
               FORMATTED(compilation, format));
}

void diagnose_note(Compilation *compilation, Location location, const char *format, ...)
{
    if (!compilation->diagnostics->dropping_notes)
        print_located(compilation, SEVERITY_NOTE, location, FORMATTED(compilation, format));
}

void diagnose_stop_at_limit(Compilation *compilation)
{
    compilation->diagnostics->was_fatal = true;
    diagnose_stop(compilation);
}

void diagnose_fatal(Compilation *compilation, Location location, const char *format, ...)
{
    report(compilation, SEVERITY_FATAL, location, FORMATTED(compilation, format));
    diagnose_stop_at_limit(compilation);
}

void diagnose_out_of_memory(Compilation *compilation)
{
    struct Diagnostics *diagnostics = compilation->diagnostics;
    char message[80];
    snprintf(message, sizeof message, "out of memory (a compilation may take %d MiB)", LIMIT_MEMORY >> 20);
    /* Finding the line takes memory. If there is none, this is called again, and does without. */
    Location location = diagnostics->progress;
    diagnostics->progress = 0;
    print_heading(compilation, SEVERITY_FATAL, source_position(compilation, location), message);
    diagnose_stop_at_limit(compilation);
}

int diagnostics_error_count(const Compilation *compilation)
{
    return compilation->diagnostics->errors;
}
