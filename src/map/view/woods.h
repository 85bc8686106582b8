/* Near the eye, the woodland that the terrain's shader paints has trees standing on it. They grow in square
 * groves, which all share one mesh and one texture, so a forest is one draw and its shadows another. */
#ifndef DIO_MAP_VIEW_WOODS_H
#define DIO_MAP_VIEW_WOODS_H

#include "map/view/stream.h"

#define MAP_GROVE_M 512.0f

enum {
    MAP_GROVE_SIDE = 32, /* in sites, each of which may have a tree */
    MAP_GROVE_SITES = MAP_GROVE_SIDE * MAP_GROVE_SIDE,
    MAP_MOST_GROVES = 128
};

/* Two texels, as shaders/tree.glsl reads them. */
typedef struct map_sapling {
    uint16_t height; /* of the ground, as in a tile's mesh */
    uint16_t location;
    uint8_t radius_dm; /* zero where there is no tree */
    uint8_t conifer;
    uint8_t fall[2]; /* of the ground, eastwards and southwards, as in a detail normal */
} map_sapling;

typedef struct map_planting {
    map_sapling sites[MAP_GROVE_SITES];
    uint32_t trees;
    float lowest_m, highest_m;
} map_planting;

/* A slot of the texture. */
typedef struct map_grove {
    int32_t x, y;     /* in groves, from the map's corner */
    uint64_t sources; /* a hash of what it was planted from; zero if the slot is free */
    uint32_t frame;   /* when it was last in view */
    uint32_t trees;
    float lowest_m, highest_m;
    dio_entity entity; /* while it is in view */
} map_grove;

/* Start zeroed. */
typedef struct map_woods {
    dio_mesh mesh;
    dio_texture texture;
    map_grove groves[MAP_MOST_GROVES];
} map_woods;

/* ---- planting.c ---- */

/* Metres from a grove's corner. The same in every grove. */
dio_vec2 dio_map_tree_site(uint32_t index);

/* Changes when something arrives that a grove's planting depends on. Zero while too little has. */
uint64_t dio_map_grove_sources(const map_stream *stream, dio_map_point corner);

/* `grain` is the texture of grain.c. */
void dio_map_plant(const map_stream *stream, const dio_pixels *grain, dio_map_point corner,
                   map_planting *planting);

#endif
