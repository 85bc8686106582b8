/* The megabase that measures the view: rings of packed belt, each round one machine. */
#include "simulation/state.h"

enum {
    RINGS = 20, /* in one unit of stress */
    RING_SIDE = 6,
    RING_BELTS = DIRECTIONS * RING_SIDE,
    RING_ITEMS = 100,
    RING_PITCH = RING_SIDE + 2,
    WIDEST_INSIDE = RING_SIDE - 1
};

static uint8_t densest_belt(const codex *book) {
    uint8_t best = CODEX_NONE;
    for (uint32_t i = 0; i < book->machine_count; i++) {
        const machine_def *def = &book->machines[i];
        if (def->kind == KIND_BELT && def->holds * RING_BELTS >= RING_ITEMS &&
            (best == CODEX_NONE || def->holds > book->machines[best].holds)) {
            best = (uint8_t)i;
        }
    }
    return best;
}

/* The next after `def` that fits in a ring, going round the codex. */
static uint8_t next_machine(const codex *book, uint32_t def) {
    for (uint32_t tried = 1; tried <= book->machine_count; tried++) {
        const machine_def *next = &book->machines[(def + tried) % book->machine_count];
        if (next->kind != KIND_BELT && next->width <= WIDEST_INSIDE && next->depth <= WIDEST_INSIDE) {
            return (uint8_t)(next - book->machines);
        }
    }
    return CODEX_NONE;
}

static bool build_ring(simulation *sim, site at, uint8_t item) {
    for (int i = 0; i < RING_BELTS; i++) {
        at.facing = (uint8_t)(i / RING_SIDE);
        if (!simulation_build(sim, at)) {
            return false;
        }
        at.x = (int16_t)(at.x + STEP_X[at.facing]);
        at.z = (int16_t)(at.z + STEP_Z[at.facing]);
    }
    belt *ring = &sim->belts.items[sim->belts.count - RING_BELTS];
    for (int i = RING_ITEMS; i-- > 0;) {
        int steps = i * RING_BELTS * TILE / RING_ITEMS;
        inlet edge = steps / TILE % RING_SIDE == 0 ? INLET_RIGHT : INLET_BACK;
        belt_take(&ring[steps / TILE], (cargo){++sim->last_cargo_id, (int16_t)(steps % TILE), item, edge});
    }
    return true;
}

simulation *simulation_stress(const codex *book, uint32_t times, dio_error *error) {
    uint8_t belt_def = densest_belt(book);
    uint8_t def = next_machine(book, 0);
    if (belt_def == CODEX_NONE || def == CODEX_NONE) {
        dio_fail(error, DIO_ERROR_INVALID,
                 "--stress needs a codex with a belt that holds %d, and a machine of at most %d by %d",
                 RING_ITEMS / RING_BELTS + 1, WIDEST_INSIDE, WIDEST_INSIDE);
        return NULL;
    }
    uint32_t rings = times * RINGS;
    uint32_t columns = (uint32_t)ceil(sqrt(rings));
    simulation *sim = simulation_create(book, columns * RING_PITCH + 1,
                                        (rings + columns - 1) / columns * RING_PITCH + 1, error);
    for (uint32_t i = 0; sim && i < rings; i++, def = next_machine(book, def)) {
        int x = (int)(i % columns) * RING_PITCH + 1;
        int z = (int)(i / columns) * RING_PITCH + 1;
        site inside = {0, (int16_t)(x + (RING_SIDE + 1 - book->machines[def].width) / 2),
                       (int16_t)(z + (RING_SIDE + 1 - book->machines[def].depth) / 2), def};
        sim->dry_run = true;
        if (!build_ring(sim, (site){0, (int16_t)x, (int16_t)z, belt_def}, (uint8_t)(i % book->item_count)) ||
            !simulation_build(sim, inside)) {
            simulation_destroy(sim);
            dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
            return NULL;
        }
    }
    return sim;
}
