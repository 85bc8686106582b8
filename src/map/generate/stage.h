/* A stage is a table: how to build its part of the world, the rules that the result obeys, and the files
 * that it becomes. The pipeline writes the stage's contract and validation report from that same table. */
#ifndef DIO_MAP_STAGE_H
#define DIO_MAP_STAGE_H

#include "map/format/invariants.h"
#include "map/generate/json_shapes.h"
#include "map/generate/world.h"

enum {
    MAP_MAX_STAGE_PRODUCTS = 12,
    MAP_MAX_STAGE_RULES = 8,
    MAP_MAX_STAGE_INPUTS = 6
};

typedef struct map_rule {
    const char *id;
    const char *statement;
    size_t (*count_violations)(const map_world *world); /* or MAP_UNCOUNTED */
} map_rule;

typedef enum map_product_type {
    MAP_PRODUCT_JSON,
    MAP_PRODUCT_RASTER,
    MAP_PRODUCT_PACK,
    MAP_PRODUCT_PREVIEW
} map_product_type;

typedef struct map_product {
    const char *key;
    const char *path; /* a format, which is given the seed */
    map_product_type type;
    const char *schema;                                           /* JSON: the name of its schema */
    void (*write)(const map_world *world, dio_json_writer *json); /* JSON: the members of its object */
    size_t member;                              /* raster, preview: where the world has it */
    const char *unit;                           /* raster */
    dio_bytes (*bytes)(const map_world *world); /* pack */
} map_product;

/* A raster's sample format is the one in its file name, as in height.f32.bin. */
/* clang-format off */
#define MAP_JSON(key, path, name, function) {key, path, MAP_PRODUCT_JSON, .schema = (name), .write = (function)}
#define MAP_RASTER(key, path, field, text) \
    {key, path, MAP_PRODUCT_RASTER, .member = offsetof(map_world, field), .unit = (text)}
#define MAP_PACK(key, path, function) {key, path, MAP_PRODUCT_PACK, .bytes = (function)}
#define MAP_PREVIEW(key, path, picture) \
    {key, path, MAP_PRODUCT_PREVIEW, .member = offsetof(map_world, pictures[picture])}
/* clang-format on */

/* The lists end at their first zeroed entry, or when they are full. */
typedef struct map_stage {
    const char *key;
    const char *summary;
    const char *inputs[MAP_MAX_STAGE_INPUTS]; /* the keys of earlier stages */

    /* The workshop's arena is freed after the call. False means that memory ran out, unless the output
     * has recorded another cause. NULL for a stage that only reports. */
    bool (*build)(map_world *world, map_workshop *shop);

    /* Frees what `build` put in the world outside its arena. It may run on a world that was never built. */
    void (*release)(map_world *world);
    map_rule rules[MAP_MAX_STAGE_RULES];
    map_product products[MAP_MAX_STAGE_PRODUCTS];
} map_stage;

extern const map_stage dio_map_stage_config;
extern const map_stage dio_map_stage_continent;
extern const map_stage dio_map_stage_geography;
extern const map_stage dio_map_stage_heightfield;
extern const map_stage dio_map_stage_water;
extern const map_stage dio_map_stage_biomes;
extern const map_stage dio_map_stage_political;
extern const map_stage dio_map_stage_routes;
extern const map_stage dio_map_stage_features;
extern const map_stage dio_map_stage_influence;
extern const map_stage dio_map_stage_borders;
extern const map_stage dio_map_stage_tiles;
extern const map_stage dio_map_stage_meshes;
extern const map_stage dio_map_stage_readiness;
extern const map_stage dio_map_stage_previews;
extern const map_stage dio_map_stage_valenar;

/* Writes the members of a config.json. */
void dio_map_write_config(const map_preset *preset, uint64_t seed, dio_json_writer *json);

/* Allocates a cover's rasters as map_keep does, and counts the cells where they disagree. */
void dio_map_keep_cover(map_world *world, map_workshop *shop, map_cover *cover);
size_t dio_map_count_cover_faults(const map_world *world, const map_cover *cover);

#endif
