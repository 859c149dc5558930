/* The arena takes zeroed chunks from the C library and hands out pieces of them, which are never reused. */
#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/limits.h"

#if defined(SIMTCC_SANITIZE_ADDRESS)
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 16, CHUNK_SIZE = 1 << 20, LARGE_SIZE = CHUNK_SIZE / 4 };

typedef struct Chunk {
    struct Chunk *next;
    _Alignas(ALIGNMENT) char bytes[];
} Chunk;

struct Arena {
    char *free;
    size_t room, total;
    Chunk *chunks;
    void (*exhausted)(void *context);
    void *context;
};

Arena *arena_create(void (*exhausted)(void *context), void *context)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (arena) {
        arena->exhausted = exhausted;
        arena->context = context;
    }
    return arena;
}

void arena_destroy(Arena *arena)
{
    while (arena->chunks) {
        Chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    free(arena);
}

static _Noreturn void give_up(Arena *arena)
{
    arena->exhausted(arena->context);
    abort();
}

static char *add_chunk(Arena *arena, size_t size)
{
    Chunk *chunk = size <= LIMIT_MEMORY - arena->total ? calloc(1, sizeof *chunk + size) : NULL;
    if (!chunk)
        give_up(arena);
    arena->total += size;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t size)
{
    if (size > LIMIT_MEMORY)
        give_up(arena);
    size_t padded = ((size ? size : 1) + RED_ZONE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    char *piece;
    if (padded >= LARGE_SIZE) {
        piece = add_chunk(arena, padded);
    } else {
        if (padded > arena->room) {
            arena->free = add_chunk(arena, CHUNK_SIZE);
            arena->room = CHUNK_SIZE;
        }
        piece = arena->free;
        arena->free += padded;
        arena->room -= padded;
    }
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char attempt[256];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(attempt, sizeof attempt, format, again) + 1;
    va_end(again);
    if (size <= sizeof attempt)
        return arena_copy(arena, attempt, size);
    char *string = arena_allocate(arena, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}
