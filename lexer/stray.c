/* Messages for text that is no token, above all for the look-alikes that come with pasting from a page. */
#include <ctype.h>
#include <string.h>

#include "lexer/state.h"
#include "support/unicode.h"

static const struct {
    uint32_t first, last;
    const char *description, *meant;
} look_alikes[] = {
    {0x00A0, 0x00A0, "no-break space", "a plain space"},
    {0x00AD, 0x00AD, "soft hyphen", NULL},
    {0x00D7, 0x00D7, "multiplication sign", "*"},
    {0x00F7, 0x00F7, "division sign", "/"},
    {0x037E, 0x037E, "Greek question mark", ";"},
    {0x2000, 0x200A, "typographic space", "a plain space"},
    {0x200B, 0x200F, "zero-width character", NULL},
    {0x2010, 0x2015, "dash", "-"},
    {0x2018, 0x201B, "curly quote", "'"},
    {0x201C, 0x201F, "curly quote", "\""},
    {0x2026, 0x2026, "ellipsis", "..."},
    {0x202F, 0x202F, "no-break space", "a plain space"},
    {0x2212, 0x2212, "minus sign", "-"},
    {0x2217, 0x2217, "asterisk operator", "*"},
    {0x3000, 0x3000, "ideographic space", "a plain space"},
    {0xFEFF, 0xFEFF, "byte order mark", NULL},
    {0xFF01, 0xFF5E, "full-width character", "its ASCII form"},
    /* The rest of what cannot be part of an identifier. */
    {0x0080, 0x00A9, "character", NULL},
    {0x00AB, 0x00B1, "character", NULL},
    {0x00BB, 0x00BF, "character", NULL},
    {0x2016, 0x206F, "character", NULL},
    {0x2190, 0x2BFF, "character", NULL},
    {0x3001, 0x3020, "character", NULL},
    {0xD800, 0xF8FF, "character", NULL},
    {UNICODE_REPLACEMENT, UNICODE_REPLACEMENT, "character", NULL},
};

static bool report_character(Preprocessor *pp, Location location, uint32_t code)
{
    for (int i = 0; i < ARRAY_COUNT(look_alikes); i++) {
        if (code < look_alikes[i].first || code > look_alikes[i].last)
            continue;
        const char *meant = look_alikes[i].meant;
        diagnose_error(pp->compilation, location, "stray %s (U+%04X) in the program; %s%s", look_alikes[i].description,
                       code, meant ? "replace it with " : "remove it", meant ? meant : "");
        return true;
    }
    return false;
}

static bool report_identifier(Preprocessor *pp, Lexeme lexeme)
{
    bool is_in_file = !inclusion_expansion_at(pp->compilation, lexeme.location);
    const char *text = lexeme.spelling->text;
    for (int offset = 0, length; text[offset]; offset += length) {
        uint32_t code;
        length = unicode_read_utf8(text + offset, &code);
        Location location = lexeme.location + (is_in_file ? offset : 0);
        if (report_character(pp, location, code))
            return true;
        if (length == 1 && code >= 0x80) {
            diagnose_error(pp->compilation, location, "stray byte 0x%02X in the program, which is not UTF-8", code);
            return true;
        }
    }
    return false;
}

bool stray_report(Preprocessor *pp, Lexeme lexeme)
{
    if (lexeme.kind != LEXEME_STRAY)
        return (lexeme.flags & LEXEME_BEYOND_ASCII) && report_identifier(pp, lexeme);
    const char *text = lexeme.spelling->text, *quote = strpbrk(text, "\"'");
    if (text[0] == '/')
        diagnose_error(pp->compilation, lexeme.location, "unterminated comment");
    else if (quote && quote > text && quote[-1] == 'R')
        diagnose_error(pp->compilation, lexeme.location, "unterminated raw string");
    else if (quote)
        diagnose_error(pp->compilation, lexeme.location, "missing terminating %c character", *quote);
    else if (isprint((unsigned char)text[0]))
        diagnose_error(pp->compilation, lexeme.location, "stray '%c' in the program", text[0]);
    else
        diagnose_error(pp->compilation, lexeme.location, "stray byte 0x%02X in the program", (unsigned char)text[0]);
    return true;
}
