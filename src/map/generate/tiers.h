/* The graphs of neighbouring regions, and the grouping of one tier's regions into the next. */
#ifndef DIO_MAP_TIERS_H
#define DIO_MAP_TIERS_H

#include "map/generate/world.h"

/* Links Locations that share a border. Landmasses are then joined by the fewest and shortest sea links, so
 * that the graph is connected, and no way by sea leads back to the landmass that it left. */
bool dio_map_link_locations(map_world *world, map_field crests);

/* Groups the regions of the tier below into connected regions of `kind`, and links those. */
bool dio_map_group_tier(map_world *world, map_workshop *shop, map_tier_kind kind);

/* The cheapest ways from the nearest of some regions to all others in a tier. */
typedef struct map_ways {
    float *cost;    /* by id */
    uint32_t *link; /* by id: the index of the last link on the way there */
    uint32_t *from; /* by id: the region that the way starts at */
} map_ways;

/* Every cost starts out infinite. */
map_ways dio_map_ways(map_workshop *shop, const map_tier *tier);
void dio_map_ways_clear(map_ways ways, const map_tier *tier);

/* Lowers the costs that `start` has cheaper ways to. Stops at `goal`, unless that is zero. */
bool dio_map_ways_spread(map_ways ways, const map_tier *tier, const float *link_costs, uint32_t start,
                         uint32_t goal);

#endif
