/* The ground as it is seen close up: a smooth surface through the height raster, with crags and hummocks
 * that are too small for it. Terrain meshes, detail normals, ribbons and buildings all come from it. */
#ifndef DIO_MAP_SURFACE_H
#define DIO_MAP_SURFACE_H

#include "map/generate/world.h"

/* Tiles give the sea a flat floor at this height, so a tile of open sea needs no data. */
#define MAP_SEA_FLOOR_M (-150.0f)

/* Fills in the world's ground and roughness. */
bool dio_map_prepare_surface(map_world *world, map_workshop *shop);

/* The height in metres at a point. */
float dio_map_surface_at(const map_world *world, dio_vec2 point);

/* The same of the last level's meshes, which are flat between their vertices. */
float dio_map_finest_mesh_at(const map_world *world, dio_vec2 point);

/* A row of the fine lattice, which has MAP_DETAIL_SCALE points to a cell and starts at the map's corner. A
 * point has the same value in whichever row it is asked for. `count` is a multiple of four. */
void dio_map_surface_row(const map_world *world, int first, int y, int count, float *height, float *detail);

#endif
