/* Where water goes. Each land cell drains to one neighbour, which makes a forest rooted in the sea. Heights
 * here are positive on land and exactly zero at sea. */
#ifndef DIO_MAP_FLOW_H
#define DIO_MAP_FLOW_H

#include "map/generate/field.h"

typedef struct map_flow {
    map_grid grid;
    uint8_t *direction; /* MAP_NO_DIRECTION at sea */
    uint8_t *donors;    /* bit d is set when the neighbour in direction d drains here */
} map_flow;

map_flow dio_map_flow(map_workshop *shop, map_grid grid);

/* Raises every depression to the level at which it spills, and routes the water, across those too. */
bool dio_map_flow_flood(map_workshop *shop, map_flow flow, map_field height, uint32_t seed);

/* Routes the water again. A cell with no lower neighbour keeps its direction. */
bool dio_map_flow_route(map_workshop *shop, map_flow flow, map_field height, uint32_t seed);

/* Calls `run` on all threads, once for each sea cell that land drains to. Their basins do not overlap. */
bool dio_map_each_basin(map_workshop *shop, map_flow flow, void (*run)(void *user, uint32_t outlet),
                        void *user);

/* Adds to each cell the values of all cells upstream of it. */
bool dio_map_flow_accumulate(map_workshop *shop, map_flow flow, map_field values);

/* The area in square kilometres that drains through each cell. */
bool dio_map_flow_area(map_workshop *shop, map_flow flow, map_field area);

static inline uint32_t map_receiver(const map_flow *flow, uint32_t cell) {
    return map_step(flow->grid, cell, flow->direction[cell]);
}

/* The cell after `cell` in a depth-first walk up its basin, which meets every cell after its receiver and
 * ends back at the outlet. The forest is its own stack. */
static inline uint32_t map_next_upstream(const map_flow *flow, uint32_t cell) {
    unsigned remaining = flow->donors[cell];
    while (!remaining && flow->direction[cell] != MAP_NO_DIRECTION) {
        int came_from = map_opposite(flow->direction[cell]);
        cell = map_receiver(flow, cell);
        remaining = flow->donors[cell] & (~1u << came_from);
    }
    return remaining ? map_step(flow->grid, cell, __builtin_ctz(remaining)) : cell;
}

#endif
