/* The name table: open addressing with linear probing, at most half full. */
#include "support/name.h"

#include <string.h>

#include "support/compilation.h"

enum { INITIAL_CAPACITY = 1 << 13 };

struct NameTable {
    Name **slots;
    uint32_t count, capacity;
};

struct NameTable *name_table_create(Arena *arena)
{
    return ARENA_MAKE(arena, struct NameTable, .slots = ARENA_ARRAY(arena, Name *, INITIAL_CAPACITY),
                      .capacity = INITIAL_CAPACITY);
}

static uint32_t hash_bytes(const char *bytes, size_t length)
{
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = length, word;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    for (word = 0; length; length--)
        word = word << 8 | (unsigned char)*bytes++;
    return (uint32_t)(((hash ^ word) * multiplier) >> 32);
}

static void grow(Arena *arena, struct NameTable *table)
{
    uint32_t mask = 2 * table->capacity - 1;
    Name **slots = ARENA_ARRAY(arena, Name *, mask + 1);
    for (uint32_t i = 0; i < table->capacity; i++) {
        Name *name = table->slots[i];
        if (!name)
            continue;
        uint32_t index = name->hash & mask;
        while (slots[index])
            index = (index + 1) & mask;
        slots[index] = name;
    }
    table->slots = slots;
    table->capacity = mask + 1;
}

Name *name_intern(Compilation *compilation, const char *bytes, size_t length)
{
    struct NameTable *table = compilation->names;
    uint32_t hash = hash_bytes(bytes, length), mask = table->capacity - 1, index = hash & mask;
    for (Name *name; (name = table->slots[index]); index = (index + 1) & mask)
        if (name->hash == hash && name->length == length && memcmp(name->text, bytes, length) == 0)
            return name;
    Name *name = arena_allocate(compilation->arena, sizeof *name + length + 1);
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, bytes, length);
    table->slots[index] = name;
    if (2 * ++table->count > table->capacity)
        grow(compilation->arena, table);
    return name;
}

Name *name_of(Compilation *compilation, const char *string)
{
    return name_intern(compilation, string, strlen(string));
}

const char *name_unwrapped(Compilation *compilation, const Name *name)
{
    bool is_wrapped =
        name->length > 4 && strncmp(name->text, "__", 2) == 0 && strcmp(name->text + name->length - 2, "__") == 0;
    return is_wrapped ? name_intern(compilation, name->text + 2, name->length - 4)->text : name->text;
}
