#include "map/generate/tiers.h"

#include "base/map.h"
#include "map/generate/queue.h"

static const float CREST_LEVEL = 0.25f; /* from which a border counts as following a ridge */

/* What a border of each kind adds to the distance between two regions, as a multiple of it. */
static const float RIVER_BARRIER = 2.5f;
static const float RIDGE_BARRIER = 4;
static const float SEA_BARRIER = 2;

static const float WATER_APPEAL = 0.2f;
static const float CENTRAL_APPEAL = 2.5f;

/* Adds `part` to the link between its ends, which is made if it is new. */
static bool add_border(map_tier *tier, dio_map *indices, map_link part) {
    uint32_t low = DIO_MIN(part.ends[0], part.ends[1]);
    uint32_t high = DIO_MAX(part.ends[0], part.ends[1]);
    uint64_t key = (uint64_t)low << 32 | high;
    uint32_t index = tier->links.count;
    if (!dio_map_get(indices, key, &index) &&
        (!dio_map_put(indices, key, index) || !dio_array_push(&tier->links, (map_link){{low, high}}))) {
        return false;
    }
    map_link *link = &tier->links.items[index];
    link->border_km += part.border_km;
    link->river_km += part.river_km;
    link->ridge_km += part.ridge_km;
    return true;
}

static bool index_links(map_tier *tier, dio_arena *arena) {
    tier->link_start = dio_arena_new(arena, uint32_t, tier->count + 3);
    tier->link_order = dio_arena_new(arena, uint32_t, 2 * tier->links.count);
    if (arena->failed) {
        return false;
    }
    dio_array_each (link, &tier->links) {
        tier->link_start[link->ends[0] + 2]++;
        tier->link_start[link->ends[1] + 2]++;
    }
    for (uint32_t id = 1; id <= tier->count + 1; id++) {
        tier->link_start[id + 1] += tier->link_start[id];
    }
    for (uint32_t i = 0; i < 2 * tier->links.count; i++) {
        tier->link_order[tier->link_start[tier->links.items[i / 2].ends[i % 2] + 1]++] = i / 2;
    }
    return true;
}

static bool link_by_land(map_world *world, dio_map *indices, map_field crests) {
    const float STAIRS = DIO_PI / 4; /* a curve's length over that of its steps, on average */
    map_tier *tier = &world->tiers[MAP_LOCATIONS];
    for (uint32_t cell = 0; cell < map_cells(world->grid); cell++) {
        for (int side = 0; side <= 2 && tier->ids[cell]; side += 2) {
            uint32_t next = map_neighbor(world->grid, cell, side);
            if (next == MAP_NO_CELL || !tier->ids[next] || tier->ids[next] == tier->ids[cell]) {
                continue;
            }
            float km = STAIRS * map_step_km(world->grid, 2 - side);
            bool river = world->water[cell] != MAP_DRY || world->water[next] != MAP_DRY;
            bool ridge = !river && dio_maxf(crests.values[cell], crests.values[next]) > CREST_LEVEL;
            if (!add_border(tier, indices,
                            (map_link){{tier->ids[cell], tier->ids[next]}, km, river * km, ridge * km})) {
                return false;
            }
        }
    }
    return true;
}

static float seat_distance(const map_world *world, const map_tier *tier, uint32_t a, uint32_t b) {
    return map_distance(map_cell_center(world->grid, tier->regions[a].seat),
                        map_cell_center(world->grid, tier->regions[b].seat));
}

/* A coastal Location, and the nearest one to it among those already joined up. */
typedef struct port {
    uint32_t id;
    uint32_t landmass;
    uint32_t nearest;
    float km;
    bool joined;
} port;

static void join_landmass(const map_world *world, port *ports, uint32_t count, uint32_t landmass) {
    for (port *joining = ports; joining < ports + count; joining++) {
        if (joining->landmass != landmass) {
            continue;
        }
        joining->joined = true;
        for (port *other = ports; other < ports + count; other++) {
            if (!other->joined && other->landmass != landmass) {
                float km = seat_distance(world, &world->tiers[MAP_LOCATIONS], joining->id, other->id);
                other->nearest = km < other->km ? joining->id : other->nearest;
                other->km = dio_minf(km, other->km);
            }
        }
    }
}

