/* The rules that a run's rasters obey. The generator tests them before it writes, and dio_map_check after
 * it reads, so they trust no value. Each counts violations. */
#ifndef DIO_MAP_INVARIANTS_H
#define DIO_MAP_INVARIANTS_H

#include "map/format/grid.h"

/* The count when memory ran out before the answer was known. */
#define MAP_UNCOUNTED SIZE_MAX

/* Land cells from which `flow` leads off the map, round in a circle or to a dead end instead of the sea. */
size_t dio_map_count_undrained(map_grid grid, const float *height, const uint8_t *flow);

/* River cells that flow onto dry land, uphill, or into a narrower river. */
size_t dio_map_count_river_faults(map_grid grid, const float *height, const uint8_t *flow,
                                  const uint8_t *water, const float *river_width);

/* Land cells without an id from 1 to `count`, and sea cells with one. */
size_t dio_map_count_untiled(map_grid grid, const float *height, const uint32_t *ids, uint32_t count);

/* Ids from 1 to `count` that have no cell, and further pieces of an id on a landmass that has one. */
size_t dio_map_count_split_regions(map_grid grid, const uint32_t *ids, uint32_t count);

#endif
