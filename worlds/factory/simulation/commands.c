/* Building, removing and choosing recipes. */
#include "simulation/state.h"

static void occupy(simulation *sim, site at, occupant who) {
    dio_footprint area = site_footprint(sim->book, at);
    for (uint32_t z = 0; z < area.depth; z++) {
        for (uint32_t x = 0; x < area.width; x++) {
            sim->tiles[(area.z + z) * sim->width + area.x + x] = who;
        }
    }
}

bool simulation_can_build(const simulation *sim, site at) {
    dio_footprint area = site_footprint(sim->book, at);
    bool is_belt = def_at(sim, at)->kind == KIND_BELT;
    bool is_free =
        at.x >= 0 && at.z >= 0 && at.x + area.width <= sim->width && at.z + area.depth <= sim->depth;
    for (uint32_t i = 0; is_free && i < area.width * area.depth; i++) {
        occupant who = occupant_at(sim, at.x + (int)(i % area.width), at.z + (int)(i / area.width));
        is_free = who == 0 || (who < 0 && is_belt);
    }
    return is_free;
}

/* Whoever was queueing to enter a belt may be gone. */
static void forget_claims(simulation *sim) {
    list_each (b, &sim->belts) {
        b->claims = 0;
    }
}

static bool build_belt(simulation *sim, site at) {
    belt *b = belt_of(sim, occupant_at(sim, at.x, at.z));
    if (b) {
        at.id = b->at.id;
        forget_claims(sim);
    } else if (list_reserve(&sim->belts, sim->belts.count + 1) &&
               list_reserve(&sim->order, sim->belts.count + 1)) {
        b = &sim->belts.items[sim->belts.count++];
        *b = (belt){0};
        occupy(sim, at, -(occupant)sim->belts.count);
    } else {
        return false;
    }
    b->at = at;
    b->speed = (int16_t)lroundf(def_at(sim, at)->speed * TILE / TICKS_PER_SECOND);
    b->spacing = (int16_t)(TILE / def_at(sim, at)->holds);
    return true;
}

static bool build_machine(simulation *sim, site at) {
    if (!list_reserve(&sim->machines, sim->machines.count + 1)) {
        return false;
    }
    const machine_def *def = def_at(sim, at);
    sim->machines.items[sim->machines.count++] =
        (machine){at, def->recipe_count ? def->recipes[0] : CODEX_NONE};
    occupy(sim, at, (occupant)sim->machines.count);
    return true;
}

bool simulation_build(simulation *sim, site at) {
    at.id = ++sim->last_site_id;
    bool built = simulation_can_build(sim, at) &&
                 (def_at(sim, at)->kind == KIND_BELT ? build_belt : build_machine)(sim, at);
    sim->layout += built;
    return built;
}

/* Frees the site's tiles if it touches the area, and otherwise gives them to its new index. */
static bool survives(simulation *sim, site at, dio_footprint area, occupant renumbered) {
    bool doomed = footprints_meet(site_footprint(sim->book, at), area);
    occupy(sim, at, doomed ? 0 : renumbered);
    sim->layout += doomed;
    return !doomed;
}

void simulation_remove(simulation *sim, dio_footprint area) {
    occupant belts = 0;
    list_each (b, &sim->belts) {
        if (survives(sim, b->at, area, -belts - 1)) {
            sim->belts.items[belts++] = *b;
        }
    }
    occupant machines = 0;
    list_each (m, &sim->machines) {
        if (survives(sim, m->at, area, machines + 1)) {
            sim->machines.items[machines++] = *m;
        }
    }
    sim->belts.count = (uint32_t)belts;
    sim->machines.count = (uint32_t)machines;
    forget_claims(sim);
}

bool simulation_set_recipe(simulation *sim, int x, int z, uint8_t recipe) {
    machine *m = machine_of(sim, occupant_at(sim, x, z));
    if (!m || !memchr(def_at(sim, m->at)->recipes, recipe, def_at(sim, m->at)->recipe_count)) {
        return false;
    }
    if (m->recipe != recipe) {
        *m = (machine){m->at, recipe, .scrammed = m->scrammed, .heat = m->heat, .cooling = m->cooling};
    }
    return true;
}

const site *simulation_site_at(const simulation *sim, int x, int z) {
    occupant who = occupant_at(sim, x, z);
    return who < 0 ? &belt_of(sim, who)->at : who > 0 ? &machine_of(sim, who)->at : NULL;
}
