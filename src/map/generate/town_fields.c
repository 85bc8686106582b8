/* The land between each two ways out of a settlement is halved and halved again, so that its fields line up
 * with both. What is built on, or too poor or steep to till, is left as green. */
#include "map/generate/town.h"

static const map_interval FIELD_M = {75, 190}; /* along its longer side */
static const float CROFT_M = 38;               /* beside a house or a road, halving goes on down to this */
static const float BUILT_UP_OUTWARDS = 0.4f;
static const map_interval HALF = {0.36f, 0.64f};
static const float CUT_SKEW = 0.05f;
static const map_interval EDGE_OF_FARMLAND = {0.5f, 0.86f};
static const float EDGE_WAVELENGTH_M = 330;
static const map_interval TILLED_FERTILITY = {0.02f, 0.3f};
static const float MOST_TILLED = 0.88f;

enum {
    MOST_PENDING = 32 /* one for each halving, of which there are about 14 */
};

typedef struct farming {
    map_town *town;
    uint32_t seed;
    map_material ground;
    float tilled; /* the share of open plots */
} farming;

/* The commonest material that a clearing can be made of. */
static map_material open_ground(const map_world *world, uint32_t cell) {
    map_material best = MAP_GRASS;
    for (map_material material = MAP_ROCK; material < MAP_MATERIALS; material++) {
        bool commoner = *map_material_weight(&world->effective, cell, (int)material) >
                        *map_material_weight(&world->effective, cell, (int)best) +
                            *map_material_weight(&world->effective, cell, MAP_WOODLAND);
        best = commoner && material != MAP_MUD ? material : best;
    }
    return best;
}

static bool is_farmland(const farming *farm, const map_quad *quad) {
    dio_vec2 center = map_quad_center(quad);
    float lobe = dio_noise(center.x / EDGE_WAVELENGTH_M, center.y / EDGE_WAVELENGTH_M, farm->seed);
    bool inside = map_length(center) <
                  farm->town->farmland_m * map_blend(EDGE_OF_FARMLAND, dio_clamp(0.6f + 1.5f * lobe, 0, 1));
    for (int i = 0; i < 4; i++) {
        inside &= map_length(quad->corners[i]) < farm->town->farmland_m;
    }
    return inside;
}

/* Across its longer sides. */
static void halve(map_town *town, map_quad quad, map_quad halves[2]) {
    dio_vec2 size = map_quad_size(&quad);
    int first = size.y > size.x;
    const dio_vec2 at[] = {quad.corners[first], quad.corners[first + 1], quad.corners[first + 2],
                           quad.corners[(first + 3) % 4]};
    float share = map_draw(&town->random, HALF);
    float skew = map_jitter(&town->random, CUT_SKEW);
    dio_vec2 near = map_between(at[0], at[1], share + skew);
    dio_vec2 far = map_between(at[3], at[2], share - skew);
    halves[0] = (map_quad){{at[0], near, far, at[3]}};
    halves[1] = (map_quad){{near, at[1], at[2], far}};
}

/* False if it should be halved instead. */
static bool settle(farming *farm, const map_quad *quad) {
    map_town *town = farm->town;
    dio_vec2 size = map_quad_size(quad);
    dio_vec2 center = map_quad_center(quad);
    float longer_m = dio_maxf(size.x, size.y);
    if (longer_m > map_draw(&town->random, FIELD_M)) {
        return map_length(center) > town->farmland_m + longer_m;
    }
    bool taken = dio_map_town_is_taken(town, quad, MAP_USE_HOUSE | MAP_USE_STREET);
    if (!is_farmland(farm, quad) && !(taken && dio_map_town_outwards(town, center) < 1)) {
        return true;
    }
    bool dry = dio_map_town_is_dry(town, quad);
    if (longer_m > CROFT_M && (!dry || (taken && dio_map_town_outwards(town, center) > BUILT_UP_OUTWARDS))) {
        return false;
    }
    map_plot plot = {*quad, MAP_GREEN, farm->ground};
    if (!taken && dio_splitmix_range(&town->random, 0, 1) < farm->tilled) {
        plot = (map_plot){*quad, MAP_FIELD, dio_splitmix_below(&town->random, MAP_CROPS)};
    }
    town->failed |= dry && !dio_array_push(&town->plots, plot);
    return true;
}

static void divide_sector(farming *farm, float from, float to) {
    const dio_vec2 MIDDLE = {0, 0};
    float side_m = 1.1f * farm->town->farmland_m;
    float diagonal_m = side_m * dio_clamp(2 * cosf((to - from) / 2), 1.1f, 1.6f);
    map_quad pending[MOST_PENDING] = {
        {{MIDDLE, map_advance(MIDDLE, from, side_m), map_advance(MIDDLE, (from + to) / 2, diagonal_m),
          map_advance(MIDDLE, to, side_m)}}};
    for (int count = 1; count > 0;) {
        map_quad quad = pending[--count];
        if (!settle(farm, &quad) && count + 2 <= MOST_PENDING) {
            halve(farm->town, quad, pending + count);
            count += 2;
        }
    }
}

void dio_map_town_divide_land(map_town *town) {
    const map_world *world = town->world;
    uint32_t cell = map_cell_at(world->grid, town->feature->point);
    farming farm = {town, (uint32_t)dio_splitmix_bits(&town->random), open_ground(world, cell)};
    if (town->feature->kind != MAP_SHRINE && farm.ground != MAP_BLIGHT) {
        farm.tilled = MOST_TILLED * map_fade(TILLED_FERTILITY, world->fertility.values[cell]);
    }
    for (uint32_t i = 0; i < town->spoke_count; i++) {
        divide_sector(&farm, town->spokes[i],
                      i + 1 < town->spoke_count ? town->spokes[i + 1] : town->spokes[0] + 2 * DIO_PI);
    }
}
