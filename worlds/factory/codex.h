/* The codex: every item, recipe, machine and era, as codex.json gives them. The simulation and the view both
 * read it, and neither names anything in it. */
#ifndef FACTORY_CODEX_H
#define FACTORY_CODEX_H

#include <diorama/json.h>

enum {
    CODEX_MOST = 200, /* entries in each list */
    CODEX_NONE = 255,
    CODEX_ID_BYTES = 48,
    MOST_INPUTS = 3,
    MOST_COUNT = 50,  /* of one item in a recipe */
    MOST_RECIPES = 8, /* of one machine */
    MOST_HELD = 6,    /* items on a belt's tile */
    WIDEST_MACHINE = 8
};

/* What every entry starts with. The text belongs to the document. */
typedef struct entry {
    const char *id, *name;
} entry;

typedef struct item_def {
    entry is;
    const char *shape; /* a part in shapes.parts.json, or NULL */
    dio_color color;
    uint32_t value;
} item_def;

typedef struct stack {
    uint8_t item, count;
} stack;

typedef struct recipe_def {
    entry is;
    float seconds;
    uint32_t input_count;
    stack inputs[MOST_INPUTS];
    stack output; /* its count is zero for a fuel */
} recipe_def;

typedef enum machine_kind {
    KIND_BELT,
    KIND_SPLITTER,
    KIND_EXTRACTOR,
    KIND_CRAFTER,
    KIND_GENERATOR,
    KIND_TANK,
    KIND_COOLER,
    KIND_SHIPPER,
    KINDS
} machine_kind;

extern const char *const KIND_NAMES[KINDS + 1];

/* docs/factory.md says what each number means. */
typedef struct machine_def {
    entry is;
    const char *about, *asset, *shape;
    machine_kind kind;
    dio_color color; /* of its chassis */
    uint8_t width, depth;
    uint32_t recipe_count;
    uint8_t recipes[MOST_RECIPES];
    uint32_t power, capacity, holds, reach;
    float speed, heat, cooling;
} machine_def;

typedef struct era_def {
    entry is;
    dio_color tint, light, floor, lines, background;
} era_def;

typedef struct codex {
    uint32_t item_count, recipe_count, machine_count, era_count;
    item_def items[CODEX_MOST];
    recipe_def recipes[CODEX_MOST];
    machine_def machines[CODEX_MOST];
    era_def eras[CODEX_MOST];
} codex;

/* Every problem goes into the document's report, and the first into `error`. */
bool codex_read(codex *book, const dio_json *root, dio_error *error);

/* The index of the entry that `at`, or its member `key`, names. Otherwise CODEX_NONE, with a problem in the
 * report. */
uint8_t codex_item(const codex *book, const dio_json *at, const char *key);
uint8_t codex_recipe(const codex *book, const dio_json *at, const char *key);
uint8_t codex_machine(const codex *book, const dio_json *at, const char *key);

/* Whether it puts items on the belts that lead away from it. */
bool codex_emits(const machine_def *machine);

#endif
