/* The saved form of a factory, which docs/factory.md describes. Loading a save continues it exactly. */
#include "simulation/state.h"

#define LARGEST_TOTAL (1ull << 53)

enum {
    VERSION = 1
};

static const char *const FACINGS[] = {"east", "south", "west", "north", NULL};
static const char *const INLETS[] = {"back", "right", "left", NULL};
static const uint8_t INLET_VALUES[] = {INLET_BACK, INLET_RIGHT, INLET_LEFT};

/* ---- Writing. What is zero is left out ---- */

static const char *inlet_name(int edge) {
    return INLETS[edge == INLET_LEFT ? 2 : edge];
}

static void write_count(dio_json_writer *json, const char *key, uint64_t count) {
    if (count > 0) {
        dio_json_write_number(json, key, (double)count);
    }
}

static void write_flag(dio_json_writer *json, const char *key, bool flag) {
    if (flag) {
        dio_json_write_bool(json, key, true);
    }
}

static void open_site(dio_json_writer *json, const simulation *sim, site at) {
    dio_json_open(json, NULL, '{');
    dio_json_write_string(json, "machine", def_at(sim, at)->is.id);
    dio_json_write_number(json, "x", at.x);
    dio_json_write_number(json, "z", at.z);
    dio_json_write_string(json, "facing", FACINGS[at.facing]);
}

static void write_belt(dio_json_writer *json, const simulation *sim, const belt *b) {
    open_site(json, sim, b->at);
    if (b->claims) {
        dio_json_write_string(json, "claim", inlet_name(__builtin_ctz(b->claims)));
    }
    dio_json_open(json, "cargo", '[');
    for (const cargo *c = b->load; c < b->load + b->count; c++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "item", sim->book->items[c->item].is.id);
        write_count(json, "step", (uint64_t)c->progress);
        if (c->inlet != INLET_BACK) {
            dio_json_write_string(json, "inlet", inlet_name(c->inlet));
        }
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
    dio_json_close(json, '}');
}

static void write_machine(dio_json_writer *json, const simulation *sim, const machine *m) {
    open_site(json, sim, m->at);
    if (m->recipe != CODEX_NONE) {
        const recipe_def *recipe = &sim->book->recipes[m->recipe];
        dio_json_write_string(json, "recipe", recipe->is.id);
        dio_json_open(json, "stock", '{');
        for (uint32_t i = 0; i < recipe->input_count; i++) {
            write_count(json, sim->book->items[recipe->inputs[i].item].is.id, m->stock[i]);
        }
        dio_json_close(json, '}');
    }
    if (m->output.count > 0) {
        dio_json_write_string(json, "output", sim->book->items[m->output.item].is.id);
        write_count(json, "count", m->output.count);
    }
    write_count(json, "outlet", m->outlet);
    write_count(json, "work", m->work);
    write_count(json, "heat", m->heat);
    write_count(json, "waited", m->waited);
    write_flag(json, "busy", m->busy);
    write_flag(json, "scrammed", m->scrammed);
    dio_json_close(json, '}');
}

char *simulation_save(const simulation *sim) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "version", VERSION);
    write_count(&json, "width", sim->width);
    write_count(&json, "depth", sim->depth);
    write_count(&json, "stored", sim->stored);
    write_count(&json, "earned", sim->earned);
    write_flag(&json, "dry_run", sim->dry_run);
    dio_json_open(&json, "buildings", '[');
    list_each (m, &sim->machines) {
        write_machine(&json, sim, m);
    }
    list_each (b, &sim->belts) {
        write_belt(&json, sim, b);
    }
    dio_json_close(&json, ']');
    dio_json_close(&json, '}');
    return dio_json_finish(&json);
}

/* ---- Reading ---- */

#define SITE_KEYS "machine", "x", "z", "facing"

static const char *const SAVE_KEYS[] = {"version", "width",   "depth",     "earned",
                                        "stored",  "dry_run", "buildings", NULL};
static const char *const BELT_KEYS[] = {SITE_KEYS, "length", "cargo", "claim", NULL};
static const char *const CARGO_KEYS[] = {"item", "step", "inlet", NULL};
static const char *const MACHINE_KEYS[] = {SITE_KEYS, "recipe", "stock",    "output", "count",  "busy",
                                           "work",    "heat",   "scrammed", "waited", "outlet", NULL};

static void read_belt(simulation *sim, belt *b, const dio_json *at) {
    int claim = dio_json_choice(at, "claim", INLETS, -1);
    b->claims = claim < 0 ? 0 : (uint8_t)(1 << INLET_VALUES[claim]);
    dio_json load = dio_json_array(at, "cargo");
    dio_json_each (item, &load) {
        if (b->count == BELT_ROOM) {
            dio_json_invalid(&load, NULL, "a belt carries at most %d items", BELT_ROOM);
            return;
        }
        if (dio_json_expect_object(&item)) {
            dio_json_check_keys(&item, CARGO_KEYS);
            cargo *c = &b->load[b->count++];
            *c = (cargo){++sim->last_cargo_id, .item = codex_item(sim->book, &item, "item")};
            c->progress = (int16_t)dio_json_uint(&item, "step", c == b->load ? TILE - 1 : c[-1].progress, 0);
            c->inlet = INLET_VALUES[dio_json_choice(&item, "inlet", INLETS, 0)];
        }
    }
}

