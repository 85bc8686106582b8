/* Rivers against uplift. Heights are metres, positive on land and zero at sea. */
#ifndef DIO_MAP_EROSION_H
#define DIO_MAP_EROSION_H

#include "map/generate/world.h"

/* The landscape that `uplift`, from 0 to 1 on the world's grid, settles into. It has no depressions, and
 * `flow` is left describing its drainage. */
map_field dio_map_erode(const map_world *world, map_workshop *shop, map_field uplift, map_flow flow);

/* Lays the eroded rock down again where rivers slacken, which raises `height` and gives valleys flat floors.
 * `sediment` receives the thickness. */
bool dio_map_deposit(map_workshop *shop, map_flow flow, map_field uplift, map_field height,
                     map_field sediment);

#endif
