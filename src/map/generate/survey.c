#include "map/generate/survey.h"

static const float RIVER_APPEAL = 0.45f;
static const float SHORE_APPEAL = 0.55f;
static const float SLOPE_DISLIKE = 3;
static const float DISLIKE_PER_KM = 0.06f; /* from the Location's middle */

typedef struct tally {
    double x;
    double y;
    uint32_t biomes[MAP_BIOMES];
    uint32_t landmass;
    float best_appeal;
} tally;

/* A bit for each kind of water beside a cell. */
static unsigned waters_beside(const map_world *world, uint32_t cell) {
    unsigned kinds = 0;
    for (int side = 0; side < MAP_DIRECTIONS; side += 2) {
        uint32_t next = map_neighbor(world->grid, cell, side);
        kinds |= next == MAP_NO_CELL ? 0 : 1u << world->water[next];
    }
    return kinds;
}

static void count_cell(map_world *world, uint32_t cell, uint32_t id, tally *sums) {
    map_facts *facts = &world->facts[id];
    dio_vec2 point = map_cell_center(world->grid, cell);
    world->tiers[MAP_LOCATIONS].regions[id].cells++;
    sums->x += point.x;
    sums->y += point.y;
    sums->biomes[world->cover.biome[cell]]++;
    facts->height_m += world->water_level.values[cell];
    facts->slope += world->slope.values[cell];
    facts->fertility += world->fertility.values[cell];
    facts->forest += (float)world->cover.forest[cell] / UINT8_MAX;
    facts->wetland += (float)world->cover.wetland[cell] / UINT8_MAX;
    facts->river |= world->water[cell] == MAP_RIVER;
    facts->lake |= world->water[cell] == MAP_LAKE;
    facts->coastal |= waters_beside(world, cell) >> MAP_SEA & 1;
    facts->summit = world->height.values[cell] > world->height.values[facts->summit] ? cell : facts->summit;
}

static void take_means(map_region *region, map_facts *facts, const tally *sums) {
    float cells = (float)region->cells;
    region->centroid = (dio_vec2){(float)sums->x / cells, (float)sums->y / cells};
    facts->height_m /= cells;
    facts->slope /= cells;
    facts->fertility /= cells;
    facts->forest /= cells;
    facts->wetland /= cells;
    facts->biome = MAP_BIOME_ICE;
    for (map_biome biome = MAP_BIOME_ICE; biome < MAP_BIOMES; biome++) {
        facts->biome = sums->biomes[biome] > sums->biomes[facts->biome] ? biome : facts->biome;
    }
}

static void consider_seat(const map_world *world, uint32_t cell, map_region *region, tally *sums) {
    unsigned waters = waters_beside(world, cell);
    float appeal = world->fertility.values[cell] - SLOPE_DISLIKE * world->slope.values[cell] -
                   DISLIKE_PER_KM * map_distance(map_cell_center(world->grid, cell), region->centroid);
    appeal += waters & 1 << MAP_RIVER ? RIVER_APPEAL : 0;
    appeal += waters & (1 << MAP_SEA | 1 << MAP_LAKE) ? SHORE_APPEAL : 0;
    if (appeal > sums->best_appeal) {
        sums->best_appeal = appeal;
        region->seat = cell;
    }
}

bool dio_map_survey_locations(map_world *world, map_workshop *shop) {
    map_tier *tier = &world->tiers[MAP_LOCATIONS];
    tally *sums = dio_arena_new(&shop->arena, tally, tier->count + 1);
    world->facts = dio_arena_new(&world->arena, map_facts, tier->count + 1);
    if (!sums || !world->facts) {
        return false;
    }
    for (uint32_t id = 1; id <= tier->count; id++) {
        world->facts[id].summit = tier->regions[id].seat;
        sums[id].landmass = world->landmass_ids[tier->regions[id].seat];
        sums[id].best_appeal = -HUGE_VALF;
        tier->regions[id].capital = id;
    }
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        if (tier->ids[cell]) {
            count_cell(world, cell, tier->ids[cell], &sums[tier->ids[cell]]);
        }
    }
    for (uint32_t id = 1; id <= tier->count; id++) {
        take_means(&tier->regions[id], &world->facts[id], &sums[id]);
    }
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        uint32_t id = tier->ids[cell];
        if (id && world->water[cell] == MAP_DRY && world->landmass_ids[cell] == sums[id].landmass) {
            consider_seat(world, cell, &tier->regions[id], &sums[id]);
        }
    }
    return true;
}
