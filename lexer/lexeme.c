/* Between lexemes and their text. */
#include <string.h>

#include "lexer/state.h"

bool lexeme_is(Lexeme lexeme, const char *spelling)
{
    return strcmp(lexeme.spelling->text, spelling) == 0;
}

Lexeme lexeme_string(Preprocessor *pp, const char *contents, Location location)
{
    Text text = {.arena = pp->arena};
    text_add_quoted(&text, contents);
    return (Lexeme){.spelling = name_of(pp->compilation, text.bytes), .location = location, .kind = TOKEN_STRING};
}

Lexemes lexemes_scan(Preprocessor *pp, const char *text, Location location)
{
    Lexemes lexemes = scan_file(pp->compilation, file_from_bytes(pp->arena, text, strlen(text)), location);
    lexemes.count--;
    vector_each (lexeme, lexemes)
        lexeme->location = location;
    return lexemes;
}

const char *lexemes_spell(Preprocessor *pp, Span span)
{
    Text text = {.arena = pp->arena};
    for (; span.next != span.end; span.next++) {
        if (text.length && (span.next->flags & LEXEME_AFTER_SPACE))
            text_add(&text, " ");
        text_add_bytes(&text, span.next->spelling->text, span.next->spelling->length);
    }
    return text_string(&text);
}

Lexemes lexemes_borrow(Preprocessor *pp)
{
    return pp->spare_buffers.count ? pp->spare_buffers.items[--pp->spare_buffers.count] : (Lexemes){0};
}

void lexemes_give_back(Preprocessor *pp, Lexemes lexemes)
{
    lexemes.count = 0;
    if (lexemes.capacity)
        vector_push(pp->arena, &pp->spare_buffers, lexemes);
}
