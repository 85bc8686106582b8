/* Highways join the capitals of neighbouring realms, and roads those of provinces. Each prefers links that
 * earlier ones took, so they share trunks. Tracks then connect every Location, and cut the worst detours. */
#include "base/sort.h"
#include "map/format/components.h"
#include "map/generate/roads.h"
#include "map/generate/tiers.h"

static const float TRUNK_DISCOUNT = 0.5f;
static const float SEA_COST = 3;
static const float SLOPE_COST = 14;
static const float WETLAND_COST = 2;
static const float LAKE_COST = 0.6f;
static const float WORST_DETOUR = 3.4f; /* in multiples of the direct link's cost */

typedef struct planner {
    map_world *world;
    const map_tier *locations;
    map_ways ways;
    float *costs; /* by link */
    uint8_t *ranks;
} planner;

static float link_cost(const map_world *world, const map_link *link) {
    const map_region *regions = world->tiers[MAP_LOCATIONS].regions;
    float factor = link->border_km > 0 ? 1 : SEA_COST;
    for (int end = 0; end < 2; end++) {
        const map_facts *facts = &world->facts[link->ends[end]];
        factor += (SLOPE_COST * facts->slope + WETLAND_COST * facts->wetland + LAKE_COST * facts->lake) / 2;
    }
    return factor * map_distance(map_cell_center(world->grid, regions[link->ends[0]].seat),
                                 map_cell_center(world->grid, regions[link->ends[1]].seat));
}

static bool plan_trunk(planner *plan, uint32_t from, uint32_t to, map_route_class rank) {
    map_world *world = plan->world;
    dio_map_ways_clear(plan->ways, plan->locations);
    if (!dio_map_ways_spread(plan->ways, plan->locations, plan->costs, to, from) ||
        !dio_array_push(&world->trunks, (map_trunk){.rank = rank})) {
        return false;
    }
    dio_indices *chain = &world->trunks.items[world->trunks.count - 1].locations;
    for (uint32_t id = from; id != to;) {
        uint32_t link = plan->ways.link[id];
        plan->costs[link] *= plan->ranks[link] == MAP_ROUTE_CLASSES ? TRUNK_DISCOUNT : 1;
        plan->ranks[link] = (uint8_t)DIO_MIN(plan->ranks[link], rank);
        if (!dio_array_push(chain, id)) {
            return false;
        }
        id = map_link_other(&plan->locations->links.items[link], id);
    }
    return dio_array_push(chain, to);
}

/* Two capitals need no road of their own if a third is nearer to both. */
static bool has_stop_between(const map_world *world, const map_tier *tier, const map_link *link) {
    dio_vec2 a = map_cell_center(world->grid, tier->regions[link->ends[0]].seat);
    dio_vec2 b = map_cell_center(world->grid, tier->regions[link->ends[1]].seat);
    for (uint32_t i = tier->link_start[link->ends[0]]; i < tier->link_start[link->ends[0] + 1]; i++) {
        uint32_t third = map_link_other(&tier->links.items[tier->link_order[i]], link->ends[0]);
        dio_vec2 c = map_cell_center(world->grid, tier->regions[third].seat);
        if (dio_maxf(map_distance(a, c), map_distance(b, c)) < 0.9f * map_distance(a, b)) {
            return true;
        }
    }
    return false;
}

static bool plan_trunks(planner *plan, map_tier_kind kind, map_route_class rank) {
    const map_tier *tier = &plan->world->tiers[kind];
    dio_array_each (link, &tier->links) {
        if (!has_stop_between(plan->world, tier, link) &&
            !plan_trunk(plan, tier->regions[link->ends[0]].capital, tier->regions[link->ends[1]].capital,
                        rank)) {
            return false;
        }
    }
    return true;
}