static void read_recipe(simulation *sim, machine *m, const dio_json *at) {
    uint8_t chosen = dio_json_member(at, "recipe").value ? codex_recipe(sim->book, at, "recipe") : CODEX_NONE;
    if (chosen != CODEX_NONE && !simulation_set_recipe(sim, m->at.x, m->at.z, chosen)) {
        dio_json_invalid(at, "recipe", "it is not a recipe of \"%s\"", def_at(sim, m->at)->is.id);
    }
    dio_json stock = dio_json_object(at, "stock");
    for (uint32_t i = 0; m->recipe != CODEX_NONE && i < sim->book->recipes[m->recipe].input_count; i++) {
        const char *item = sim->book->items[sim->book->recipes[m->recipe].inputs[i].item].is.id;
        m->stock[i] = (uint8_t)dio_json_uint(&stock, item, UINT8_MAX, 0);
    }
}

static void read_machine(simulation *sim, machine *m, const dio_json *at) {
    read_recipe(sim, m, at);
    if (dio_json_member(at, "output").value) {
        m->output.item = codex_item(sim->book, at, "output");
        m->output.count = (uint8_t)dio_json_uint(at, "count", MOST_COUNT * STOCKED_BATCHES, 1);
    }
    m->outlet = (uint8_t)dio_json_uint(at, "outlet", UINT8_MAX, 0);
    uint32_t work = (uint32_t)dio_json_uint(at, "work", UINT32_MAX, 0);
    m->work = work % machine_batch_work(sim, m); /* the codex may have shortened the recipe since */
    m->heat = (uint32_t)dio_json_uint(at, "heat", MELTDOWN, 0);
    m->waited = (uint32_t)dio_json_uint(at, "waited", UINT16_MAX, 0);
    m->busy = dio_json_bool(at, "busy", false);
    m->scrammed = dio_json_bool(at, "scrammed", false);
}

static bool build(simulation *sim, site place, const dio_json *at) {
    if (simulation_site_at(sim, place.x, place.z) || !simulation_can_build(sim, place)) {
        return dio_json_invalid(at, NULL, "at (%d, %d) it overlaps another building or leaves the floor",
                                place.x, place.z);
    }
    if (!simulation_build(sim, place)) {
        dio_json_problem(at, DIO_ERROR, DIO_ERROR_MEMORY, "out of memory");
        return false;
    }
    occupant who = occupant_at(sim, place.x, place.z);
    if (who < 0) {
        read_belt(sim, belt_of(sim, who), at);
    } else {
        read_machine(sim, machine_of(sim, who), at);
    }
    return true;
}

static uint32_t read_tiles(const dio_json *at, const char *key) {
    uint32_t tiles = (uint32_t)dio_json_uint(at, key, WIDEST_FLOOR, 1);
    return tiles > 0 || dio_json_invalid(at, key, "it must be at least 1") ? tiles : 1;
}

static void read_building(simulation *sim, const dio_json *at) {
    site place = {.def = codex_machine(sim->book, at, "machine")};
    if (place.def == CODEX_NONE || !dio_json_require(at, "x") || !dio_json_require(at, "z")) {
        return;
    }
    place.x = (int16_t)dio_json_uint(at, "x", sim->width - 1, 0);
    place.z = (int16_t)dio_json_uint(at, "z", sim->depth - 1, 0);
    place.facing = (uint8_t)dio_json_choice(at, "facing", FACINGS, EAST);
    bool is_belt = def_at(sim, place)->kind == KIND_BELT;
    dio_json_check_keys(at, is_belt ? BELT_KEYS : MACHINE_KEYS);
    uint32_t length = is_belt ? read_tiles(at, "length") : 1;
    for (; length > 0 && build(sim, place, at); length--) {
        place.x = (int16_t)(place.x + STEP_X[place.facing]);
        place.z = (int16_t)(place.z + STEP_Z[place.facing]);
    }
}

simulation *simulation_load(const codex *book, const dio_json *save, dio_error *error) {
    simulation *sim = NULL;
    if (dio_report_passed(save->report, NULL) && dio_json_check_version(save, VERSION) &&
        dio_json_require(save, "buildings") && dio_json_require(save, "width") &&
        dio_json_require(save, "depth")) {
        dio_json_check_keys(save, SAVE_KEYS);
        uint32_t width = read_tiles(save, "width");
        sim = simulation_create(book, width, read_tiles(save, "depth"), error);
    }
    if (sim) {
        sim->stored = dio_json_uint(save, "stored", LARGEST_TOTAL, 0);
        sim->earned = dio_json_uint(save, "earned", LARGEST_TOTAL, 0);
        sim->dry_run = dio_json_bool(save, "dry_run", false);
        dio_json buildings = dio_json_array(save, "buildings");
        dio_json_each (building, &buildings) {
            if (dio_json_expect_object(&building)) {
                read_building(sim, &building);
            }
        }
    }
    if (!dio_report_passed(save->report, error)) {
        simulation_destroy(sim);
        return NULL;
    }
    dio_report_log(save->report); /* its warnings */
    return sim;
}
