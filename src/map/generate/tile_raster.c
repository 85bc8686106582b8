/* Raster and semantic tiles. A sample is filtered from all the cells under it, and a tile has one more ring
 * of samples all round, so that it can be interpolated up to its edge. */
#include "map/generate/pyramid.h"

enum {
    APRON = 1,
    MOST_CANDIDATES = 64 /* distinct values that are counted under one sample */
};

typedef enum source_type {
    BYTES,
    SHORTS,
    WORDS,
    FLOATS
} source_type;

typedef struct source source;
typedef void filter_fn(const map_world *world, const source *from, map_window cells, int32_t *sample);

struct source {
    map_channel channel;
    source_type type;
    size_t member; /* where the world has the raster */
    filter_fn *filter;
    float scale;
};

static const void *raster_of(const map_world *world, const source *from) {
    const void *raster;
    memcpy(&raster, (const char *)world + from->member, sizeof raster);
    return raster;
}

static inline float read_value(const void *raster, source_type type, int index) {
    if (type == BYTES) {
        return ((const uint8_t *)raster)[index];
    }
    if (type == SHORTS) {
        return ((const uint16_t *)raster)[index];
    }
    return type == WORDS ? (float)((const uint32_t *)raster)[index] : ((const float *)raster)[index];
}

static int32_t quantize(const source *from, float value) {
    float most = dio_map_channels[from->channel].bytes == 1 ? UINT8_MAX : UINT16_MAX;
    return (int32_t)dio_clamp(value * from->scale + 0.5f, 0, most);
}

static void mean(const map_world *world, const source *from, map_window cells, int32_t *sample) {
    const void *raster = raster_of(world, from);
    int components = dio_map_channels[from->channel].components;
    for (int component = 0; component < components; component++) {
        float sum = 0;
        for (int y = cells.top; y < cells.top + cells.height; y++) {
            for (int x = cells.left; x < cells.left + cells.width; x++) {
                sum += read_value(raster, from->type, (y * world->grid.width + x) * components + component);
            }
        }
        sample[component] = quantize(from, sum / (float)(cells.width * cells.height));
    }
}

static void greatest(const map_world *world, const source *from, map_window cells, int32_t *sample) {
    const float *raster = raster_of(world, from);
    float most = 0;
    for (int y = cells.top; y < cells.top + cells.height; y++) {
        for (int x = cells.left; x < cells.left + cells.width; x++) {
            most = dio_maxf(most, raster[y * world->grid.width + x]);
        }
    }
    *sample = quantize(from, most);
}

static void commonest(const map_world *world, const source *from, map_window cells, int32_t *sample) {
    const void *raster = raster_of(world, from);
    int32_t values[MOST_CANDIDATES + 1]; /* the last place is for values that came too late */
    int counts[MOST_CANDIDATES + 1];
    int distinct = 0;
    int most = 0;
    for (int y = cells.top; y < cells.top + cells.height; y++) {
        for (int x = cells.left; x < cells.left + cells.width; x++) {
            int32_t value = (int32_t)read_value(raster, from->type, y * world->grid.width + x);
            values[distinct] = value;
            counts[distinct] = 0;
            int found = 0;
            while (values[found] != value) {
                found++;
            }
            distinct += found == distinct && distinct < MOST_CANDIDATES;
            if (++counts[found] > most) {
                most = counts[found];
                *sample = value;
            }
        }
    }
}

/* Taken from the sample's Location, so that the three ids always agree. */
static void ancestor(const map_world *world, const source *from, map_window cells, int32_t *sample) {
    commonest(world, from, cells, sample);
    map_tier_kind tier = from->channel == MAP_CHANNEL_REALM_ID ? MAP_REALMS : MAP_PROVINCES;
    *sample = (int32_t)map_ancestor(world, (uint32_t)*sample, tier);
}

/* Averaging would fill in the field's valleys, so it is read at the sample's centre, in the sample's units.
 */
static void border(const map_world *world, const source *from, map_window cells, int32_t *sample) {
    (void)from;
    dio_vec2 center = {(cells.left + cells.width / 2.0f) * world->grid.cell_km.x,
                       (cells.top + cells.height / 2.0f) * world->grid.cell_km.y};
    const uint8_t *texel = world->border_sdf + 4 * map_cell_at(world->grid, center);
    float step = (float)cells.width;
    sample[0] = cells.width == 1
                    ? texel[0]
                    : map_border_byte(dio_map_bilinear(world->border_distance[MAP_PROVINCES], center) / step);
    sample[1] = cells.width == 1
                    ? texel[1]
                    : map_border_byte(dio_map_bilinear(world->border_distance[MAP_LOCATIONS], center) / step);
    sample[2] = texel[2];
    sample[3] = texel[3];
}

#define AT(field) offsetof(map_world, field)

