/* The answers of __has_builtin, __has_attribute and __has_cpp_attribute. A program has another way when the answer is
 * no, so only what works as in gcc is listed. */
#include <fnmatch.h>

#include "lexer/state.h"

static const struct {
    const char *question, *names;
    int answer;
} features[] = {
    {"__has_builtin", "__builtin_@(popcount|parity|clz|ctz|ffs)?(l|ll)", 1},
    {"__has_builtin", "__builtin_@(@(add|sub|mul)_overflow|bswap@(16|32|64)|mem@(cpy|set|move|cmp)|strlen)", 1},
    {"__has_builtin", "__builtin_@(expect|assume_aligned|prefetch|trap|unreachable|addressof|offsetof|alloca)", 1},
    {"__has_builtin", "__builtin_@(LINE|FILE|FUNCTION)", 1},
    {"__has_*attribute", "@(noreturn|carries_dependency)", 200809},
    {"__has_*attribute", "deprecated", 201309},
    {"__has_*attribute", "@(fallthrough|maybe_unused|nodiscard)", 201603},
    {"__has_*attribute", "?(un)likely", 201803},
    {"__has_*attribute", "@(aligned|packed|constructor|destructor|may_alias|unused|used|visibility)", 1},
    {"__has_*attribute", "@(always_inline|noinline|flatten|hot|cold|const|pure|malloc|nothrow)", 1},
    {"__has_*attribute", "@(format|nonnull|warn_unused_result)", 1},
};

/* The last name between the parentheses, as in (gnu::packed); NULL if there is none. */
static const Name *read_operand(Preprocessor *pp)
{
    if (expand_next_raw(pp).kind != TOKEN_LEFT_PAREN)
        return NULL;
    const Name *name = NULL;
    Lexeme lexeme;
    while ((lexeme = expand_next_raw(pp)).kind == TOKEN_IDENTIFIER || lexeme.kind == TOKEN_SCOPE)
        name = lexeme.spelling;
    return lexeme.kind == TOKEN_RIGHT_PAREN ? name : NULL;
}

int features_answer(Preprocessor *pp, Lexeme question)
{
    const Name *name = read_operand(pp);
    if (!name)
        diagnose_fatal(pp->compilation, question.location, "expected a name in parentheses after '%s'",
                       question.spelling->text);
    const char *plain = name_unwrapped(pp->compilation, name);
    for (int i = 0; i < ARRAY_COUNT(features); i++)
        if (!fnmatch(features[i].question, question.spelling->text, 0) &&
            !fnmatch(features[i].names, plain, FNM_EXTMATCH))
            return features[i].answer;
    return 0;
}