/* Kruskal's spanning tree over what the trunks left apart, taking links in `order`. */
static bool connect_everything(planner *plan, const dio_sort_item *order) {
    const map_tier *tier = plan->locations;
    uint32_t *sets = dio_map_sets_create(tier->count + 1);
    if (!sets) {
        return false;
    }
    for (uint32_t link = 0; link < tier->links.count; link++) {
        if (plan->ranks[link] != MAP_ROUTE_CLASSES) {
            map_sets_join(sets, tier->links.items[link].ends[0], tier->links.items[link].ends[1]);
        }
    }
    for (uint32_t i = 0; i < tier->links.count; i++) {
        const map_link *link = &tier->links.items[order[i].value];
        if (map_sets_join(sets, link->ends[0], link->ends[1])) {
            plan->ranks[order[i].value] = MAP_TRACK;
        }
    }
    dio_free(sets);
    return true;
}

static bool cut_detours(planner *plan, const dio_sort_item *order) {
    const map_tier *tier = plan->locations;
    for (uint32_t link = 0; link < tier->links.count; link++) {
        bool built = plan->ranks[link] != MAP_ROUTE_CLASSES;
        plan->costs[link] = built ? link_cost(plan->world, &tier->links.items[link]) : HUGE_VALF;
    }
    for (uint32_t i = 0; i < tier->links.count; i++) {
        uint32_t index = order[i].value;
        const map_link *link = &tier->links.items[index];
        if (plan->ranks[index] != MAP_ROUTE_CLASSES) {
            continue;
        }
        /* With every cost at the limit to begin with, the search stays within it. */
        float direct = link_cost(plan->world, link);
        for (uint32_t id = 0; id <= tier->count; id++) {
            plan->ways.cost[id] = WORST_DETOUR * direct;
        }
        if (!dio_map_ways_spread(plan->ways, tier, plan->costs, link->ends[0], link->ends[1])) {
            return false;
        }
        if (plan->ways.cost[link->ends[1]] >= WORST_DETOUR * direct) {
            plan->ranks[index] = MAP_TRACK;
            plan->costs[index] = direct;
        }
    }
    return true;
}

/* Better roads first, so that lesser ones can join them, and scattered within a class, so that those built
 * side by side seldom could have. */
static bool list_connections(planner *plan, dio_sort_item *order) {
    uint32_t count = plan->locations->links.count;
    for (uint32_t link = 0; link < count; link++) {
        order[link] =
            (dio_sort_item){(uint32_t)plan->ranks[link] << 24 | (uint32_t)(dio_hash_mix(link) >> 40), link};
    }
    dio_sort(order, order + count, count);
    for (uint32_t i = 0; i < count && plan->ranks[order[i].value] != MAP_ROUTE_CLASSES; i++) {
        map_connection connection = {.link = order[i].value, .rank = plan->ranks[order[i].value]};
        if (!dio_array_push(&plan->world->connections, connection)) {
            return false;
        }
    }
    return true;
}

bool dio_map_plan_roads(map_world *world, map_workshop *shop) {
    const map_tier *tier = &world->tiers[MAP_LOCATIONS];
    uint32_t count = tier->links.count;
    planner plan = {.world = world, .locations = tier, .ways = dio_map_ways(shop, tier)};
    plan.costs = dio_arena_new(&shop->arena, float, count);
    plan.ranks = dio_arena_new(&shop->arena, uint8_t, count);
    dio_sort_item *order = dio_arena_new(&shop->arena, dio_sort_item, 2 * count);
    if (shop->arena.failed) {
        return false;
    }
    for (uint32_t link = 0; link < count; link++) {
        plan.costs[link] = link_cost(world, &tier->links.items[link]);
        plan.ranks[link] = MAP_ROUTE_CLASSES;
        order[link] = (dio_sort_item){dio_sort_key(plan.costs[link]), link};
    }
    dio_sort(order, order + count, count);
    return plan_trunks(&plan, MAP_REALMS, MAP_HIGHWAY) && plan_trunks(&plan, MAP_PROVINCES, MAP_ROAD) &&
           connect_everything(&plan, order) && cut_detours(&plan, order) && list_connections(&plan, order);
}
