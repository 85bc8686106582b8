/* Noise bends and frays the sketch. The sea then rises into the valleys that rivers would have cut in it,
 * which makes estuaries and fjords, and rugged coasts break up into islands.
 *
 * Lengths are in spans unless their names say otherwise. Intervals run from smooth coasts to rugged ones. */
#include "map/generate/landmass.h"

#include "map/generate/sketch.h"

enum {
    SKETCH_DIVISOR = 4
};

static const float DEEPEST = -0.2f;
static const float OVAL_SINKING = 0.5f;  /* for each radius past the oval */
static const float TRIMMED_LAND = 0.09f; /* the share of the map that gulfs and the oval take back */
static const float OCEAN_MARGIN = 0.04f; /* inside the map's edge, that is sunk whatever the noise did */

static const float BEND_REACH = 0.055f;
static const float BEND_WAVELENGTH = 0.3f;
static const map_interval RUGGED_NOISE = {-0.4f, 0.45f};

static const float FRAY_WAVELENGTH = 0.16f;
static const float FRAY_GAIN = 0.62f;
static const map_interval FRAY = {0.021f, 0.042f};

static const float RIA_STREAM = 0.022f; /* the side of the catchment that cuts a valley of the usual depth */
static const float DEEPEST_RIA = 1.6f;  /* in usual depths */
static const map_interval RIA_DEPTH = {0.011f, 0.07f};

static const float SKERRY_WAVELENGTH = 0.03f;
static const float SKERRY_BIAS = 0.1f;
static const map_interval SKERRY_HEIGHT = {0.009f, 0.052f};
static const map_interval SKERRIES_FROM_SEA = {-0.08f, -0.025f};
static const map_interval SKERRIES_FROM_LAND = {0.012f, -0.012f};

typedef struct shaping {
    float span_km;
    dio_vec2 center_km;
    bool surrounded;
    map_field shape;
    map_field gulfs;
    map_field fray;
    map_field skerries;
    map_field ruggedness;
    map_field drained; /* the shape above a low sea level, and later the valleys */
    float sea_level;
} shaping;

static float ruggedness_at(const shaping *work, dio_vec2 point) {
    return map_fade(RUGGED_NOISE, dio_map_bilinear(work->ruggedness, point));
}

/* How far a place is sunk so that the land never meets the edge of the map. */
static float edge_sinking(map_grid grid, dio_vec2 point, float span_km) {
    dio_vec2 size = map_size_km(grid);
    float margin_km = OCEAN_MARGIN * span_km;
    dio_vec2 past = {dio_maxf(margin_km - dio_minf(point.x, size.x - point.x), 0),
                     dio_maxf(margin_km - dio_minf(point.y, size.y - point.y), 0)};
    float depth = map_length(past) / margin_km;
    return depth * depth * -DEEPEST * span_km;
}

static void fray_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        dio_vec2 point = map_center(grid, x, y);

        float fray_km = work->fray.values[cell] * map_blend(FRAY, ruggedness_at(work, point)) * work->span_km;
        work->shape.values[cell] +=
            fray_km - (work->surrounded ? edge_sinking(grid, point, work->span_km) : 0);
    }
}

/* Cuts the gulfs, and trims the land to its oval while there is still noise to come that will hide that. */
static void trim_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        dio_vec2 out_km = map_delta(work->center_km, map_center(grid, x, y));
        float out = map_outness((dio_vec2){out_km.x / work->span_km, out_km.y / work->span_km});
        float land =
            dio_minf(work->shape.values[cell], work->sea_level + (1 - out) * OVAL_SINKING * work->span_km);
        work->shape.values[cell] = dio_minf(land, -work->gulfs.values[cell]);
    }
}

static void expose_row(void *user, int y) {
    const shaping *work = user;
    for (int cell = y * work->drained.grid.width; cell < (y + 1) * work->drained.grid.width; cell++) {
        work->drained.values[cell] = dio_maxf(work->drained.values[cell] - work->sea_level, 0);
    }
}

/* Turns drainage area into a valley's depth, which is greatest on rugged coasts. */
static void deepen_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->drained.grid;
    for (int x = 0; x < grid.width; x++) {
        float *value = &work->drained.values[map_cell(grid, x, y)];
        float stream = dio_minf(sqrtf(*value) / (RIA_STREAM * work->span_km), DEEPEST_RIA);
        *value = stream * map_blend(RIA_DEPTH, ruggedness_at(work, map_center(grid, x, y))) * work->span_km;
    }
}

