#include "codex.h"

#include <string.h>

#define ID_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789-_"
#define LEAST_SECONDS 0.05f
#define MOST_SECONDS 600.0f
#define LEAST_SPEED 0.125f /* tiles a second */
#define MOST_SPEED 4.0f
#define MOST_HEAT 10.0f

enum {
    VERSION = 1,
    MOST_POWER = 1000000,
    MOST_REACH = 16
};

const char *const KIND_NAMES[KINDS + 1] = {"belt",      "splitter", "extractor", "crafter",
                                           "generator", "tank",     "cooler",    "shipper"};

/* One of the codex's lists, whatever its type. */
typedef struct shelf {
    const char *noun;
    const void *entries;
    size_t stride;
    uint32_t count;
} shelf;

#define SHELF(book, noun) ((shelf){#noun, (book)->noun##s, sizeof(noun##_def), (book)->noun##_count})

static const char *id_at(shelf from, uint32_t index) {
    return ((const entry *)((const char *)from.entries + index * from.stride))->id;
}

static uint8_t index_of(shelf from, const char *id) {
    for (uint32_t i = 0; i < from.count; i++) {
        if (strcmp(id_at(from, i), id) == 0) {
            return (uint8_t)i;
        }
    }
    return CODEX_NONE;
}

static uint8_t find(shelf from, const dio_json *at, const char *key) {
    const char *id = !key || dio_json_require(at, key) ? dio_json_string(at, key, NULL) : NULL;
    uint8_t index = id ? index_of(from, id) : CODEX_NONE;
    if (id && index == CODEX_NONE) {
        dio_json_invalid(at, key, "the codex has no %s \"%.60s\"", from.noun, id);
    }
    return index;
}

uint8_t codex_item(const codex *book, const dio_json *at, const char *key) {
    return find(SHELF(book, item), at, key);
}

uint8_t codex_recipe(const codex *book, const dio_json *at, const char *key) {
    return find(SHELF(book, recipe), at, key);
}

uint8_t codex_machine(const codex *book, const dio_json *at, const char *key) {
    return find(SHELF(book, machine), at, key);
}

bool codex_emits(const machine_def *machine) {
    return machine->kind == KIND_SPLITTER || machine->kind == KIND_EXTRACTOR || machine->kind == KIND_CRAFTER;
}

/* Ids become file names. */
static const char *read_id(const dio_json *at, const char *key, const char *fallback) {
    const char *id = dio_json_string(at, key, NULL);
    if (id && (!*id || id[strspn(id, ID_LETTERS)] || strlen(id) >= CODEX_ID_BYTES)) {
        dio_json_invalid(at, key, "it must be 1 to %d small letters, digits, '-' or '_'", CODEX_ID_BYTES - 1);
    }
    return id ? id : fallback;
}

static entry read_entry(shelf earlier, const dio_json *at) {
    const char *id = dio_json_require(at, "id") ? read_id(at, "id", "") : "";
    if (*id && index_of(earlier, id) != CODEX_NONE) {
        dio_json_invalid(at, "id", "an earlier %s is called \"%.60s\" too", earlier.noun, id);
    }
    return (entry){id, dio_json_string(at, "name", id)};
}

static float read_between(const dio_json *at, const char *key, float low, float high, float fallback) {
    float value = dio_json_float(at, key, fallback);
    return (value >= low && value <= high) || dio_json_invalid(at, key, "it must be from %g to %g", low, high)
               ? value
               : fallback;
}

static uint32_t read_count(const dio_json *at, const char *key, uint32_t most, uint32_t fallback) {
    uint32_t count = (uint32_t)dio_json_uint(at, key, most, fallback);
    return count > 0 || dio_json_invalid(at, key, "it must be at least 1") ? count : fallback;
}

static dio_color read_color(const dio_json *at, const char *key) {
    dio_json_require(at, key);
    return dio_json_color(at, key, (dio_color){0});
}

static void read_item(codex *book, const dio_json *at) {
    static const char *const KEYS[] = {"id", "name", "color", "value", "shape", NULL};
    dio_json_check_keys(at, KEYS);
    item_def item = {read_entry(SHELF(book, item), at)};
    item.shape = dio_json_string(at, "shape", NULL);
    item.color = read_color(at, "color");
    item.value = (uint32_t)dio_json_uint(at, "value", MOST_POWER, 0);
    book->items[book->item_count++] = item;
}

/* {"item": count, ...} */
static uint32_t read_stacks(const codex *book, const dio_json *at, const char *key, stack *stacks,
                            uint32_t most) {
    dio_json object = dio_json_object(at, key);
    uint32_t count = 0;
    dio_json_each (member, &object) {
        uint8_t item = index_of(SHELF(book, item), member.key);
        if (item == CODEX_NONE) {
            dio_json_invalid(&member, NULL, "the codex has no item \"%.60s\"", member.key);
        } else if (count == most) {
            dio_json_invalid(&member, NULL, "there is room for only %u here", most);
        } else {
            stacks[count++] = (stack){item, (uint8_t)read_count(&member, NULL, MOST_COUNT, 1)};
        }
    }
    return count;
}

static void read_recipe(codex *book, const dio_json *at) {
    static const char *const KEYS[] = {"id", "name", "seconds", "takes", "makes", NULL};
    dio_json_check_keys(at, KEYS);
    recipe_def recipe = {read_entry(SHELF(book, recipe), at)};
    recipe.seconds = read_between(at, "seconds", LEAST_SECONDS, MOST_SECONDS, 1);
    recipe.input_count = read_stacks(book, at, "takes", recipe.inputs, MOST_INPUTS);
    if (recipe.input_count + read_stacks(book, at, "makes", &recipe.output, 1) == 0) {
        dio_json_invalid(at, NULL, "it takes nothing and makes nothing");
    }
    book->recipes[book->recipe_count++] = recipe;
}

