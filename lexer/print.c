/* The text of -E. Lexemes stay on their lines, and bundled headers stay #include lines, so that the result is short and
 * compiles to the same program. */
#include <string.h>

#include "lexer/state.h"

enum { MOST_BLANK_LINES = 8 };

static bool is_printing(const Preprocessor *pp)
{
    PreprocessProduct product = pp->options->product;
    return (product == PREPROCESS_TO_TEXT || product == PREPROCESS_TO_PLAIN_TEXT) &&
           pp->file->inclusion->origin != ORIGIN_BUNDLED;
}

static void end_line(Printer *printer)
{
    text_add(&printer->text, "\n");
    printer->position.line++;
    printer->line_is_empty = true;
}

static void move_to(Preprocessor *pp, Position position)
{
    Printer *printer = &pp->printer;
    int ahead = position.line - printer->position.line;
    bool in_same_file = position.file == printer->position.file;
    if (in_same_file && ahead <= 0 && (ahead == 0 || !printer->line_is_empty))
        return;
    if (!printer->line_is_empty)
        end_line(printer);
    if (pp->options->product == PREPROCESS_TO_PLAIN_TEXT) {
        printer->position = position;
    } else if (in_same_file && ahead > 0 && ahead <= MOST_BLANK_LINES) {
        while (printer->position.line < position.line)
            end_line(printer);
    } else {
        text_format(&printer->text, "# %d ", position.line);
        text_add_quoted(&printer->text, position.file);
        text_add(&printer->text, "\n");
        printer->position = position;
    }
}

/* Whether two lexemes that macros brought together would be read as something else. */
static bool would_merge(Lexeme left, Lexeme right)
{
    static const char separators[] = "()[]{};,?~";
    bool left_is_word = left.kind < TOKEN_UNROLL, right_is_word = right.kind < TOKEN_UNROLL;
    if (left.location + left.spelling->length == right.location && left.spelling->length > 1)
        return left_is_word && right_is_word;
    if (left_is_word != right_is_word)
        return left.kind == TOKEN_NUMBER ? strchr(".+-", right.spelling->text[0]) != NULL
                                         : left.kind == TOKEN_DOT && right.kind == TOKEN_NUMBER;
    return !strchr(separators, left.spelling->text[0]) && !strchr(separators, right.spelling->text[0]);
}

void print_lexeme(Preprocessor *pp, Lexeme lexeme)
{
    if (!is_printing(pp))
        return;
    Printer *printer = &pp->printer;
    Position position = source_position(pp->compilation, lexeme.location);
    move_to(pp, position);
    if (printer->line_is_empty)
        text_format(&printer->text, "%*s", position.column - 1, "");
    else if ((lexeme.flags & LEXEME_AFTER_SPACE) || would_merge(printer->previous, lexeme))
        text_add(&printer->text, " ");
    text_add(&printer->text, lexeme.spelling->text);
    for (const char *c = lexeme.spelling->text; (c = strchr(c, '\n')); c++)
        printer->position.line++;
    printer->previous = lexeme;
    printer->line_is_empty = false;
}

void print_directive(Preprocessor *pp, Location location, const char *directive, const char *rest)
{
    if (!is_printing(pp))
        return;
    Printer *printer = &pp->printer;
    if (!printer->line_is_empty)
        end_line(printer);
    move_to(pp, source_position(pp->compilation, location));
    text_format(&printer->text, "#%s%s%s", directive, *rest ? " " : "", rest);
    end_line(printer);
}

static void print_macro(Preprocessor *pp, const Macro *macro)
{
    Text *text = &pp->printer.text;
    text_format(text, "#define %s%s", macro->name->text, macro->is_function ? "(" : "");
    for (int i = 0; i < macro->parameters.count; i++) {
        const Name *name = macro->parameters.items[i].spelling;
        text_format(text, "%s%s", i ? "," : "", name == pp->names.va_args ? "" : name->text);
    }
    text_format(text, "%s%s %s\n", macro->is_variadic ? "..." : "", macro->is_function ? ")" : "",
                lexemes_spell(pp, span_of(macro->body)));
}

void print_finish(Preprocessor *pp)
{
    if (!pp->printer.line_is_empty)
        end_line(&pp->printer);
    vector_each (name, pp->bound_names) {
        const Macro *macro = macro_binding(pp, *name)->visible;
        if (pp->options->product == PREPROCESS_TO_MACROS && macro && !macro->compute)
            print_macro(pp, macro);
    }
    pp->result.text = text_string(&pp->printer.text);
}
