/* Reads the command line by the table in options.def, and prints that table for --help. */
#include "driver/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/dependencies.h"
#include "driver/input.h"
#include "support/limits.h"
#include "support/text.h"

typedef struct Option Option;

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Options *options;
    const Option *option; /* the one being obeyed */
    const char *spelling; /* as the user wrote it */
    Words words;          /* being read, from `next` on */
    int next, depth;
    bool is_for_compiler; /* inside -Xcompiler */
    bool has_reached_program;
} Reader;

/* `value` is the operand, or else the word itself. */
typedef void Action(Reader *reader, const char *value);

struct Option {
    const char *spellings; /* NULL for a heading */
    const char *operand;
    Action *action;
    size_t detail; /* the offset of a field of Options, or a Goal */
    const char *help;
};

static void read_words(Reader *outer, Words words, bool is_for_compiler);

/* Actions that the table directs at a field */

static void *field(const Reader *reader)
{
    return (char *)reader->options + reader->option->detail;
}

static void set_flag(Reader *reader, const char *value)
{
    (void)value;
    *(bool *)field(reader) = true;
}

static void set_text(Reader *reader, const char *value)
{
    *(const char **)field(reader) = value;
}

static void add_to_list(Reader *reader, const char *value)
{
    words_add(reader->arena, (Words *)field(reader), value);
}

/* nvcc takes several, with commas between them. */
static void add_folders(Reader *reader, const char *value)
{
    if (strchr(value, ',') && access(value, F_OK) != 0)
        words_add_all(reader->arena, field(reader), words_split(reader->arena, value, ","));
    else
        add_to_list(reader, value);
}

static _Noreturn void reject_value(Reader *reader, const char *value, const char *expected)
{
    diagnose_fatal(reader->compilation, 0, "'%s' takes %s, not '%s'", reader->spelling, expected, value);
}

static int choose(Reader *reader, const char *value)
{
    Words choices = words_split(reader->arena, reader->option->operand, "|");
    for (int i = 0; i < choices.count; i++)
        if (strcmp(choices.items[i], value) == 0)
            return i;
    reject_value(reader, value, reader->option->operand);
}

static void set_choice(Reader *reader, const char *value)
{
    *(int *)field(reader) = choose(reader, value);
}

static void check_choice(Reader *reader, const char *value)
{
    choose(reader, value);
}

static void set_switch(Reader *reader, const char *value)
{
    *(bool *)field(reader) = choose(reader, value);
}

static void aim_at(Reader *reader, Goal goal)
{
    if (goal > reader->options->goal)
        reader->options->goal = goal;
}

static void set_goal(Reader *reader, const char *value)
{
    (void)value;
    aim_at(reader, (Goal)reader->option->detail);
}

/* Actions of single options */

static const char *peek(const Reader *reader)
{
    return reader->next < reader->words.count ? reader->words.items[reader->next] : "";
}

static void ignore(Reader *reader, const char *value)
{
    (void)reader, (void)value;
}

static void refuse(Reader *reader, const char *value)
{
    diagnose_fatal(reader->compilation, 0, "the option '%s' is not supported", value);
}

static void forward(Reader *reader, const char *value)
{
    words_add(reader->arena, &reader->options->compiler_flags, value);
}

static void print_device_code(Reader *reader, const char *value)
{
    (void)value;
    aim_at(reader, GOAL_CUDA);
    reader->options->target = CODEGEN_TARGET_CUDA;
}

static void make_relocatable_object(Reader *reader, const char *value)
{
    (void)value;
    aim_at(reader, GOAL_OBJECT);
    reader->options->is_relocatable = true;
}

static void check_all(Reader *reader, const char *value)
{
    (void)value;
    reader->options->check = reader->options->check_all = true;
}

static void print_own_dependencies(Reader *reader, const char *value)
{
    (void)value;
    aim_at(reader, GOAL_DEPENDENCIES);
    reader->options->omits_system_headers = true;
}

static void write_own_dependencies(Reader *reader, const char *value)
{
    (void)value;
    reader->options->writes_dependencies = reader->options->omits_system_headers = true;
}

static void add_quoted_target(Reader *reader, const char *value)
{
    vector_push(reader->arena, &reader->options->dependency_targets, dependencies_quote(reader->arena, value));
}

static void add_program_arguments(Reader *reader, const char *value)
{
    Words arguments = words_split(reader->arena, value, ", ");
    words_add_all(reader->arena, &reader->options->program_arguments, arguments);
}

/* Takes "sm_80", "compute_90a" or "arch=compute_75,code=sm_75". Of several, the newest counts. */
static void set_architecture(Reader *reader, const char *value)
{
    if (word_is_among(value, "native all all-major"))
        return;
    const char *number = strchr(value, '_');
    long version = number ? strtol(number + 1, NULL, 10) : 0;
    if (version < 10 || version > 999)
        reject_value(reader, value, "an architecture such as sm_80");
    if (version * 10 > reader->options->architecture)
        reader->options->architecture = (int)version * 10;
}

static void set_language(Reader *reader, const char *value)
{
    reader->options->language = input_kind_of_language(value);
    if (!reader->options->language && strcmp(value, "none") != 0)
        reject_value(reader, value, "cu, c++, asc or c");
}

