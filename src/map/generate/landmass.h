#ifndef DIO_MAP_LANDMASS_H
#define DIO_MAP_LANDMASS_H

#include "map/generate/world.h"

/* The land's shape, as a field that is positive on it and grows inland by about one to the kilometre. */
map_field dio_map_shape_landmass(const map_world *world, map_workshop *shop);

#endif
