/* Lists of strings, as command lines are made of. */
#ifndef SIMTCC_DRIVER_WORDS_H
#define SIMTCC_DRIVER_WORDS_H

#include <stdbool.h>

#include "support/vector.h"

typedef VECTOR(const char *) Words;

void words_append(Arena *arena, Words *words, const char *const *more, int count);
#define words_add(arena, words, ...) \
    words_append(arena, words, (const char *[]){__VA_ARGS__}, ARRAY_COUNT(((const char *[]){__VA_ARGS__})))
#define words_add_all(arena, words, more) words_append(arena, words, (more).items, (more).count)

/* Cuts `text` at each of the `separators` that no quote or backslash protects, as a shell does at blanks. */
Words words_split(Arena *arena, const char *text, const char *separators);
/* The opposite: one line that a shell would cut into these words. */
const char *words_join(Arena *arena, Words words);
/* As an argv, ended by NULL. */
char **words_terminated(Arena *arena, Words words);

/* Whether `word` is one of the blank-separated `list`. */
bool word_is_among(const char *word, const char *list);
/* What follows `prefix` in `word`, or NULL if it starts otherwise. */
const char *word_after(const char *word, const char *prefix);

#endif
