/* The bytes are always terminated, so that reading them costs nothing. */
#include "support/text.h"

#include <stdio.h>
#include <string.h>

static void reserve(Text *text, size_t extra)
{
    if (text->length + extra < text->capacity)
        return;
    size_t capacity = 2 * (text->length + extra) + 32;
    char *bytes = arena_allocate(text->arena, capacity);
    if (text->length)
        memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
    text->capacity = capacity;
}

void text_add_bytes(Text *text, const void *bytes, size_t length)
{
    reserve(text, length);
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    size_t length = 0;
    do {
        reserve(text, length);
        va_list copy;
        va_copy(copy, arguments);
        length = (size_t)vsnprintf(text->bytes + text->length, text->capacity - text->length, format, copy);
        va_end(copy);
    } while (text->length + length >= text->capacity);
    text->length += length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_add_quoted(Text *text, const char *string)
{
    text_add(text, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++) {
        if (*c == '"' || *c == '\\')
            text_format(text, "\\%c", *c);
        else if (*c < ' ')
            text_format(text, "\\%03o", *c);
        else
            text_add_bytes(text, c, 1);
    }
    text_add(text, "\"");
}

const char *text_string(const Text *text)
{
    return text->length ? text->bytes : "";
}
