/* Growable arrays in an arena. A zeroed vector is empty. */
#ifndef SIMTCC_SUPPORT_VECTOR_H
#define SIMTCC_SUPPORT_VECTOR_H

#include "support/arena.h"

#define VECTOR(T) \
    struct { \
        T *items; \
        int count, capacity; \
    }

/* Returns a larger copy of `items` and updates `capacity`. */
void *vector_grow(Arena *arena, const void *items, int *capacity, size_t item_size);

/* The item is evaluated first, so computing it may push to the same vector. */
#define vector_push(arena, vector, ...) \
    do { \
        __typeof__(*(vector)->items) pushed_ = (__VA_ARGS__); \
        if ((vector)->count == (vector)->capacity) \
            (vector)->items = vector_grow(arena, (vector)->items, &(vector)->capacity, sizeof(__typeof__(pushed_))); \
        (vector)->items[(vector)->count++] = pushed_; \
    } while (0)

/* For a vector that may get huge, and that nothing else points into: the storage that it outgrows is discarded. */
#define vector_push_unshared(arena, vector, ...) \
    do { \
        __typeof__(*(vector)) before_ = *(vector); \
        vector_push(arena, vector, __VA_ARGS__); \
        if ((vector)->items != before_.items) \
            vector_discard(arena, before_); \
    } while (0)

#define vector_discard(arena, vector) arena_discard(arena, (vector).items, (vector).capacity * sizeof *(vector).items)

/* Declares `item` as a pointer to each element in turn. The vector must not grow meanwhile. */
#define vector_each(item, vector) \
    for (__typeof__(&*(vector).items) item = (vector).items; item && item < (vector).items + (vector).count; item++)

/* The address of an item, or of the end. C leaves even null plus zero undefined. */
#define vector_at(vector, index) ((vector).items ? (vector).items + (index) : NULL)
#define vector_end(vector) vector_at(vector, (vector).count)

#define vector_last(vector) ((vector).items[(vector).count - 1])

/* In a vector sorted by `member` (".start", or nothing), the index of the last item not above `key`, else -1. */
#define vector_last_at_most(vector, member, key) \
    ({ \
        int low_ = 0, high_ = (vector).count; \
        while (low_ < high_) { \
            int middle_ = low_ + (high_ - low_) / 2; \
            if ((vector).items[middle_] member <= (key)) \
                low_ = middle_ + 1; \
            else \
                high_ = middle_; \
        } \
        low_ - 1; \
    })

#define ARRAY_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#endif
