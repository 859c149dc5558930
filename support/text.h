/* A growing string in an arena. */
#ifndef SIMTCC_SUPPORT_TEXT_H
#define SIMTCC_SUPPORT_TEXT_H

#include "support/arena.h"

/* Start one as (Text){.arena = arena}. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vformat(Text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Adds `string` as a C string literal. Bytes beyond ASCII stay as they are. */
void text_add_quoted(Text *text, const char *string);
/* The contents, terminated; "" when nothing was added. */
const char *text_string(const Text *text);

#endif