/* Prim's spanning tree, over landmasses. */
static bool link_by_sea(map_world *world, dio_map *indices) {
    map_tier *tier = &world->tiers[MAP_LOCATIONS];
    port *ports = dio_alloc(tier->count, sizeof *ports);
    uint32_t count = 0;
    for (uint32_t id = 1; ports && id <= tier->count; id++) {
        if (world->facts[id].coastal) {
            ports[count++] = (port){id, world->landmass_ids[tier->regions[id].seat], 0, HUGE_VALF, false};
        }
    }
    bool ok = ports != NULL;
    for (const port *next = ports; ok && next;) {
        ok = !next->nearest || add_border(tier, indices, (map_link){{next->id, next->nearest}});
        join_landmass(world, ports, count, next->landmass);
        next = NULL;
        for (const port *other = ports; other < ports + count; other++) {
            next = !other->joined && (!next || other->km < next->km) ? other : next;
        }
    }
    dio_free(ports);
    return ok;
}

bool dio_map_link_locations(map_world *world, map_field crests) {
    dio_map indices = {0};
    bool ok = link_by_land(world, &indices, crests) && link_by_sea(world, &indices) &&
              index_links(&world->tiers[MAP_LOCATIONS], &world->arena);
    dio_map_free(&indices);
    return ok;
}

void dio_map_ways_clear(map_ways ways, const map_tier *tier) {
    for (uint32_t id = 0; id <= tier->count; id++) {
        ways.cost[id] = HUGE_VALF;
    }
}

map_ways dio_map_ways(map_workshop *shop, const map_tier *tier) {
    map_ways ways;
    ways.cost = dio_arena_new(&shop->arena, float, tier->count + 1);
    ways.link = dio_arena_new(&shop->arena, uint32_t, tier->count + 1);
    ways.from = dio_arena_new(&shop->arena, uint32_t, tier->count + 1);
    if (ways.cost) {
        dio_map_ways_clear(ways, tier);
    }
    return ways;
}

bool dio_map_ways_spread(map_ways ways, const map_tier *tier, const float *link_costs, uint32_t start,
                         uint32_t goal) {
    map_queue queue = {0};
    ways.cost[start] = 0;
    ways.from[start] = start;
    map_queue_push(&queue, 0, start);
    for (uint32_t id; map_queue_pop(&queue, &id) && id != goal;) {
        for (uint32_t i = tier->link_start[id]; i < tier->link_start[id + 1]; i++) {
            uint32_t link = tier->link_order[i];
            uint32_t next = map_link_other(&tier->links.items[link], id);
            float cost = ways.cost[id] + link_costs[link];
            if (cost < ways.cost[next]) {
                ways.cost[next] = cost;
                ways.link[next] = link;
                ways.from[next] = start;
                map_queue_push(&queue, cost, next);
            }
        }
    }
    return map_queue_finish(&queue);
}

static float separation(const map_world *world, const map_tier *tier, const map_link *link) {
    float barrier = link->border_km > 0
                        ? (RIVER_BARRIER * link->river_km + RIDGE_BARRIER * link->ridge_km) / link->border_km
                        : SEA_BARRIER;
    float km = seat_distance(world, tier, link->ends[0], link->ends[1]);
    /* A short shared border is a weak tie, which keeps groups from hanging by a corner. */
    return km * (1 + barrier + km / (km + 4 * link->border_km));
}

/* The next centre is the farthest from the others of a few regions picked at random. */
static uint32_t pick_center(dio_splitmix *random, const map_tier *tier, map_ways ways) {
    const int CANDIDATES = 12;
    uint32_t best = 0;
    for (int tries = 0; tries < CANDIDATES || ways.cost[best] == 0; tries++) {
        uint32_t id = 1 + dio_splitmix_below(random, tier->count);
        best = !best || ways.cost[id] > ways.cost[best] ? id : best;
    }
    return best;
}