static const source RASTER_SOURCES[] = {
    {MAP_CHANNEL_NORMAL, SHORTS, AT(normal), mean, 1024.0f / UINT16_MAX},
    {MAP_CHANNEL_SLOPE, FLOATS, AT(slope.values), mean, 200},
    {MAP_CHANNEL_SEA_DEPTH, FLOATS, AT(height.values), mean, -1.0f / 16},
    {MAP_CHANNEL_RIVER_WIDTH, FLOATS, AT(river_width.values), greatest, 1},
    {MAP_CHANNEL_BORDER_SDF, BYTES, AT(border_sdf), border},
    {MAP_CHANNEL_BIOME, BYTES, AT(cover.biome), commonest},
    {MAP_CHANNEL_MATERIALS, BYTES, AT(cover.materials[0]), mean, 1},
    {MAP_CHANNEL_MATERIALS_B, BYTES, AT(cover.materials[1]), mean, 1},
    {MAP_CHANNEL_FOREST, BYTES, AT(cover.forest), mean, 1},
    {MAP_CHANNEL_WETLAND, BYTES, AT(cover.wetland), mean, 1},
};

/* Only for tiles that some influence reaches. */
static const source INFLUENCE_SOURCES[] = {
    {MAP_CHANNEL_INFLUENCE, BYTES, AT(influence), mean, 1},
    {MAP_CHANNEL_INFLUENCE_TYPE, BYTES, AT(influence_type), commonest},
    {MAP_CHANNEL_EFFECTIVE_BIOME, BYTES, AT(effective.biome), commonest},
    {MAP_CHANNEL_EFFECTIVE_MATERIALS, BYTES, AT(effective.materials[0]), mean, 1},
    {MAP_CHANNEL_EFFECTIVE_MATERIALS_B, BYTES, AT(effective.materials[1]), mean, 1},
    {MAP_CHANNEL_EFFECTIVE_FOREST, BYTES, AT(effective.forest), mean, 1},
    {MAP_CHANNEL_EFFECTIVE_WETLAND, BYTES, AT(effective.wetland), mean, 1},
};

static const source SEMANTIC_SOURCES[] = {
    {MAP_CHANNEL_WATER, BYTES, AT(water), commonest},
    {MAP_CHANNEL_WATER_ID, WORDS, AT(water_ids), commonest},
    {MAP_CHANNEL_LOCATION_ID, WORDS, AT(tiers[MAP_LOCATIONS].ids), commonest},
    {MAP_CHANNEL_PROVINCE_ID, WORDS, AT(tiers[MAP_LOCATIONS].ids), ancestor},
    {MAP_CHANNEL_REALM_ID, WORDS, AT(tiers[MAP_LOCATIONS].ids), ancestor},
};

typedef struct slicer {
    const map_world *world;
    map_window window;
    int step;
    dio_arena arena;
} slicer;

static void add_planes(slicer *slice, const source *sources, size_t count, map_payload *payload) {
    map_grid grid = slice->world->grid;
    int step = slice->step;
    int width = slice->window.width / step + 2 * APRON;
    int height = slice->window.height / step + 2 * APRON;
    for (const source *from = sources; from < sources + count; from++) {
        int components = dio_map_channels[from->channel].components;
        int32_t *samples =
            dio_arena_alloc_raw(&slice->arena, (size_t)width * height * components, sizeof *samples);
        for (int y = 0; samples && y < height; y++) {
            map_window cells = {0, map_clamp(slice->window.top + (y - APRON) * step, 0, grid.height - step),
                                step, step};
            for (int x = 0; x < width; x++) {
                cells.left = map_clamp(slice->window.left + (x - APRON) * step, 0, grid.width - step);
                from->filter(slice->world, from, cells, samples + (y * width + x) * components);
            }
        }
        map_add_plane(payload, from->channel, (uint32_t)width, (uint32_t)height, samples);
    }
}

static bool is_influenced(const slicer *slice) {
    int margin = APRON * slice->step;
    for (int y = -margin; y < slice->window.height + margin; y++) {
        for (int x = -margin; x < slice->window.width + margin; x++) {
            if (slice->world->influence[map_nearest_cell(slice->world->grid, slice->window.left + x,
                                                         slice->window.top + y)]) {
                return true;
            }
        }
    }
    return false;
}

bool dio_map_encode_rasters(const map_world *world, uint32_t index, map_encoder *encoder) {
    const map_pyramid *pyramid = world->pyramid;
    const map_tile *tile = &pyramid->tiles[index];
    slicer slice = {world, map_tile_window(world, tile), world->preset->levels[tile->z].sample_step, {0}};
    map_payload raster = {.count = 0};
    map_payload semantic = {.count = 0};
    add_planes(&slice, RASTER_SOURCES, DIO_COUNT(RASTER_SOURCES), &raster);
    add_planes(&slice, INFLUENCE_SOURCES, is_influenced(&slice) ? DIO_COUNT(INFLUENCE_SOURCES) : 0, &raster);
    add_planes(&slice, SEMANTIC_SOURCES, DIO_COUNT(SEMANTIC_SOURCES), &semantic);
    bool ok = !slice.arena.failed &&
              dio_map_blob_encode(&pyramid->blobs[MAP_FAMILY_RASTER][index], encoder, &raster) &&
              dio_map_blob_encode(&pyramid->blobs[MAP_FAMILY_SEMANTIC][index], encoder, &semantic);
    dio_arena_free(&slice.arena);
    return ok;
}
