/* Interned strings: within a compilation, equal spellings are the same pointer. */
#ifndef SIMTCC_SUPPORT_NAME_H
#define SIMTCC_SUPPORT_NAME_H

#include <stddef.h>
#include <stdint.h>

#include "support/arena.h"

typedef struct Compilation Compilation;

typedef struct Name {
    void *macro; /* the preprocessor's current definition */
    uint32_t hash;
    uint32_t length;
    uint16_t keyword; /* a TokenKind, or 0 */
    char text[];
} Name;

struct NameTable *name_table_create(Arena *arena);

Name *name_intern(Compilation *compilation, const char *bytes, size_t length);
Name *name_of(Compilation *compilation, const char *string);
/* "packed" for __packed__, the other spelling that every attribute has. Any other name is left as it is. */
const char *name_unwrapped(Compilation *compilation, const Name *name);

#endif
