/* Open addressing with linear probing, at most half full. */
#include "support/map.h"

#include <stdint.h>

static MapEntry *find(const Map *map, const void *key)
{
    uint32_t mask = (uint32_t)map->capacity - 1;
    uint32_t index = (uint32_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32) & mask;
    while (map->entries[index].key && map->entries[index].key != key)
        index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map)
{
    Map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 8};
    larger.entries = ARENA_ARRAY(arena, MapEntry, larger.capacity);
    for (int i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *find(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

void *map_get(const Map *map, const void *key)
{
    return map->count ? find(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, const void *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}
