/* The macros whose value depends on where or when they are used. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lexer/state.h"

static Lexeme number(Preprocessor *pp, int value, Lexeme use)
{
    Name *spelling = name_of(pp->compilation, arena_format(pp->arena, "%d", value));
    return (Lexeme){.spelling = spelling, .location = use.location, .kind = TOKEN_NUMBER};
}

static Lexeme line(Preprocessor *pp, Lexeme use)
{
    return number(pp, source_position(pp->compilation, use.location).line, use);
}

static Lexeme counter(Preprocessor *pp, Lexeme use)
{
    return number(pp, pp->counter++, use);
}

static Lexeme include_level(Preprocessor *pp, Lexeme use)
{
    return number(pp, pp->files.count - 1, use);
}

static Lexeme file(Preprocessor *pp, Lexeme use)
{
    return lexeme_string(pp, source_position(pp->compilation, use.location).file, use.location);
}

static Lexeme file_name(Preprocessor *pp, Lexeme use)
{
    return lexeme_string(pp, basename(source_position(pp->compilation, use.location).file), use.location);
}

static Lexeme base_file(Preprocessor *pp, Lexeme use)
{
    return lexeme_string(pp, pp->main_path, use.location);
}

/* SOURCE_DATE_EPOCH is the convention for reproducible builds. */
static Lexeme moment(Preprocessor *pp, Lexeme use, bool as_date)
{
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    time_t now = epoch ? (time_t)strtoll(epoch, NULL, 10) : time(NULL);
    struct tm parts;
    char text[32] = "";
    if (epoch ? gmtime_r(&now, &parts) : localtime_r(&now, &parts))
        strftime(text, sizeof text, as_date ? "%b %e %Y" : "%H:%M:%S", &parts);
    return lexeme_string(pp, text, use.location);
}

static Lexeme date(Preprocessor *pp, Lexeme use)
{
    return moment(pp, use, true);
}

static Lexeme time_of_day(Preprocessor *pp, Lexeme use)
{
    return moment(pp, use, false);
}

static Lexeme feature(Preprocessor *pp, Lexeme use)
{
    return number(pp, features_answer(pp, use), use);
}

/* An operator of conditions, which only has to count as defined. */
static Lexeme itself(Preprocessor *pp, Lexeme use)
{
    (void)pp;
    return use;
}

void computed_define_macros(Preprocessor *pp)
{
    static const struct {
        const char *name;
        Lexeme (*compute)(Preprocessor *pp, Lexeme use);
    } macros[] = {
        {"__LINE__", line},
        {"__COUNTER__", counter},
        {"__FILE__", file},
        {"__FILE_NAME__", file_name},
        {"__BASE_FILE__", base_file},
        {"__INCLUDE_LEVEL__", include_level},
        {"__DATE__", date},
        {"__TIME__", time_of_day},
        {"__has_include", itself},
        {"__has_include_next", itself},
        {"__has_builtin", feature},
        {"__has_attribute", feature},
        {"__has_cpp_attribute", feature},
    };
    for (int i = 0; i < ARRAY_COUNT(macros); i++) {
        Name *name = name_of(pp->compilation, macros[i].name);
        Binding *binding = macro_binding(pp, name);
        binding->visible = binding->for_bundled =
            ARENA_MAKE(pp->arena, Macro, .name = name, .compute = macros[i].compute, .is_bundled = true);
    }
}