static void drown_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        work->shape.values[map_cell(grid, x, y)] -= dio_map_bicubic(work->drained, map_center(grid, x, y));
    }
}

static void shatter_row(void *user, int y) {
    const shaping *work = user;
    map_grid grid = work->shape.grid;
    for (int x = 0; x < grid.width; x++) {
        uint32_t cell = map_cell(grid, x, y);
        dio_vec2 point = map_center(grid, x, y);
        float inland = (work->shape.values[cell] - work->sea_level) / work->span_km;
        float offshore = map_fade(SKERRIES_FROM_SEA, inland) * map_fade(SKERRIES_FROM_LAND, inland);
        float rugged = ruggedness_at(work, point);
        float rise = map_blend(SKERRY_HEIGHT, rugged * rugged) * offshore *
                     (work->skerries.values[cell] + SKERRY_BIAS);
        work->shape.values[cell] += rise * work->span_km;
    }
}

static void level_row(void *user, int y) {
    const shaping *work = user;
    for (int cell = y * work->shape.grid.width; cell < (y + 1) * work->shape.grid.width; cell++) {
        work->shape.values[cell] -= work->sea_level;
    }
}

static void drown_valleys(const map_world *world, map_workshop *shop, shaping *work) {
    const float LOW_SEA_EXTRA_LAND = 0.14f;
    map_grid grid = map_coarsen(world->grid, 2);
    map_flow flow = dio_map_flow(shop, grid);
    work->drained = dio_map_field_resample(shop, work->shape, grid);
    work->sea_level =
        dio_map_field_quantile(shop, work->drained, world->preset->land_share + LOW_SEA_EXTRA_LAND);
    dio_map_each_row(shop, grid.height, expose_row, work);
    dio_map_flow_flood(shop, flow, work->drained, map_seed(world, "rias"));
    dio_map_flow_area(shop, flow, work->drained);
    dio_map_each_row(shop, grid.height, deepen_row, work);
    work->drained = dio_map_field_blur(shop, work->drained, 1);
    dio_map_each_row(shop, world->grid.height, drown_row, work);
}

map_field dio_map_shape_landmass(const map_world *world, map_workshop *shop) {
    map_sketch plan;
    dio_map_sketch(world, &plan);
    float span = plan.span_km;
    map_grid grid = world->grid;
    map_grid coarse = map_coarsen(grid, SKETCH_DIVISOR);
    shaping work = {
        .span_km = span, .center_km = plan.center_km, .surrounded = world->preset->landmass_span <= 1};
    work.shape = dio_map_field_strokes(shop, coarse, plan.land.items, plan.land.count, DEEPEST * span);
    work.gulfs = dio_map_field_strokes(shop, coarse, plan.gulfs.items, plan.gulfs.count, -span);
    work.sea_level = dio_map_field_quantile(shop, work.shape, world->preset->land_share + TRIMMED_LAND);
    dio_map_each_row(shop, coarse.height, trim_row, &work);

    map_noise bend = {map_seed(world, "bend"), BEND_WAVELENGTH * span, 5, 0.5f, false};
    map_noise ruggedness = {map_seed(world, "ruggedness"), BEND_WAVELENGTH * span, 2, 0.5f, false};
    work.shape = dio_map_field_warp(shop, work.shape, grid, bend, BEND_REACH * span);
    work.ruggedness = dio_map_field_noise(shop, coarse, ruggedness);
    work.fray = dio_map_field_noise(shop, grid,
                                    map_noise_for(world, "fray", grid, FRAY_WAVELENGTH * span, FRAY_GAIN));
    dio_map_each_row(shop, grid.height, fray_row, &work);
    drown_valleys(world, shop, &work);
    work.skerries = dio_map_field_noise(
        shop, grid, map_noise_for(world, "skerries", grid, SKERRY_WAVELENGTH * span, FRAY_GAIN));
    work.sea_level = dio_map_field_quantile(shop, work.shape, world->preset->land_share);
    dio_map_each_row(shop, grid.height, shatter_row, &work);
    work.sea_level = dio_map_field_quantile(shop, work.shape, world->preset->land_share);
    dio_map_each_row(shop, grid.height, level_row, &work);
    return work.shape;
}
