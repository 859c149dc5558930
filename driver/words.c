/* Lists of strings, as command lines are made of. */
#include "driver/words.h"

#include <ctype.h>
#include <string.h>

#include "support/text.h"

void words_append(Arena *arena, Words *words, const char *const *more, int count)
{
    for (int i = 0; i < count; i++)
        vector_push(arena, words, more[i]);
}

Words words_split(Arena *arena, const char *text, const char *separators)
{
    Words words = {0};
    while (*(text += strspn(text, separators))) {
        Text word = {.arena = arena};
        for (char quote = 0; *text && (quote || !strchr(separators, *text)); text++) {
            if (*text == '\\' && text[1] && quote != '\'')
                text_add_bytes(&word, ++text, 1);
            else if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote ^= *text;
            else
                text_add_bytes(&word, text, 1);
        }
        vector_push(arena, &words, text_string(&word));
    }
    return words;
}

const char *words_join(Arena *arena, Words words)
{
    Text line = {.arena = arena};
    vector_each (word, words) {
        text_add(&line, line.length ? " " : "");
        text_add(&line, **word ? "" : "''");
        for (const char *c = *word; *c; c++)
            text_format(&line, "%s%c", !isascii(*c) || isalnum(*c) || strchr("+,-./:=@_", *c) ? "" : "\\", *c);
    }
    return text_string(&line);
}

char **words_terminated(Arena *arena, Words words)
{
    char **argv = ARENA_ARRAY(arena, char *, words.count + 1);
    for (int i = 0; i < words.count; i++)
        argv[i] = arena_format(arena, "%s", words.items[i]);
    return argv;
}

bool word_is_among(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *found = list; length && (found = strstr(found, word)); found++)
        if ((found == list || found[-1] == ' ') && (!found[length] || found[length] == ' '))
            return true;
    return false;
}

const char *word_after(const char *word, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(word, prefix, length) == 0 ? word + length : NULL;
}
