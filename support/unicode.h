/* UTF-8, one character at a time. */
#ifndef SIMTCC_SUPPORT_UNICODE_H
#define SIMTCC_SUPPORT_UNICODE_H

#include <stdint.h>

#include "support/text.h"

enum {
    UNICODE_REPLACEMENT = 0xFFFD,
    UNICODE_MAXIMUM = 0x10FFFF,
    UNICODE_HIGH_SURROGATE = 0xD800,
    UNICODE_LOW_SURROGATE = 0xDC00
};

void unicode_add_utf8(Text *text, uint32_t code);
/* Reads one character of a terminated string and returns its length. A byte that starts none is taken as Latin-1. */
int unicode_read_utf8(const char *bytes, uint32_t *code);

#endif
