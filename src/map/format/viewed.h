/* The products that a viewer reads, in the order of DIO_MAP_VIEWED_PRODUCTS. */
#ifndef DIO_MAP_VIEWED_H
#define DIO_MAP_VIEWED_H

#include <diorama/map.h>

/* The families of tiles. */
typedef enum map_shelf {
    MAP_SHELF_MESH,
    MAP_SHELF_RASTER,
    MAP_SHELF_SEMANTIC,
    MAP_SHELF_VECTOR,
    MAP_SHELF_COORDINATES, /* which has no pack */
    MAP_SHELVES
} map_shelf;

typedef enum map_viewed {
    /* Read at the start */
    MAP_VIEWED_CONFIG,
    MAP_VIEWED_PYRAMID,
    MAP_VIEWED_POLICY,
    MAP_VIEWED_COLORS,
    MAP_VIEWED_INFLUENCES,
    MAP_VIEWED_INDEXES, /* by shelf */
    MAP_VIEWED_WATER = MAP_VIEWED_INDEXES + MAP_SHELVES,
    MAP_VIEWED_RIBBONS,

    /* When first needed */
    MAP_VIEWED_BUILDINGS,
    MAP_VIEWED_NAMES,
    MAP_VIEWED_REACHES,
    MAP_VIEWED_ROUTES,
    MAP_VIEWED_CROSSINGS,

    /* In ranges */
    MAP_VIEWED_PACKS, /* by shelf */
    MAP_VIEWED_MESH_PACK = MAP_VIEWED_PACKS + MAP_SHELF_COORDINATES,

    MAP_VIEWED_MANIFEST, /* which lists the others */
    MAP_VIEWED_FILES
} map_viewed;

#endif
