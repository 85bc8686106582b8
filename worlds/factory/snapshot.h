/* All that the view knows of a factory: its state after one tick. A tile is a metre, and tile (0, 0) starts
 * at the origin. */
#ifndef FACTORY_SNAPSHOT_H
#define FACTORY_SNAPSHOT_H

#include "codex.h"

#include <diorama/tiles.h>

/* Each is a right turn from the one before. */
typedef enum direction {
    EAST,  /* +X */
    SOUTH, /* +Z */
    WEST,
    NORTH,
    DIRECTIONS
} direction;

static const int STEP_X[DIRECTIONS] = {1, 0, -1, 0};
static const int STEP_Z[DIRECTIONS] = {0, 1, 0, -1};

/* An edge of a belt's tile, as seen by what rides it. Each is the number of right turns from the way that an
 * item comes in to the way that it leaves. */
typedef enum inlet {
    INLET_BACK,
    INLET_RIGHT,
    INLET_LEFT = 3
} inlet;

static inline inlet inlet_of(direction travelling, direction belt_facing) {
    return (inlet)((belt_facing + DIRECTIONS - travelling) % DIRECTIONS);
}

/* A belt or a machine where it stands. */
typedef struct site {
    uint32_t id;  /* lists are in the order of these */
    int16_t x, z; /* its tile of least X and Z */
    uint8_t def;  /* among the codex's machines */
    uint8_t facing;
} site;

static inline dio_footprint site_footprint(const codex *book, site at) {
    const machine_def *def = &book->machines[at.def];
    bool turned = at.facing % 2;
    return (dio_footprint){at.x, at.z, turned ? def->depth : def->width, turned ? def->width : def->depth};
}

static inline bool footprints_meet(dio_footprint a, dio_footprint b) {
    return a.x < b.x + (int32_t)b.width && b.x < a.x + (int32_t)a.width && a.z < b.z + (int32_t)b.depth &&
           b.z < a.z + (int32_t)a.depth;
}

typedef struct machine_state {
    site at;
    uint8_t recipe;             /* or CODEX_NONE */
    uint8_t stock[MOST_INPUTS]; /* of each of the recipe's inputs */
    bool jammed, scrammed, throttled;
    float pace;     /* how fast it works; 1 is its full speed */
    float progress; /* this and the rest run from 0 to 1 */
    float heat;
    float fill;
} machine_state;

typedef struct cargo_state {
    uint32_t id;
    int16_t x, z;
    uint8_t item;
    uint8_t facing; /* of its belt */
    uint8_t inlet;  /* the edge that it came in by */
    float progress; /* across the tile */
} cargo_state;

typedef struct power_state {
    float supply, demand, stored, capacity;
    float satisfaction; /* below 1 is a brownout */
} power_state;

typedef struct snapshot {
    uint32_t width, depth; /* of the floor */
    uint32_t layout;       /* changes whenever anything is built, turned or removed */
    uint32_t belt_count, machine_count, cargo_count;
    const site *belts;
    const machine_state *machines;
    const cargo_state *cargo;
    power_state power;
    double earned;
} snapshot;

#endif
