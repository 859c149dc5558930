/* Growth of vectors. The old items stay valid in the arena. */
#include "support/vector.h"

#include <string.h>

void *vector_grow(Arena *arena, const void *items, int *capacity, size_t item_size)
{
    size_t old = (size_t)*capacity, larger = old ? 2 * old : 4;
    void *copy = arena_allocate(arena, larger * item_size);
    if (old)
        memcpy(copy, items, old * item_size);
    *capacity = (int)larger;
    return copy;
}
