/* A hash map from 64-bit keys to 32-bit values. A zeroed map is empty. */
#ifndef DIO_BASE_MAP_H
#define DIO_BASE_MAP_H

#include <diorama/base.h>

typedef struct dio_map {
    struct dio_map_slot *slots;
    uint32_t count;
    uint32_t capacity; /* zero or a power of two */
} dio_map;

/* Adds or replaces. Only adding can fail, when memory is out. */
bool dio_map_put(dio_map *map, uint64_t key, uint32_t value);

/* False if the key is absent. `value` may be NULL. */
bool dio_map_get(const dio_map *map, uint64_t key, uint32_t *value);
void dio_map_remove(dio_map *map, uint64_t key);
void dio_map_free(dio_map *map);

#endif
