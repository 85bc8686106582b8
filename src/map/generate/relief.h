/* The ground of each preview: colour from the rasters, under hill shading. */
#ifndef DIO_MAP_RELIEF_H
#define DIO_MAP_RELIEF_H

#include "map/generate/world.h"

/* Paints every picture before the contact sheet. They have one size, and their pixels are allocated. */
bool dio_map_paint_relief(map_world *world, map_workshop *shop);

#endif
