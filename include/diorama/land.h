/* A world of tiles, in chunks: heights, kinds of ground, biomes and props. docs/outdoors.md is the manual.
 *
 * A tile is one metre, and tile (x, z) reaches from that corner to (x + 1, z + 1). The same plan gives the
 * same chunks on every platform. It draws nothing: diorama/outdoors.h does. Link diorama::sim. */
#ifndef DIORAMA_LAND_H
#define DIORAMA_LAND_H

#include <diorama/collision.h>
#include <diorama/json.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_CHUNK_TILES 32
#define DIO_CHUNK_CORNERS 33
#define DIO_HEIGHT_METRES 0.05f /* one step of a stored height */
#define DIO_FIRST_CHUNK (-14)   /* along each axis, there are this and the next 31 */
#define DIO_LAND_CHUNKS 32
#define DIO_FIRST_TILE (DIO_FIRST_CHUNK * DIO_CHUNK_TILES)
#define DIO_FAR_TILES 4 /* between the samples of the far view */
#define DIO_FAR_SIDE (DIO_LAND_CHUNKS * DIO_CHUNK_TILES / DIO_FAR_TILES + 1)

/* The layers of a land's query. Its edge, and a chunk that is not there, are walls. */
#define DIO_LAND_LAYER_GROUND 1u
#define DIO_LAND_LAYER_PROPS 2u
#define DIO_LAND_LAYER_WALLS 4u

typedef enum dio_ground {
    DIO_GROUND_GRASS,
    DIO_GROUND_DIRT,
    DIO_GROUND_STONE,
    DIO_GROUND_SAND,
    DIO_GROUND_PATH,
    DIO_GROUND_WATER, /* the bed beneath it */
    DIO_GROUND_SNOW,
    DIO_GROUND_HOLE, /* neither drawn nor solid */
    DIO_GROUND_COUNT
} dio_ground;

typedef enum dio_biome {
    DIO_BIOME_MEADOW,
    DIO_BIOME_FOREST,
    DIO_BIOME_PINEWOOD,
    DIO_BIOME_GROVE,
    DIO_BIOME_HEATH,
    DIO_BIOME_MOUNTAIN,
    DIO_BIOME_COUNT
} dio_biome;

/* As files spell them. Each list ends with NULL. */
extern const char *const DIO_GROUND_NAMES[];
extern const char *const DIO_BIOME_NAMES[];

/* ---- The plan ---- */

/* Where players may put one: diorama/building.h. */
typedef enum dio_snap {
    DIO_SNAP_NEVER,
    DIO_SNAP_FREE,
    DIO_SNAP_TILE, /* on whole metres */
    DIO_SNAP_CELL, /* on multiples of DIO_CELL_METRES */
    DIO_SNAP_EDGE, /* between two cells */
} dio_snap;

typedef enum dio_role {
    DIO_ROLE_PLAIN,
    DIO_ROLE_WALL,        /* floors and roofs hang from its top */
    DIO_ROLE_FLOOR,       /* hangs from walls, floors and the heads of stairs */
    DIO_ROLE_ROOF,        /* rises along its own +Z */
    DIO_ROLE_ROOF_CORNER, /* rises to its corner at +X, +Z */
    DIO_ROLE_STAIRS,      /* rise along their own +Z */
    DIO_ROLE_DEED,
} dio_role;

typedef struct dio_prop_kind {
    const char *name;
    const dio_collider_desc *solids; /* boxes and cylinders, in the prop's own axes */
    uint32_t solid_count;
    float wild[DIO_BIOME_COUNT];    /* how many grow on a hundred tiles */
    float scatter[DIO_BIOME_COUNT]; /* likewise, of those that are only drawn: flowers, fungi and pebbles */
    float variety;                  /* the share by which either may be larger or smaller */
    dio_vec3 size;                  /* of the box that it takes up, which stands on its origin */
    dio_snap snap;
    dio_role role;
} dio_prop_kind;

typedef struct dio_prop {
    char id[32];
    uint32_t kind;
    float turn; /* radians about Y */
    dio_dvec3 position;
    dio_vec3 scale;
    uint64_t owner; /* the player who built it, or zero */
} dio_prop;

enum {
    DIO_LAND_AREA_HEIGHT = 1,
    DIO_LAND_AREA_GROUND = 2,
    DIO_LAND_AREA_WATER = 4,
    DIO_LAND_AREA_PROTECTED = 8,
    DIO_LAND_AREA_RESERVED = 16, /* players may only demolish */
};

/* Authored ground, where nothing grows wild. It is the rectangle between two corners, or with a width, what
 * lies within half of that from the line between them. A later area overrides an earlier one. */
typedef struct dio_land_area {
    dio_vec2 from, to; /* X and Z */
    float width;
    float ring;    /* above zero, only this much inside the rectangle's edge */
    uint32_t sets; /* which of the above it does */
    float height;
    dio_ground ground;
    float water; /* the height of its surface */
} dio_land_area;

