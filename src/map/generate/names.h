/* Names that can be said aloud. Each realm speaks one of a few tongues, and no name is given twice. */
#ifndef DIO_MAP_NAMES_H
#define DIO_MAP_NAMES_H

#include "base/map.h"
#include "map/generate/world.h"

typedef enum map_name_kind {
    MAP_NAME_PLACE,
    MAP_NAME_LAND,
    MAP_NAME_NATURE,
    MAP_NAME_KINDS
} map_name_kind;

typedef struct map_namer {
    dio_arena *arena;
    dio_splitmix random;
    uint32_t first_tongue;
    dio_map taken; /* by the name's hash */
} map_namer;

/* A new name in the arena. When memory is out it is "", and the arena is marked as failed. */
const char *dio_map_name(map_namer *namer, uint32_t realm, map_name_kind kind);

/* ASCII letters, with a vowel, never more than two vowels or three consonants in a row, and nothing rude. */
bool dio_map_is_pronounceable(const char *name);

#endif
