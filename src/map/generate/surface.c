#include "map/generate/surface.h"

#include "map/generate/pyramid.h"

static const float DETAIL_WAVELENGTH_CELLS = 1.5f;
static const int DETAIL_OCTAVES = 3;
static const float DETAIL_PER_RELIEF = 0.16f; /* of the fall across one cell */
static const float LEAST_DETAIL_M = 2.5f;

/* Detail dies away beside water, so that it neither dams rivers nor moves shores. */
static void prepare_row(void *user, int y) {
    map_world *world = user;
    for (int x = 0; x < world->grid.width; x++) {
        uint32_t cell = map_cell(world->grid, x, y);
        bool dry = world->water[cell] == MAP_DRY;
        for (int direction = 0; direction < MAP_DIRECTIONS && dry; direction++) {
            dry = !map_is_open_water(
                world, map_nearest_cell(world->grid, x + MAP_STEP_X[direction], y + MAP_STEP_Y[direction]));
        }
        float relief_m = world->slope.values[cell] * world->grid.cell_km.x * MAP_METRES_PER_KM;
        float detail_m =
            dio_minf(LEAST_DETAIL_M + DETAIL_PER_RELIEF * relief_m, world->height.values[cell] / 2);
        world->roughness.values[cell] = dry ? detail_m : 0;
        world->ground.values[cell] = dio_maxf(world->height.values[cell], MAP_SEA_FLOOR_M);
    }
}

bool dio_map_prepare_surface(map_world *world, map_workshop *shop) {
    world->ground = map_keep_field(world, shop);
    world->roughness = map_keep_field(world, shop);
    return dio_map_each_row(shop, world->grid.height, prepare_row, world);
}

static map_noise detail_noise(const map_world *world) {
    return (map_noise){map_seed(world, "detail"), DETAIL_WAVELENGTH_CELLS * world->grid.cell_km.x,
                       DETAIL_OCTAVES, 0.45f, true};
}

/* Interpolation could sink a low shore that the coastline has on its land side. */
static float keep_shore(float height_m, float landness_km) {
    const float LOWEST_SHORE_M = 0.5f;
    const float M_PER_KM = 400;
    return dio_maxf(height_m, dio_clamp(landness_km * M_PER_KM, MAP_SEA_FLOOR_M, LOWEST_SHORE_M));
}

float dio_map_surface_at(const map_world *world, dio_vec2 point) {
    map_noise noise = detail_noise(world);
    float height = dio_map_bicubic(world->ground, point) +
                   dio_map_noise_at(&noise, point) * dio_map_bilinear(world->roughness, point);
    return keep_shore(height, dio_map_bilinear(world->landness, point));
}

float dio_map_finest_mesh_at(const map_world *world, dio_vec2 point) {
    float cells = (float)map_mesh_stride(world->preset, world->preset->level_count - 1) / MAP_DETAIL_SCALE;
    dio_vec2 step = {cells * world->grid.cell_km.x, cells * world->grid.cell_km.y};
    dio_vec2 corner = {floorf(point.x / step.x), floorf(point.y / step.y)};
    float across = point.x / step.x - corner.x;
    float down = point.y / step.y - corner.y;
    float far = across + down > 1; /* each square is cut from north-east to south-west */
    float apex = dio_map_surface_at(world, (dio_vec2){(corner.x + far) * step.x, (corner.y + far) * step.y});
    float east = dio_map_surface_at(world, (dio_vec2){(corner.x + 1) * step.x, corner.y * step.y});
    float south = dio_map_surface_at(world, (dio_vec2){corner.x * step.x, (corner.y + 1) * step.y});
    return apex + (far ? 1 - down : across) * (east - apex) + (far ? 1 - across : down) * (south - apex);
}

/* A lattice point's place along one axis: the cell whose centre is before it, and how far on it is. */
typedef struct place {
    int cell;
    float part;
} place;

static place place_of(int point, int cells) {
    int from_center = map_clamp(point - MAP_DETAIL_SCALE / 2, 0, (cells - 1) * MAP_DETAIL_SCALE);
    return (place){from_center / MAP_DETAIL_SCALE,
                   (float)(from_center % MAP_DETAIL_SCALE) / MAP_DETAIL_SCALE};
}

/* The fields, interpolated down one column of cells. */
typedef struct column {
    float ground;
    float roughness;
    float landness;
} column;

static column read_column(const map_world *world, int x, place row) {
    uint32_t cells[4];
    for (int i = 0; i < 4; i++) {
        cells[i] = map_nearest_cell(world->grid, x, row.cell + i - 1);
    }
    const float *ground = world->ground.values;
    return (column){
        map_cubic(ground[cells[0]], ground[cells[1]], ground[cells[2]], ground[cells[3]], row.part),
        dio_lerp(world->roughness.values[cells[1]], world->roughness.values[cells[2]], row.part),
        dio_lerp(world->landness.values[cells[1]], world->landness.values[cells[2]], row.part)};
}

void dio_map_surface_row(const map_world *world, int first, int y, int count, float *height, float *detail) {
    map_grid grid = world->grid;
    map_noise noise = detail_noise(world);
    dio_map_noise_row(&noise, first, grid.cell_km.x / MAP_DETAIL_SCALE, y * grid.cell_km.y / MAP_DETAIL_SCALE,
                      detail, count);
    place row = place_of(y, grid.height);
    column near[4] = {0}; /* two on each side of the point */
    int newest = place_of(first, grid.width).cell - 2;
    for (int i = 0; i < count; i++) {
        place at = place_of(first + i, grid.width);
        while (newest < at.cell + 2) {
            memmove(near, near + 1, 3 * sizeof *near);
            near[3] = read_column(world, ++newest, row);
        }
        detail[i] *= dio_lerp(near[1].roughness, near[2].roughness, at.part);
        float smooth = map_cubic(near[0].ground, near[1].ground, near[2].ground, near[3].ground, at.part);
        height[i] = keep_shore(smooth + detail[i], dio_lerp(near[1].landness, near[2].landness, at.part));
    }
}
