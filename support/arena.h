/* A region allocator: everything that a compilation allocates is released in one call. */
#ifndef SIMTCC_SUPPORT_ARENA_H
#define SIMTCC_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

typedef struct Arena Arena;

/* `exhausted` is called when memory runs out or passes the limit, and must not return. It has a small reserve for its
 * report, and is called again if that runs out too. */
Arena *arena_create(void (*exhausted)(void *context), void *context);
void arena_destroy(Arena *arena);

/* Zeroed memory, aligned to 16. Never NULL. */
void *arena_allocate(Arena *arena, size_t size);
/* Promises that a piece is used no more, so that the memory of a huge one can go back to the system. */
void arena_discard(Arena *arena, void *bytes, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

#define ARENA_NEW(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (size_t)(count)))
/* ARENA_MAKE(arena, Point, .x = 1) allocates and initialises. */
#define ARENA_MAKE(arena, T, ...) ((T *)arena_copy(arena, &(T){__VA_ARGS__}, sizeof(T)))

#endif
