/* The four scales that a map comes in. */
#ifndef DIO_MAP_PRESET_H
#define DIO_MAP_PRESET_H

#include "map/format/grid.h"

enum {
    MAP_MAX_LEVELS = 8,
    MAP_DETAIL_SCALE = 8 /* close-detail samples along one side of a cell */
};

/* How far the camera has zoomed in, as far as content is concerned. */
typedef enum map_band {
    MAP_BAND_CONTINENT,
    MAP_BAND_REALM,
    MAP_BAND_PROVINCE,
    MAP_BAND_LOCATION,
    MAP_BAND_CLOSE,
    MAP_BANDS
} map_band;

extern const char *const dio_map_band_names[MAP_BANDS + 1];

/* One rung of the tile pyramid. The last two are close levels. The one before them, the base level, is the
 * first with one sample to a cell. */
typedef struct map_level {
    const char *physical_band;
    map_band band;
    int tiles_x;
    int tiles_y;
    int sample_step; /* cells along one side of a raster sample */
} map_level;

typedef struct map_preset {
    const char *name;
    dio_vec2 size_km;
    int width;
    int height;
    uint32_t min_locations;
    uint32_t max_locations;
    uint32_t locations;
    uint32_t provinces;
    uint32_t realms;
    float land_share;
    float landmass_span; /* in map heights; above 1, the land runs off the map */
    uint32_t ranges;
    float range_radius_km;
    float peak_m;
    float least_river_m3s;
    int preview_width;
    int level_count;
    map_level levels[MAP_MAX_LEVELS];
} map_preset;

/* NULL for an unknown name, with an error that lists the known ones. */
const map_preset *dio_map_find_preset(const char *name, dio_error *error);

static inline map_grid map_preset_grid(const map_preset *preset) {
    dio_vec2 cell_km = {preset->size_km.x / preset->width, preset->size_km.y / preset->height};
    return (map_grid){preset->width, preset->height, cell_km};
}

static inline int map_base_level(const map_preset *preset) {
    return preset->level_count - 3;
}

#endif
