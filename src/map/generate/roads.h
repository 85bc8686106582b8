/* Roads are made in three steps, each in its own file. */
#ifndef DIO_MAP_ROADS_H
#define DIO_MAP_ROADS_H

#include "map/generate/world.h"

/* The roads on the grid. */
typedef struct map_paving {
    uint8_t *exits; /* bit d is set when a road leaves the cell in direction d */
    uint8_t *ranks; /* eight to a cell: the class of the road that leaves in each direction */
} map_paving;

/* Decides which neighbouring Locations are connected, and by what class of road. Connections are left in
 * the order in which to build them. */
bool dio_map_plan_roads(map_world *world, map_workshop *shop);

/* Finds each connection's cheapest way across the grid. */
bool dio_map_pave_roads(map_world *world, map_workshop *shop, map_paving *paving);

/* Turns the paving into a network of smooth lines, and finds where they cross water. */
bool dio_map_trace_roads(map_world *world, map_workshop *shop, const map_paving *paving);

/* The direction from a cell to one of its neighbours. */
static inline int map_direction_to(map_grid grid, uint32_t cell, uint32_t neighbor) {
    int direction = 0;
    while (map_step(grid, cell, direction) != neighbor) {
        direction++;
    }
    return direction;
}

/* roads_wind.c: adds small bends to the newest route. False when memory is out. */
bool dio_map_wind_road(map_world *world, map_points *scratch);

#endif
