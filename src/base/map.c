/* Linear probing, with backward-shift deletion so that no tombstones build up. */
#include "base/map.h"

#include "base/hash.h"

enum {
    SMALLEST_CAPACITY = 16
};

struct dio_map_slot {
    uint64_t key;
    uint32_t value;
    bool used;
};

static uint32_t home_of(const dio_map *map, uint64_t key) {
    return (uint32_t)dio_hash_mix(key) & (map->capacity - 1);
}

/* The slot that holds `key`, or the empty one where it belongs. */
static uint32_t probe(const dio_map *map, uint64_t key) {
    uint32_t i = home_of(map, key);
    while (map->slots[i].used && map->slots[i].key != key) {
        i = (i + 1) & (map->capacity - 1);
    }
    return i;
}

static bool grow(dio_map *map) {
    dio_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : SMALLEST_CAPACITY};
    grown.slots = grown.capacity ? dio_alloc(grown.capacity, sizeof *grown.slots) : NULL;
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].used) {
            grown.slots[probe(&grown, map->slots[i].key)] = map->slots[i];
        }
    }
    dio_free(map->slots);
    *map = grown;
    return true;
}

bool dio_map_put(dio_map *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity / 4 * 3 && !dio_map_get(map, key, NULL) && !grow(map)) {
        return false;
    }
    struct dio_map_slot *slot = &map->slots[probe(map, key)];
    map->count += !slot->used;
    *slot = (struct dio_map_slot){key, value, true};
    return true;
}

bool dio_map_get(const dio_map *map, uint64_t key, uint32_t *value) {
    if (map->count == 0) {
        return false;
    }
    const struct dio_map_slot *slot = &map->slots[probe(map, key)];
    if (slot->used && value) {
        *value = slot->value;
    }
    return slot->used;
}

void dio_map_remove(dio_map *map, uint64_t key) {
    if (!dio_map_get(map, key, NULL)) {
        return;
    }
    uint32_t mask = map->capacity - 1;
    uint32_t hole = probe(map, key);
    for (uint32_t i = (hole + 1) & mask; map->slots[i].used; i = (i + 1) & mask) {
        uint32_t displacement = (i - home_of(map, map->slots[i].key)) & mask;
        if (displacement >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].used = false;
    map->count--;
}

void dio_map_free(dio_map *map) {
    dio_free(map->slots);
    *map = (dio_map){0};
}
