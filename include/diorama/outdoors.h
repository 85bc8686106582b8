/* The sky, terrain, grass and finishes of an outdoor scene. docs/outdoors.md is the manual.
 *
 * Each works alone. Create them while loading, because that compiles their shaders, and destroy them before
 * their scene. A call that creates gives NULL when memory is out, and destroying NULL does nothing. Link
 * diorama::nature. */
#ifndef DIORAMA_OUTDOORS_H
#define DIORAMA_OUTDOORS_H

#include <diorama/land.h>
#include <diorama/render.h>
#include <diorama/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Quality ---- */

/* The parts below keep a pointer to one and read it at each update, so change it to switch in play. NULL
 * there means high. */
typedef struct dio_outdoor_quality {
    dio_render_settings render; /* for dio_renderer_configure */
    float shadow_distance;
    int32_t detail_ring; /* chunks from the focus that have scatter; it goes one chunk further out */
    float grass_density, grass_range; /* these and the next are shares, from 0 to 1 */
    float rain;
    uint32_t cloud_steps;
    bool water_captures;
} dio_outdoor_quality;

dio_outdoor_quality dio_outdoor_defaults(dio_quality quality);

/* ---- The atmosphere: sky, sun and moon, fog, rain and lightning ---- */

typedef struct dio_atmosphere dio_atmosphere;

typedef struct dio_atmosphere_desc {
    const dio_outdoor_quality *quality;
    float lean; /* how far towards +Z the sun and moon pass, as a tangent; zero is overhead */
} dio_atmosphere_desc;

/* It turns on the scene's occlusion, bloom and soft shadows, which may be changed after. `desc` may be NULL.
 */
dio_atmosphere *dio_atmosphere_create(dio_scene *scene, const dio_atmosphere_desc *desc);
void dio_atmosphere_destroy(dio_atmosphere *atmosphere);

/* No rain falls beneath the solids of those layers; zero means all. The query is copied, and what it asks
 * must last until another is set. NULL, as at first, lets rain through everything. */
void dio_atmosphere_set_roofs(dio_atmosphere *atmosphere, const dio_query *roofs, uint32_t mask);

/* Call it each frame, once the camera has moved. It sets the environment's light, fog and climate, which
 * depend on the clock alone. */
void dio_atmosphere_update(dio_atmosphere *atmosphere, dio_weather_clock clock);

/* ---- Terrain: draws a land's loaded chunks and their props, and its far view around them ---- */

typedef struct dio_terrain dio_terrain;

typedef struct dio_prop_look {
    dio_model model; /* borrowed; may be null, or still loading */

    /* With a height, a wild kind stands in the far view too, as a few triangles. */
    float far_height, far_radius;
    dio_color far_color;
    bool far_pointed;
} dio_prop_look;

typedef struct dio_terrain_desc {
    const dio_land *land;       /* this and the looks must outlive it */
    const dio_prop_look *looks; /* one for each kind in the land's plan, or NULL */
    const dio_outdoor_quality *quality;
} dio_terrain_desc;

typedef struct dio_terrain_stats {
    uint32_t chunks, detailed; /* mounted now */
    uint32_t waiting;          /* for a later update */
    uint32_t builds;           /* of ground, props or scatter, since it was created */
} dio_terrain_stats;

#define DIO_MOUNT_SECONDS 0.005

dio_terrain *dio_terrain_create(dio_scene *scene, const dio_terrain_desc *desc);
void dio_terrain_destroy(dio_terrain *terrain);

/* Follows what the land has loaded, nearest first, for about `seconds` at most. Zero finishes it all, as a
 * first or a headless frame should. It also sets the environment's focus. */
dio_terrain_stats dio_terrain_update(dio_terrain *terrain, dio_dvec3 focus, double seconds);

/* ---- Grass, on a land's loaded chunks ---- */

#define DIO_MAX_GRASS_BODIES 4

typedef struct dio_grass dio_grass;

/* The land must outlive it. */
dio_grass *dio_grass_create(dio_scene *scene, const dio_land *land, const dio_outdoor_quality *quality);
void dio_grass_destroy(dio_grass *grass);

/* Call it each frame, once the camera has moved. It bends around those of the feet that are nearest the
 * camera. */
void dio_grass_update(dio_grass *grass, const dio_dvec3 *feet, uint32_t count);

/* ---- Finishes, for models that have only colours ---- */

typedef enum dio_finish {
    /* Patterns that are projected in world space, need no UVs, and get wet. */
    DIO_FINISH_MASONRY,
    DIO_FINISH_COBBLES,
    DIO_FINISH_SHINGLES,
    DIO_FINISH_PLANKS,
    DIO_FINISH_PLASTER,
    DIO_FINISH_ROCK,
    DIO_FINISH_LAMP, /* gives off its light only in the dark */

    /* These move in the wind. */
    DIO_FINISH_FOLIAGE,
    DIO_FINISH_LEAVES, /* cards: cut to a sprig unless they have a texture, and casting through a proxy */
    DIO_FINISH_CANOPY, /* what lies within such cards; it casts nothing */
    DIO_FINISH_CLOTH,  /* hangs from the top of its UVs */
    DIO_FINISH_FLAG,   /* flies from their left */

    DIO_FINISH_RIM, /* light around the edge of a character */
    DIO_FINISH_COUNT
} dio_finish;

/* "masonry" and so on, ending with NULL. */
extern const char *const DIO_FINISH_NAMES[];

typedef struct dio_finishes dio_finishes;

dio_finishes *dio_finishes_create(dio_assets *assets);
void dio_finishes_destroy(dio_finishes *finishes);

/* Adds a hook, and may take hook slot 0 and parameters 0 to 2. A pattern leaves a textured material alone. */
void dio_finish_apply(const dio_finishes *finishes, dio_finish finish, dio_material_desc *material);

/* A dio_dress_fn, whose `user` is the finishes: a material with a finish's name gets that finish, and so does
 * "masonry.001". */
void dio_finishes_dress(void *finishes, const char *path, const char *name, dio_material_desc *material);

#ifdef __cplusplus
}
#endif

#endif
