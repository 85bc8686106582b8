#include "view/topology.h"

enum {
    EVERY_WAY = (1 << DIRECTIONS) - 1,
    FROM_MACHINE = 1 << DIRECTIONS
};

/* For each tile, a bit for each way that it sends items. */
static uint8_t *map_outflows(const codex *book, const snapshot *state) {
    uint8_t *outflows = dio_alloc((size_t)state->width * state->depth, 1);
    for (uint32_t i = 0; outflows && i < state->belt_count; i++) {
        outflows[state->belts[i].z * state->width + state->belts[i].x] =
            (uint8_t)(1 << state->belts[i].facing);
    }
    for (uint32_t i = 0; outflows && i < state->machine_count; i++) {
        site at = state->machines[i].at;
        dio_footprint area = site_footprint(book, at);
        for (uint32_t tile = 0; codex_emits(&book->machines[at.def]) && tile < area.width * area.depth;
             tile++) {
            outflows[(area.z + tile / area.width) * state->width + area.x + tile % area.width] =
                EVERY_WAY | FROM_MACHINE;
        }
    }
    return outflows;
}

static uint8_t inlets_of(const snapshot *state, const uint8_t *outflows, site belt) {
    uint8_t inlets = 0;
    for (direction way = EAST; way < DIRECTIONS; way++) {
        uint32_t x = (uint32_t)(belt.x - STEP_X[way]);
        uint32_t z = (uint32_t)(belt.z - STEP_Z[way]);
        uint8_t outflow = x < state->width && z < state->depth ? outflows[z * state->width + x] : 0;
        bool head_on = (way + 2) % DIRECTIONS == belt.facing;
        bool feeds = outflow & FROM_MACHINE ? way == belt.facing : (outflow >> way & 1) && !head_on;
        inlets |= (uint8_t)(feeds << inlet_of(way, belt.facing));
    }
    return inlets;
}

uint8_t *topology_inlets(const codex *book, const snapshot *state) {
    uint8_t *outflows = map_outflows(book, state);
    uint8_t *inlets = outflows ? dio_alloc(state->belt_count + 1, 1) : NULL;
    for (uint32_t i = 0; inlets && i < state->belt_count; i++) {
        inlets[i] = inlets_of(state, outflows, state->belts[i]);
    }
    dio_free(outflows);
    return inlets;
}

belt_shape topology_shape(uint8_t inlets) {
    return inlets <= 1 << INLET_BACK    ? BELT_STRAIGHT
           : inlets == 1 << INLET_RIGHT ? BELT_RIGHT
           : inlets == 1 << INLET_LEFT  ? BELT_LEFT
                                        : BELT_MERGE;
}
