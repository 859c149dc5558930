/* The arena maps zeroed chunks and hands out pieces of them, which are never reused. All but the first chunk ask for
 * huge pages, since faulting small ones in would take a third of a short compilation. */
#include "support/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "support/limits.h"

#if defined(SIMTCC_SANITIZE_ADDRESS)
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 16, FIRST_CHUNK_SIZE = 128 << 10, HUGE_PAGE = 2 << 20, RESERVE = 32 << 20 };

typedef struct Chunk {
    struct Chunk *next;
    size_t size; /* of its mapping */
    _Alignas(ALIGNMENT) char bytes[];
} Chunk;

struct Arena {
    char *free;
    size_t room, total, limit;
    Chunk *chunks;
    void (*exhausted)(void *context);
    void *context;
};

Arena *arena_create(void (*exhausted)(void *context), void *context)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (arena)
        *arena = (Arena){.limit = LIMIT_MEMORY, .exhausted = exhausted, .context = context};
    return arena;
}

void arena_destroy(Arena *arena)
{
    while (arena->chunks) {
        Chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
        munmap(chunk, chunk->size);
    }
    free(arena);
}

static _Noreturn void give_up(Arena *arena)
{
    arena->limit = LIMIT_MEMORY + RESERVE;
    arena->exhausted(arena->context);
    abort();
}

/* NULL on failure. */
static void *map_aligned(size_t size, size_t alignment)
{
    char *start = mmap(NULL, size + alignment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t before = -(uintptr_t)start & (alignment - 1);
    munmap(start, before);
    munmap(start + before + size, alignment - before);
    return start + before;
}

/* Takes a piece from a new chunk. What is left of that serves next, if it is more than the old one has. */
static char *take_from_new_chunk(Arena *arena, size_t piece_size)
{
    size_t unit = arena->chunks ? HUGE_PAGE : FIRST_CHUNK_SIZE;
    size_t size = (sizeof(Chunk) + piece_size + unit - 1) & ~(unit - 1), rest = size - sizeof(Chunk) - piece_size;
    Chunk *chunk = size <= arena->limit - arena->total ? map_aligned(size, unit) : NULL;
    if (!chunk)
        give_up(arena);
    if (unit == HUGE_PAGE)
        madvise(chunk, size, MADV_HUGEPAGE);
    *chunk = (Chunk){arena->chunks, size};
    arena->chunks = chunk;
    arena->total += size;
    if (rest > arena->room) {
        arena->free = chunk->bytes + piece_size;
        arena->room = rest;
    }
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size - sizeof(Chunk));
    return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t size)
{
    if (size > LIMIT_MEMORY)
        give_up(arena);
    size_t padded = ((size ? size : 1) + RED_ZONE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    char *piece = arena->free;
    if (padded > arena->room) {
        piece = take_from_new_chunk(arena, padded);
    } else {
        arena->free += padded;
        arena->room -= padded;
    }
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

void arena_discard(Arena *arena, void *bytes, size_t size)
{
    size_t before = -(uintptr_t)bytes & (HUGE_PAGE - 1);
    size_t pages = size > before ? (size - before) & ~(size_t)(HUGE_PAGE - 1) : 0;
    if (pages && madvise((char *)bytes + before, pages, MADV_DONTNEED) == 0)
        arena->total -= pages;
    ASAN_POISON_MEMORY_REGION(bytes, size);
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
