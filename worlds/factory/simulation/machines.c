/* Machines: batches, outputs, power and heat. */
#include "simulation/state.h"

enum {
    JAM_TICKS = 2 * TICKS_PER_SECOND,
    WARMING_TICKS =
        8 * TICKS_PER_SECOND, /* heat closes this share of the gap to its resting level each tick */
    THROTTLE_HEAT = MELTDOWN / 10 * 7,
    RESTART_HEAT = MELTDOWN / 2,
    SLOWEST_PACE = FULL / 4 /* just before a scram */
};

static const recipe_def *recipe_of(const simulation *sim, const machine *m) {
    return m->recipe == CODEX_NONE ? NULL : &sim->book->recipes[m->recipe];
}

uint32_t machine_batch_work(const simulation *sim, const machine *m) {
    return recipe_of(sim, m) ? (uint32_t)lroundf(recipe_of(sim, m)->seconds * TICKS_PER_SECOND) * FULL : FULL;
}

/* Once for each machine that it reaches, at that machine's first tile within reach. */
static void spread_cooling(simulation *sim, const machine *cooler) {
    const machine_def *def = def_at(sim, cooler->at);
    dio_footprint area = site_footprint(sim->book, cooler->at);
    int reach = (int)def->reach;
    for (int z = area.z - reach; z < area.z + (int)area.depth + reach; z++) {
        for (int x = area.x - reach; x < area.x + (int)area.width + reach; x++) {
            machine *m = machine_of(sim, occupant_at(sim, x, z));
            if (m && (x == m->at.x || x == area.x - reach) && (z == m->at.z || z == area.z - reach)) {
                m->cooling += (uint32_t)lroundf(def->cooling * FULL);
            }
        }
    }
}

void machines_link(simulation *sim) {
    sim->capacity = 0;
    list_each (m, &sim->machines) {
        m->cooling = 0;
    }
    list_each (m, &sim->machines) {
        const machine_def *def = def_at(sim, m->at);
        sim->capacity += def->kind == KIND_TANK ? (uint64_t)def->capacity * TICKS_PER_SECOND : 0;
        if (def->kind == KIND_COOLER) {
            spread_cooling(sim, m);
        }
    }
}

bool machine_take(simulation *sim, machine *m, uint8_t item) {
    machine_kind kind = def_at(sim, m->at)->kind;
    if (kind == KIND_SHIPPER && !m->scrammed) {
        sim->earned += sim->book->items[item].value;
        return true;
    }
    if (kind == KIND_SPLITTER && m->output.count == 0) {
        m->output = (stack){item, 1};
        return true;
    }
    const recipe_def *recipe = recipe_of(sim, m);
    for (uint32_t i = 0; recipe && i < recipe->input_count; i++) {
        if (recipe->inputs[i].item == item && m->stock[i] < recipe->inputs[i].count * STOCKED_BATCHES) {
            m->stock[i]++;
            return true;
        }
    }
    return false;
}

/* The belt that leads straight away from a place on the rim, which is counted round from the east side. */
static belt *belt_at_outlet(const simulation *sim, dio_footprint area, uint32_t outlet) {
    direction way = EAST;
    for (uint32_t side = area.depth; outlet >= side; side = way % 2 ? area.width : area.depth) {
        outlet -= side;
        way++;
    }
    int x = area.x + (way == EAST ? (int)area.width : way == WEST ? -1 : (int)outlet);
    int z = area.z + (way == SOUTH ? (int)area.depth : way == NORTH ? -1 : (int)outlet);
    belt *b = belt_of(sim, occupant_at(sim, x, z));
    return b && b->at.facing == way ? b : NULL;
}

/* Gives one item to the next belt in turn that has room. */
static void emit(simulation *sim, machine *m) {
    dio_footprint area = site_footprint(sim->book, m->at);
    uint32_t rim = 2 * (area.width + area.depth);
    for (uint32_t tried = 0; tried < rim; tried++) {
        uint32_t outlet = (m->outlet + tried) % rim;
        belt *b = belt_at_outlet(sim, area, outlet);
        if (b && belt_take(b, (cargo){sim->last_cargo_id + 1, 0, m->output.item, INLET_BACK})) {
            sim->last_cargo_id++;
            m->output.count--;
            m->outlet = (uint8_t)((outlet + 1) % rim);
            m->waited = 0;
            return;
        }
    }
    m->waited += m->waited < JAM_TICKS;
}

static bool has_room_for_batch(const machine *m, const recipe_def *recipe) {
    return m->output.count <= recipe->output.count * (STOCKED_BATCHES - 1);
}

