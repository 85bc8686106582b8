/* A simulation's life, its tick and its snapshot. */
#include "simulation/state.h"

simulation *simulation_create(const codex *book, uint32_t width, uint32_t depth, dio_error *error) {
    simulation *sim = dio_alloc(1, sizeof *sim);
    occupant *tiles = dio_alloc((size_t)width * depth, sizeof *tiles);
    if (!sim || !tiles) {
        dio_free(sim);
        dio_free(tiles);
        dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *sim = (simulation){book, width, depth, tiles, .layout = 1, .satisfaction = FULL};
    return sim;
}

void simulation_destroy(simulation *sim) {
    if (sim) {
        dio_free(sim->tiles);
        dio_free(sim->belts.items);
        dio_free(sim->machines.items);
        dio_free(sim->order.items);
        dio_free(sim->shown_belts.items);
        dio_free(sim->shown_machines.items);
        dio_free(sim->shown_cargo.items);
        dio_free(sim);
    }
}

void simulation_tick(simulation *sim) {
    if (sim->linked_layout != sim->layout) {
        sim->linked_layout = sim->layout;
        belts_link(sim);
        machines_link(sim);
    }
    belts_move(sim);
    machines_run(sim);
}

static bool reserve_snapshot(simulation *sim) {
    uint32_t items = 0;
    list_each (b, &sim->belts) {
        items += b->count;
    }
    return list_reserve(&sim->shown_belts, sim->belts.count) &&
           list_reserve(&sim->shown_machines, sim->machines.count) && list_reserve(&sim->shown_cargo, items);
}

const snapshot *simulation_snapshot(simulation *sim) {
    if (!reserve_snapshot(sim)) {
        return NULL;
    }
    snapshot *shown = &sim->shown;
    *shown = (snapshot){
        sim->width,
        sim->depth,
        sim->layout,
        .belts = sim->shown_belts.items,
        .machines = sim->shown_machines.items,
        .cargo = sim->shown_cargo.items,
        .power = {(float)sim->supply, (float)sim->demand, (float)sim->stored / TICKS_PER_SECOND,
                  (float)sim->capacity / TICKS_PER_SECOND, (float)sim->satisfaction / FULL},
        .earned = (double)sim->earned,
    };
    list_each (b, &sim->belts) {
        sim->shown_belts.items[shown->belt_count++] = b->at;
        /* Hindmost first: along a line, the order then stays the same as items cross from tile to tile. */
        for (uint32_t i = b->count; i-- > 0;) {
            const cargo *c = &b->load[i];
            sim->shown_cargo.items[shown->cargo_count++] = (cargo_state){
                c->id, b->at.x, b->at.z, c->item, b->at.facing, c->inlet, (float)c->progress / TILE};
        }
    }
    list_each (m, &sim->machines) {
        sim->shown_machines.items[shown->machine_count++] = machine_report(sim, m);
    }
    return shown;
}