/* Zeroed, it is wild land with nothing on it. */
typedef struct dio_land_plan {
    uint32_t seed;
    dio_vec2 center; /* meadow lies around it, and mountains keep away */
    float level;     /* how far from there, along either axis, the ground is flat and at zero */
    const dio_prop_kind *kinds;
    uint32_t kind_count;
    const dio_land_area *areas;
    uint32_t area_count;
    const dio_prop *props; /* their heights are as given, whatever the ground's */
    uint32_t prop_count;
} dio_land_plan;

/* Reads the two documents, and keeps no pointer into them. NULL if either is NULL or has a mistake, which its
 * report then holds, or when memory is out. */
dio_land_plan *dio_land_plan_create(const dio_json *kinds, const dio_json *layout);
void dio_land_plan_destroy(dio_land_plan *plan);

dio_biome dio_land_plan_biome(const dio_land_plan *plan, double x, double z);

/* Whether players may not change a tile. */
bool dio_land_plan_protects(const dio_land_plan *plan, int32_t x, int32_t z);
bool dio_land_plan_reserves(const dio_land_plan *plan, int32_t x, int32_t z);

/* False if no kind has that name. */
bool dio_land_plan_kind(const dio_land_plan *plan, const char *name, uint32_t *kind);

/* The height of the water's surface there, or minus infinity. There is none beneath a prop's pool. */
float dio_land_plan_water(const dio_land_plan *plan, dio_dvec3 place);

/* ---- Chunks ---- */

/* Rows run along X. A border's corners are in both chunks. A prop is in the chunk that its position is. */
typedef struct dio_land_chunk {
    int32_t x, z;
    uint32_t version;
    int16_t heights[DIO_CHUNK_CORNERS][DIO_CHUNK_CORNERS];
    uint8_t grounds[DIO_CHUNK_TILES][DIO_CHUNK_TILES];
    const dio_prop *props;
    uint32_t prop_count;
} dio_land_chunk;

/* One block, for dio_free. NULL outside the land, and when memory is out. */
dio_land_chunk *dio_land_plan_chunk(const dio_land_plan *plan, int32_t x, int32_t z);

/* The chunk that a tile's X or Z is in. Whatever lies outside the land gives one just outside it. */
int32_t dio_chunk_of(double tile);

/* The whole land, coarsely, from its first tile. */
typedef struct dio_far_view {
    int16_t heights[DIO_FAR_SIDE][DIO_FAR_SIDE];
    uint8_t grounds[DIO_FAR_SIDE][DIO_FAR_SIDE];
    uint8_t biomes[DIO_FAR_SIDE][DIO_FAR_SIDE];
} dio_far_view;

/* ---- The chunks that are loaded ---- */

typedef struct dio_land dio_land;

/* It starts with the far view and no chunks. The plan must outlive it. NULL when memory is out. */
dio_land *dio_land_create(const dio_land_plan *plan);
void dio_land_destroy(dio_land *land);
const dio_land_plan *dio_land_get_plan(const dio_land *land);
const dio_far_view *dio_land_far_view(const dio_land *land);

/* A number that changes whenever the far view of that chunk does, whether or not it is loaded. */
uint32_t dio_land_far_stamp(const dio_land *land, int32_t x, int32_t z);

/* Copies a chunk in, replacing any that is there. On failure that one stays. A chunk whose version is above
 * zero has been edited, so the far view takes its ground too, and keeps that when it is dropped. */
bool dio_land_put(dio_land *land, const dio_land_chunk *chunk, dio_error *error);
void dio_land_drop(dio_land *land, int32_t x, int32_t z);

/* Generates at most `most` missing chunks, nearest first: those within `ring` chunks of the focus, and those
 * with authored props. Drops others that are more than one chunk further. Returns how many are still missing.
 */
uint32_t dio_land_stream(dio_land *land, dio_dvec3 focus, int32_t ring, uint32_t most);

/* NULL if it is not loaded. It lasts until it is replaced or dropped. */
const dio_land_chunk *dio_land_chunk_at(const dio_land *land, int32_t x, int32_t z);

/* A number that changes whenever that chunk does, and is zero while it is not loaded. */
uint32_t dio_land_stamp(const dio_land *land, int32_t x, int32_t z);

/* Minus infinity, and a hole, where no chunk is loaded. Each tile is two triangles, split from (x, z). */
float dio_land_height(const dio_land *land, double x, double z);
dio_ground dio_land_ground(const dio_land *land, double x, double z);

/* It lasts as long as the land. A prop's `user` is its kind plus one, and the ground's is zero. */
dio_query dio_land_query(const dio_land *land);

#ifdef __cplusplus
}
#endif

#endif