static void start_batch(const simulation *sim, machine *m, const recipe_def *recipe) {
    m->busy = has_room_for_batch(m, recipe);
    for (uint32_t i = 0; !sim->dry_run && i < recipe->input_count; i++) {
        m->busy &= m->stock[i] >= recipe->inputs[i].count;
    }
    for (uint32_t i = 0; !sim->dry_run && m->busy && i < recipe->input_count; i++) {
        m->stock[i] -= recipe->inputs[i].count;
    }
    m->work = m->busy ? m->work : 0;
}

static uint32_t throttled_pace(const machine *m) {
    uint32_t excess = m->heat > THROTTLE_HEAT ? m->heat - THROTTLE_HEAT : 0;
    return FULL - excess * (FULL - SLOWEST_PACE) / (MELTDOWN - THROTTLE_HEAT);
}

/* Decides whether it works in this tick, and adds it to the supply or the demand. */
static void plan(simulation *sim, machine *m) {
    const machine_def *def = def_at(sim, m->at);
    bool has_batches = m->recipe != CODEX_NONE;
    if (has_batches && !m->busy && !m->scrammed) {
        start_batch(sim, m, &sim->book->recipes[m->recipe]);
    }
    bool works = !m->scrammed && (m->busy || !has_batches);
    m->pace = works ? throttled_pace(m) : 0;
    if (def->kind == KIND_GENERATOR) {
        sim->supply += (uint64_t)def->power * m->pace / FULL;
    } else {
        sim->demand += works ? def->power : 0;
    }
}

static void share_power(simulation *sim) {
    uint64_t available = sim->supply + sim->stored;
    bool is_short = available < sim->demand;
    sim->satisfaction = is_short && !sim->dry_run ? (uint32_t)(available * FULL / sim->demand) : FULL;
    sim->stored = is_short ? 0 : available - sim->demand;
    sim->stored = sim->stored < sim->capacity ? sim->stored : sim->capacity;
}

static void work(simulation *sim, machine *m) {
    const recipe_def *recipe = recipe_of(sim, m);
    uint32_t batch = machine_batch_work(sim, m);
    m->work += recipe ? m->pace : 0;
    if (recipe && m->work >= batch) {
        m->work -= batch;
        m->busy = false;
        m->output = (stack){recipe->output.item,
                            (uint8_t)(m->output.count + (sim->dry_run ? 0 : recipe->output.count))};
    }
}

/* The scram is a latch: it holds until the machine is well below the heat that tripped it. */
static void warm(const simulation *sim, machine *m) {
    int64_t uncooled =
        m->pace > 0 ? lroundf(def_at(sim, m->at)->heat * FULL) * (int64_t)(MELTDOWN / FULL) : 0;
    int64_t resting = uncooled * FULL / (FULL + (int64_t)m->cooling * sim->satisfaction / FULL);
    int64_t heat = m->heat + (resting - m->heat) / WARMING_TICKS;
    m->heat = (uint32_t)(heat < MELTDOWN ? heat : MELTDOWN);
    m->scrammed = m->heat >= (m->scrammed ? RESTART_HEAT : MELTDOWN);
}

void machines_run(simulation *sim) {
    sim->supply = sim->demand = 0;
    list_each (m, &sim->machines) {
        plan(sim, m);
    }
    share_power(sim);
    list_each (m, &sim->machines) {
        const machine_def *def = def_at(sim, m->at);
        if (def->kind != KIND_GENERATOR && def->power > 0) {
            m->pace = m->pace * sim->satisfaction / FULL;
        }
        work(sim, m);
        warm(sim, m);
        if (m->output.count > 0) {
            emit(sim, m);
        }
    }
}

machine_state machine_report(const simulation *sim, const machine *m) {
    machine_state state = {
        m->at,
        m->recipe,
        .jammed = m->waited >= JAM_TICKS && !m->busy && !m->scrammed,
        .scrammed = m->scrammed,
        .throttled = m->heat > THROTTLE_HEAT && !m->scrammed,
        .pace = m->scrammed ? 0 : (float)m->pace / FULL,
        .progress = (float)m->work / (float)machine_batch_work(sim, m),
        .heat = (float)m->heat / MELTDOWN,
    };
    memcpy(state.stock, m->stock, sizeof state.stock);
    if (def_at(sim, m->at)->kind == KIND_TANK && sim->capacity > 0) {
        state.fill = (float)sim->stored / (float)sim->capacity;
    }
    return state;
}