static void read_size(machine_def *machine, const dio_json *at) {
    bool is_single = machine->kind == KIND_BELT || machine->kind == KIND_SPLITTER;
    machine->width = machine->depth = is_single ? 1 : 2;
    dio_json size = dio_json_array(at, "size");
    if (size.value &&
        (dio_json_length(&size) == 2 || dio_json_invalid(at, "size", "it must be [width, depth]"))) {
        dio_json side = dio_json_first(&size);
        machine->width = (uint8_t)read_count(&side, NULL, WIDEST_MACHINE, 1);
        dio_json_next(&side);
        machine->depth = (uint8_t)read_count(&side, NULL, WIDEST_MACHINE, 1);
    }
    if (is_single && machine->width * machine->depth > 1) {
        dio_json_invalid(at, "size", "a %s is one tile", KIND_NAMES[machine->kind]);
    }
}

static void read_recipes_of(const codex *book, machine_def *machine, const dio_json *at) {
    bool makes = machine->kind == KIND_EXTRACTOR || machine->kind == KIND_CRAFTER;
    const char *kind = KIND_NAMES[machine->kind];
    dio_json recipes = dio_json_array(at, "recipes");
    uint32_t count = dio_json_length(&recipes);
    if (makes ? count == 0 : count > 0 && machine->kind != KIND_GENERATOR) {
        dio_json_invalid(at, "recipes", makes ? "the kind %s needs a recipe" : "the kind %s has no recipes",
                         kind);
    } else if (count <= MOST_RECIPES ||
               dio_json_invalid(at, "recipes", "there are more than %d", MOST_RECIPES)) {
        dio_json_each (name, &recipes) {
            uint8_t recipe = machine->recipes[machine->recipe_count++] = codex_recipe(book, &name, NULL);
            if (recipe != CODEX_NONE && makes != (book->recipes[recipe].output.count > 0)) {
                dio_json_invalid(&name, NULL, "the kind %s needs recipes that make %s", kind,
                                 makes ? "something" : "nothing");
            }
        }
    }
}

static void read_machine(codex *book, const dio_json *at) {
    static const char *const KEYS[] = {"id",      "name",     "kind",  "color",   "about", "size",
                                       "shape",   "asset",    "power", "heat",    "speed", "holds",
                                       "recipes", "capacity", "reach", "cooling", NULL};
    dio_json_check_keys(at, KEYS);
    machine_def machine = {read_entry(SHELF(book, machine), at)};
    dio_json_require(at, "kind");
    machine.kind = (machine_kind)dio_json_choice(at, "kind", KIND_NAMES, KIND_CRAFTER);
    machine.about = dio_json_string(at, "about", "");
    machine.asset = read_id(at, "asset", machine.is.id);
    machine.shape = dio_json_string(at, "shape", NULL);
    machine.color = read_color(at, "color");
    read_size(&machine, at);
    read_recipes_of(book, &machine, at);
    machine.power = (uint32_t)dio_json_uint(at, "power", MOST_POWER, 0);
    machine.capacity = (uint32_t)dio_json_uint(at, "capacity", MOST_POWER, 0);
    machine.reach = (uint32_t)dio_json_uint(at, "reach", MOST_REACH, 1);
    machine.holds = read_count(at, "holds", MOST_HELD, 3);
    machine.speed = read_between(at, "speed", LEAST_SPEED, MOST_SPEED, 2);
    machine.heat = read_between(at, "heat", 0, MOST_HEAT, 0);
    machine.cooling = read_between(at, "cooling", 0, MOST_HEAT, 0);
    for (uint32_t i = 0; *machine.asset && i < book->machine_count; i++) {
        if (strcmp(book->machines[i].asset, machine.asset) == 0) {
            dio_json_invalid(at, "asset", "\"%s\" has that asset already", book->machines[i].is.id);
        }
    }
    book->machines[book->machine_count++] = machine;
}

static void read_era(codex *book, const dio_json *at) {
    static const char *const KEYS[] = {"id", "name", "floor", "lines", "background", "light", "tint", NULL};
    dio_json_check_keys(at, KEYS);
    era_def era = {read_entry(SHELF(book, era), at)};
    era.tint = dio_json_color(at, "tint", (dio_color){1, 1, 1});
    era.light = dio_json_color(at, "light", (dio_color){1, 1, 1});
    era.floor = read_color(at, "floor");
    era.lines = read_color(at, "lines");
    era.background = read_color(at, "background");
    book->eras[book->era_count++] = era;
}

static void read_list(codex *book, const dio_json *root, const char *key,
                      void (*read)(codex *, const dio_json *)) {
    dio_json list = dio_json_array(root, key);
    uint32_t count = dio_json_length(&list);
    if (count == 0 || count > CODEX_MOST) {
        dio_json_invalid(root, key, "it must be a list of 1 to %d entries", CODEX_MOST);
        return;
    }
    dio_json_each (at, &list) {
        if (dio_json_expect_object(&at)) {
            read(book, &at);
        }
    }
}

bool codex_read(codex *book, const dio_json *root, dio_error *error) {
    static const char *const KEYS[] = {"version", "items", "recipes", "machines", "eras", NULL};
    memset(book, 0, sizeof *book);
    if (dio_report_passed(root->report, NULL) && dio_json_check_version(root, VERSION)) {
        read_list(book, root, "items", read_item);
        read_list(book, root, "recipes", read_recipe);
        read_list(book, root, "machines", read_machine);
        read_list(book, root, "eras", read_era);
        dio_json_check_keys(root, KEYS);
    }
    return dio_report_passed(root->report, error) && dio_report_log(root->report);
}