/* A standard after C++17 counts as C++17, so that a program's tests do not choose what simtcc lacks. */
static void set_standard(Reader *reader, const char *value)
{
    const char *year = word_after(value, "c++") ?: word_after(value, "gnu++");
    if (year && word_is_among(year, "98 03 0x 11"))
        reader->options->standard = 201103;
    else if (year && word_is_among(year, "1y 14"))
        reader->options->standard = 201402;
    else if (year && word_is_among(year, "1z 17 2a 20 2b 23 2c 26"))
        reader->options->standard = STANDARD_DEFAULT;
    else if (word_is_among(word_after(value, "c") ?: word_after(value, "gnu") ?: "", "89 90 99 11 17 18 2x"))
        reader->options->c_standard = arena_format(reader->arena, "-std=%s", value);
    else
        reject_value(reader, value, "a standard such as c++17");
}

static bool starts_definition(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > text && !isdigit((unsigned char)*text) && strchr("=,", *end);
}

/* For nvcc, -DA=1,B=2 is two macros, and "\," a plain comma. So is any comma at which it could not have been split. */
static void add_macros(Reader *reader, char letter, const char *value)
{
    Text macro = {.arena = reader->arena};
    int depth = 0;
    for (bool is_quoted = false; *value; value++) {
        is_quoted ^= *value == '"';
        depth += is_quoted ? 0 : !!strchr("({[<", *value) - !!strchr(")}]>", *value);
        if (*value == ',' && !is_quoted && depth <= 0 && starts_definition(value + 1)) {
            vector_push(reader->arena, &reader->options->macros, (MacroOption){letter, text_string(&macro)});
            macro = (Text){.arena = reader->arena};
        } else {
            value += value[0] == '\\' && value[1] == ',';
            text_add_bytes(&macro, value, 1);
        }
    }
    vector_push(reader->arena, &reader->options->macros, (MacroOption){letter, text_string(&macro)});
}

static void define_macro(Reader *reader, const char *value)
{
    add_macros(reader, 'D', value);
}

static void undefine_macro(Reader *reader, const char *value)
{
    add_macros(reader, 'U', value);
}

static void enable_openmp(Reader *reader, const char *value)
{
    reader->options->openmp = true;
    forward(reader, value);
}

static void set_optimisation(Reader *reader, const char *value)
{
    const char *level = word_after(value, "-O") ?: value;
    if (!*level && word_is_among(peek(reader), "0 1 2 3")) /* nvcc's "-O 3" */
        level = reader->words.items[reader->next++];
    reader->options->optimisation = isdigit((unsigned char)*level) ? *level - '0'
                                    : *level == 'f'                ? 3
                                    : *level == 'g'                ? 0
                                                                   : 1;
}

static void add_libraries(Reader *reader, const char *value)
{
    Words names = words_split(reader->arena, value, ",");
    vector_each (name, names)
        if (!input_library_is_built_in(*name))
            vector_push(reader->arena, &reader->options->inputs, (Input){INPUT_LIBRARY, *name});
}

/* They are read like any others, since a -D or -I among them is meant for the source. */
static void add_compiler_flags(Reader *reader, const char *value)
{
    read_words(reader, words_split(reader->arena, value, word_after(value, "-Wl,") ? " " : ", "), true);
}

static void add_linker_flags(Reader *reader, const char *value)
{
    Words flags = words_split(reader->arena, value, ",");
    vector_each (flag, flags)
        vector_push(reader->arena, &reader->options->inputs, (Input){INPUT_LINKER_FLAG, *flag});
}

/* nvcc's form has an operand, which names the warnings meant. */
static void make_warnings_errors(Reader *reader, const char *value)
{
    static const char kinds[] = "all-warnings cross-execution-space-call reorder default-stream-launch "
                                "missing-launch-bounds ext-lambda-captures-this deprecated-declarations";
    (void)value;
    const char *after = peek(reader);
    bool has_operand = word_is_among(arena_format(reader->arena, "%.*s", (int)strcspn(after, ","), after), kinds);
    reader->next += has_operand;
    reader->options->warnings_are_errors |= !has_operand || strstr(after, "all-warnings");
}

static void read_options_file(Reader *reader, const char *value)
{
    if (reader->depth > LIMIT_INCLUDE_DEPTH)
        diagnose_fatal(reader->compilation, 0, "files of options nest deeper than the limit of %d, at '%s'",
                       LIMIT_INCLUDE_DEPTH, value);
    const File *file = input_read(reader->compilation, value);
    read_words(reader, words_split(reader->arena, file->spliced, " \t\n"), reader->is_for_compiler);
}

static const Option table[] = {
#define FLAG(name) set_flag, offsetof(Options, name)
#define SWITCH(name) set_switch, offsetof(Options, name)
#define CHOICE(name) set_choice, offsetof(Options, name)
#define TEXT(name) set_text, offsetof(Options, name)
#define LIST(name) add_to_list, offsetof(Options, name)
#define FOLDERS(name) add_folders, offsetof(Options, name)
#define GOAL(name) set_goal, GOAL_##name
#define CALL(function) function, 0
#define HEADING(text) {.help = text},
#define OPTION(spellings, operand, action, help) {spellings, operand, action, help},
#include "driver/options.def"
};