static void sum_up_members(map_tier *upper, const map_tier *lower) {
    for (uint32_t id = 1; id <= upper->count; id++) {
        upper->regions[id] = (map_region){0};
    }
    for (uint32_t id = 1; id <= lower->count; id++) {
        const map_region *member = &lower->regions[id];
        map_region *group = &upper->regions[member->parent];
        group->cells += member->cells;
        group->centroid =
            map_between(group->centroid, member->centroid, (float)member->cells / (float)group->cells);
    }
}

/* A group's capital is a member near its middle, the more so if that is on good land by the water. */
static void choose_capitals(const map_world *world, map_tier *upper, const map_tier *lower, float *best) {
    for (uint32_t id = 1; id <= lower->count; id++) {
        const map_region *member = &lower->regions[id];
        map_region *group = &upper->regions[member->parent];
        const map_facts *facts = &world->facts[member->capital];
        float size_km = sqrtf((float)group->cells * map_cell_km2(world->grid));
        float appeal = facts->fertility + WATER_APPEAL * (float)(facts->river + facts->coastal) -
                       CENTRAL_APPEAL * map_distance(member->centroid, group->centroid) / size_km;
        if (!group->capital || appeal > best[member->parent]) {
            best[member->parent] = appeal;
            group->capital = member->capital;
            group->seat = member->seat;
        }
    }
}

/* Spreads the groups from new centres or, once they have capitals, from those. */
static bool spread_groups(map_world *world, map_tier_kind kind, map_ways ways, const float *costs,
                          uint32_t *group_of) {
    map_tier *upper = &world->tiers[kind];
    map_tier *lower = upper - 1;
    dio_splitmix random = map_random(world, dio_map_tier_names[kind]);
    dio_map_ways_clear(ways, lower);
    for (uint32_t group = 1; group <= upper->count; group++) {
        uint32_t capital = upper->regions[group].capital;
        uint32_t center =
            capital ? map_ancestor(world, capital, kind - 1) : pick_center(&random, lower, ways);
        group_of[center] = group;
        if (!dio_map_ways_spread(ways, lower, costs, center, 0)) {
            return false;
        }
    }
    for (uint32_t id = 1; id <= lower->count; id++) {
        lower->regions[id].parent = group_of[ways.from[id]];
    }
    return true;
}

static bool link_groups(map_tier *upper, const map_tier *lower, dio_arena *arena) {
    dio_map indices = {0};
    bool ok = true;
    dio_array_each (link, &lower->links) {
        map_link part = *link;
        part.ends[0] = lower->regions[link->ends[0]].parent;
        part.ends[1] = lower->regions[link->ends[1]].parent;
        ok = ok && (part.ends[0] == part.ends[1] || add_border(upper, &indices, part));
    }
    dio_map_free(&indices);
    return ok && index_links(upper, arena);
}

bool dio_map_group_tier(map_world *world, map_workshop *shop, map_tier_kind kind) {
    const int ROUNDS = 3; /* of moving each centre to its group's capital, which evens the sizes out */
    map_tier *upper = &world->tiers[kind];
    const map_tier *lower = upper - 1;
    map_ways ways = dio_map_ways(shop, lower);
    float *costs = dio_arena_new(&shop->arena, float, lower->links.count);
    float *appeal = dio_arena_new(&shop->arena, float, upper->count + 1);
    uint32_t *group_of = dio_arena_new(&shop->arena, uint32_t, lower->count + 1);
    if (shop->arena.failed) {
        return false;
    }
    for (uint32_t i = 0; i < lower->links.count; i++) {
        costs[i] = separation(world, lower, &lower->links.items[i]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        if (!spread_groups(world, kind, ways, costs, group_of)) {
            return false;
        }
        sum_up_members(upper, lower);
        choose_capitals(world, upper, lower, appeal);
    }
    return link_groups(upper, lower, &world->arena);
}
