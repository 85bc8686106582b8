#ifndef DIO_MAP_LOCATIONS_H
#define DIO_MAP_LOCATIONS_H

#include "map/generate/world.h"

/* How much each cell is a crest, from 0 to 1. */
map_field dio_map_find_crests(const map_world *world, map_workshop *shop);

/* Divides the land among the preset's number of Locations, filling in their raster and a first seat.
 * Each is in one piece on any landmass, and islets go to the nearest. */
bool dio_map_grow_locations(map_world *world, map_workshop *shop, map_field crests);

#endif
