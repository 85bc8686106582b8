/* Shows what a stream has resolved as entities of the scene: the terrain, water, route and overlay passes,
 * and towns and trees. */
#ifndef DIO_MAP_VIEW_PAINTER_H
#define DIO_MAP_VIEW_PAINTER_H

#include "map/view/ground.h"
#include "map/view/woods.h"

#define MAP_FADE_SECONDS 0.32f
#define MAP_DEEP_SEA 0x102C4A

/* The parameters that every material starts with, as shaders/common.glsl names them. */
typedef struct map_look {
    float mode, exaggeration, hill_shading, point_radians;
    dio_vec2 sun;
    float water, wireframe;
    float borders[3], influence;
    float roads[MAP_ROADS];
    float rivers[MAP_BANDS - 1];
    dio_vec2 map_metres;
    float pixel_ratio, building_rise;
    float palette[2][3][4];
} map_look;

enum {
    MAP_OWN_PARAMETERS = sizeof(map_look) / sizeof(dio_vec4) /* the first that is a material's own */
};

/* Those from the sea on are blended, in this order and before whatever else the scene has. */
typedef enum map_paint {
    MAP_PAINT_TERRAIN,
    MAP_PAINT_HOUSE,
    MAP_PAINT_TREE,
    MAP_PAINT_SEA,
    MAP_PAINT_LAND,
    MAP_PAINT_RIVER,
    MAP_PAINT_LAKE,
    MAP_PAINT_ROUTE,
    MAP_PAINT_STREET,
    MAP_PAINT_SHADOW,
    MAP_PAINT_TREE_SHADOW,
    MAP_PAINTS
} map_paint;

/* A tile on screen. */
typedef struct map_patch {
    uint32_t tile;
    uint32_t frame;
    dio_entity entity;
    dio_material material;
    float skirt_m;
} map_patch;

/* Start zeroed. */
typedef struct map_painter {
    dio_assets *assets;
    dio_scene *scene;
    dio_texture table, grain;
    dio_material paints[MAP_PAINTS]; /* each patch has a copy of the terrain's */
    map_look look;
    bool restyled;      /* the look has changed in this frame */
    bool reexaggerated; /* and so has the scale of heights */
    uint32_t frame;

    /* Of the run. */
    dio_mesh grids[MAP_MAX_LEVELS + 1]; /* the last is one square, for open sea */
    dio_texture floor;
    DIO_ARRAY(map_patch) patches;
    dio_map patch_places;
    uint32_t shown_sea;
    map_woods woods;

    uint8_t painted[DIO_MAP_MAX_LOCATIONS / 8 + 1]; /* a bit for each Location that the overlay colours */
    uint32_t painted_count;
    dio_indices masked; /* the entries of the selection mask that are set */
} map_painter;

/* What a frame shows. `step` is how far a fade moves in it. */
typedef struct map_showing {
    const dio_map_style *style;
    const map_policy *policy;
    map_band band;
    float step;
    float point_radians, pixel_ratio;
    bool real_time;
} map_showing;

static inline float map_fade(float opacity, float goal, float step) {
    return opacity + dio_clamp(goal - opacity, -step, step);
}

/* ---- painter.c. Each that can fail does so when memory is out ---- */

bool dio_map_painter_open(map_painter *painter, dio_app *app);
void dio_map_painter_close(map_painter *painter);

/* Lets go of all that came from the run. */
void dio_map_painter_clear(map_painter *painter);
bool dio_map_paint(map_painter *painter, map_stream *stream, const map_showing *showing,
                   dio_map_view_stats *stats);

/* ---- patches.c, surfaces.c and woods.c ---- */

bool dio_map_paint_terrain(map_painter *painter, const map_stream *stream, bool shown,
                           dio_map_view_stats *stats);
void dio_map_clear_terrain(map_painter *painter);
bool dio_map_paint_surfaces(map_painter *painter, map_stream *stream, const map_showing *showing,
                            dio_map_view_stats *stats);
bool dio_map_paint_woods(map_painter *painter, const map_stream *stream, const map_showing *showing,
                         dio_map_view_stats *stats);
void dio_map_clear_woods(map_painter *painter);

/* ---- table.c: ramps, political colours, the overlay and the selection mask, in one texture ---- */

bool dio_map_table_create(map_painter *painter);
void dio_map_table_fill(map_painter *painter, const map_catalog *catalog);
void dio_map_table_overlay(map_painter *painter, uint32_t first, const uint32_t *colors, uint32_t count);
void dio_map_mask_clear(map_painter *painter);

/* A river is set reach by reach. */
void dio_map_mask_set(map_painter *painter, dio_map_focus focus, dio_map_ref ref);
void dio_map_fill_palette(map_look *look);

/* `stream` may be NULL. */
uint32_t dio_map_legend(const map_stream *stream, dio_map_point center, dio_map_mode mode,
                        dio_map_swatch *swatches, uint32_t most);

/* ---- grain.c: the tiling texture of the materials. Null when memory is out ---- */

dio_texture dio_map_grain_create(dio_assets *assets);

#endif
