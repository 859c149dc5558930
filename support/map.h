/* A hash map from pointers to pointers, in an arena. A zeroed map is empty; keys are never NULL. */
#ifndef SIMTCC_SUPPORT_MAP_H
#define SIMTCC_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct {
    const void *key;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    int count, capacity;
} Map;

/* NULL when the key is absent. */
void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, void *value);

#endif
