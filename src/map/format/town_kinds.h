/* The kind of a vertex in a `buildings` mesh is a role, plus 16 times a variety. docs/map-tiles.md has both.
 */
#ifndef DIO_MAP_TOWN_KINDS_H
#define DIO_MAP_TOWN_KINDS_H

typedef enum map_town_role {
    MAP_FOOT, /* these three are of a house, and their variety is a map_fabric */
    MAP_EAVES,
    MAP_RIDGE,
    MAP_GREEN,  /* the variety is a material */
    MAP_FIELD,  /* the variety is a crop */
    MAP_STREET, /* the variety is 1 if it is paved */
    MAP_TOWN_LAST_ROLE = 15,
    MAP_TOWN_ROLES
} map_town_role;

typedef enum map_fabric {
    MAP_TILED,
    MAP_THATCHED,
    MAP_MASONRY,
    MAP_RAMPART
} map_fabric;

enum {
    MAP_CROPS = 6,
    MAP_FOUNDATION_M = 5 /* from the ground at a house's middle down to its feet, so slopes leave no gap */
};

#endif
