/* What the simulation's own files share. */
#ifndef FACTORY_STATE_H
#define FACTORY_STATE_H

#include "list.h"
#include "simulation/simulation.h"

enum {
    TILE = 240,         /* steps along a belt's tile */
    FULL = 1000,        /* a share of 1 */
    MELTDOWN = 1000000, /* heat */
    WIDEST_FLOOR = 1024,
    BELT_ROOM = MOST_HELD + 2,
    STOCKED_BATCHES = 3, /* of inputs, and of outputs, that a machine has room for */
};

typedef struct cargo {
    uint32_t id;
    int16_t progress;
    uint8_t item, inlet;
} cargo;

/* A tile's occupant: zero for none, a machine's index plus one, or minus that for a belt. */
typedef int32_t occupant;

typedef struct belt {
    site at;
    occupant next;
    int16_t speed, spacing; /* in steps */
    bool leads_loop;        /* it moves before the belt that it feeds */
    bool ordered;           /* it has its place in the order */
    uint8_t claims;         /* the bit of the inlet that is first in the queue to enter, or zero */
    uint8_t count;
    cargo load[BELT_ROOM]; /* the foremost first */
} belt;

typedef struct machine {
    site at;
    uint8_t recipe;
    uint8_t stock[MOST_INPUTS];
    stack output;
    uint8_t outlet; /* the place on its rim that it tries next */
    bool busy, scrammed;
    uint32_t work;    /* done on this batch: FULL for each tick at full speed */
    uint32_t heat;    /* up to MELTDOWN */
    uint32_t waited;  /* ticks for which no belt has taken its output */
    uint32_t cooling; /* from the coolers that reach it, in shares */
    uint32_t pace;    /* a share */
} machine;

struct simulation {
    const codex *book;
    uint32_t width, depth;
    occupant *tiles;
    LIST(belt) belts;
    LIST(machine) machines;
    LIST(uint32_t) order; /* of belts, each after the one that it feeds */
    uint32_t layout, linked_layout;
    uint32_t last_site_id, last_cargo_id;
    bool dry_run;                              /* machines need no materials or power, and make nothing */
    uint64_t supply, demand, capacity, stored; /* the last two in power times ticks */
    uint32_t satisfaction;
    uint64_t earned;

    snapshot shown;
    LIST(site) shown_belts;
    LIST(machine_state) shown_machines;
    LIST(cargo_state) shown_cargo;
};

static inline const machine_def *def_at(const simulation *sim, site at) {
    return &sim->book->machines[at.def];
}

static inline occupant occupant_at(const simulation *sim, int x, int z) {
    return (uint32_t)x < sim->width && (uint32_t)z < sim->depth ? sim->tiles[z * sim->width + x] : 0;
}

static inline belt *belt_of(const simulation *sim, occupant who) {
    return who < 0 ? &sim->belts.items[-who - 1] : NULL;
}

static inline machine *machine_of(const simulation *sim, occupant who) {
    return who > 0 ? &sim->machines.items[who - 1] : NULL;
}

/* ---- belts.c ---- */

/* After the layout changes: finds what each belt feeds, and the order to move them in. */
void belts_link(simulation *sim);
void belts_move(simulation *sim);

/* Puts an item on the belt if there is room. */
bool belt_take(belt *b, cargo item);

/* ---- machines.c ---- */

/* After the layout changes: finds each one's cooling, and the tanks' capacity. */
void machines_link(simulation *sim);
void machines_run(simulation *sim);
bool machine_take(simulation *sim, machine *m, uint8_t item);
uint32_t machine_batch_work(const simulation *sim, const machine *m);
machine_state machine_report(const simulation *sim, const machine *m);

#endif