/* Reading */

typedef struct {
    const Option *option;
    size_t length; /* of the spelling */
} Match;

/* The longest spelling that fits, so that -lineinfo is not a library. */
static Match find_option(const char *word)
{
    Match best = {0};
    for (const Option *option = table; option < table + ARRAY_COUNT(table); option++) {
        for (const char *spelling = option->spellings; spelling && *spelling; spelling += strspn(spelling, "* ")) {
            size_t length = strcspn(spelling, "* ");
            bool is_glued = spelling[length] == '*';
            if (length > best.length && strncmp(word, spelling, length) == 0 &&
                (is_glued || !word[length] || (option->operand && word[length] == '=')))
                best = (Match){option, length};
            spelling += length;
        }
    }
    return best;
}

static void read_option(Reader *reader, const char *word)
{
    Match match = find_option(word);
    if (!match.option) {
        if (!reader->is_for_compiler && !reader->options->forwards_unknown)
            diagnose_fatal(reader->compilation, 0, "unknown option '%s'; --help lists the options", word);
        forward(reader, word);
        return;
    }
    reader->option = match.option;
    reader->spelling = arena_format(reader->arena, "%.*s", (int)match.length, word);
    const char *value = word;
    if (match.option->operand) {
        value = word + match.length;
        if (*value)
            value += *value == '=';
        else if (reader->next < reader->words.count)
            value = reader->words.items[reader->next++];
        if (!*value && match.option->action != add_compiler_flags)
            diagnose_fatal(reader->compilation, 0, "'%s' needs a %s after it", reader->spelling, match.option->operand);
    }
    match.option->action(reader, value);
}

static void read_word(Reader *reader, const char *word)
{
    Options *options = reader->options;
    if (reader->has_reached_program) {
        words_add(reader->arena, &options->program_arguments, word);
    } else if (options->runs && strcmp(word, "--") == 0) {
        reader->has_reached_program = true;
    } else if (word[0] == '@') {
        read_options_file(reader, word + 1);
    } else if (word[0] == '-' && word[1]) {
        read_option(reader, word);
    } else if (reader->is_for_compiler) {
        forward(reader, word);
    } else {
        vector_push(reader->arena, &options->inputs, (Input){INPUT_UNKNOWN, word});
        reader->has_reached_program = options->runs;
    }
}

static void read_words(Reader *outer, Words words, bool is_for_compiler)
{
    Reader reader = *outer;
    reader.words = words;
    reader.next = 0;
    reader.depth++;
    reader.is_for_compiler = is_for_compiler;
    while (reader.next < words.count)
        read_word(&reader, words.items[reader.next++]);
    outer->has_reached_program = reader.has_reached_program;
}

Options options_parse(Compilation *compilation, Words arguments)
{
    Options options = {.standard = STANDARD_DEFAULT, .schedule = SCHEDULE_GANGS, .optimisation = -1};
    read_words(&(Reader){.compilation = compilation, .arena = compilation->arena, .options = &options}, arguments,
               false);
    vector_each (input, options.inputs)
        if (input->kind == INPUT_UNKNOWN)
            input->kind = input_kind_of_path(compilation, input->name, options.language);
    return options;
}

/* --help */

enum { HELP_MARGIN = 34, HELP_WIDTH = 100 };

static void describe(Text *help, const Option *option)
{
    Words spellings = words_split(help->arena, option->spellings, " ");
    size_t line_start = help->length;
    vector_each (spelling, spellings) {
        if (help->length - line_start + strlen(*spelling) > HELP_WIDTH - 10) {
            text_add(help, "\n");
            line_start = help->length;
        }
        bool stands_for_many = !option->operand && strchr(*spelling, '*');
        text_format(help, "%s%.*s%s", help->length == line_start ? "  " : " ", (int)strcspn(*spelling, "*"), *spelling,
                    stands_for_many ? "..." : "");
    }
    if (option->operand)
        text_format(help, " %s", option->operand);
    int column = (int)(help->length - line_start);
    bool fits = column + 2 <= HELP_MARGIN;
    text_format(help, "%s%*s%s\n", fits ? "" : "\n", HELP_MARGIN - (fits ? column : 0), "", option->help);
}

const char *options_help(Arena *arena)
{
    Text help = {.arena = arena};
    text_add(&help, "Usage: simtcc [OPTIONS] FILE... [-o OUT]\n"
                    "       simtcc [OPTIONS] -run FILE [ARGUMENTS]\n\n"
                    "Builds or runs CUDA and Ascend C SIMT programs. A FILE is a source (.simt, .cu, .asc, .cpp, .c),\n"
                    "an object or library (.o, .a, .so), or - for standard input.\n");
    for (const Option *option = table; option < table + ARRAY_COUNT(table); option++) {
        if (option->spellings)
            describe(&help, option);
        else
            text_format(&help, "\n%s:\n", option->help);
    }
    return text_string(&help);
}
