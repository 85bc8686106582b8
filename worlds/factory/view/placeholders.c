#include "view/placeholders.h"

#include "view/palette.h"

#include <diorama/recipe.h>
#include <diorama/ui.h>

#include <stdio.h>
#include <string.h>

#define ITEM_GLOW 0.4f

const char *const BELT_SUFFIXES[BELT_SHAPES] = {"", ".right", ".left", ".merge"};

typedef struct placeholder_desc {
    const char *owner; /* an id, for messages */
    const char *shape, *suffix;
    dio_color body;
    bool jointed; /* all its moving parts then draw as one */
    bool glowing;
} placeholder_desc;

static void write_paint(dio_json_writer *json, const placeholder_desc *desc) {
    char body[sizeof "#rrggbb"];
    snprintf(body, sizeof body, "#%06x", dio_ui_color(desc->body) >> 8);
    dio_json_open(json, "colors", '{');
    dio_json_write_string(json, "body", body);
    dio_json_close(json, '}');
    if (desc->glowing) {
        dio_json_open(json, "materials", '{');
        dio_json_open(json, "default", '{');
        dio_json_write_string(json, "emissive", "body");
        dio_json_write_float(json, "glow", ITEM_GLOW);
        dio_json_close(json, '}');
        dio_json_close(json, '}');
    }
}

/* A recipe that includes the shapes, and uses one. */
static char *write_recipe(const placeholder_desc *desc, const char *part, const dio_json *shapes) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "version", 1);
    dio_json_write_raw(&json, "include", "[\"" SHAPES_FILE "\"]");
    write_paint(&json, desc);
    dio_json_open(&json, "pieces", '[');
    dio_json_open(&json, NULL, '{');
    dio_json_write_string(&json, "part", part);
    dio_json_write_string(&json, "color", "body");
    if (desc->jointed) {
        dio_json_write_string(&json, "node", "chassis");
        dio_json_write_bool(&json, "joint", true);
    }
    dio_json_close(&json, '}');
    dio_json_close(&json, ']');
    dio_json clips = dio_json_object(shapes, "clips");
    dio_json clip = dio_json_member(&clips, part);
    if (clip.value && desc->jointed) {
        dio_json_open(&json, "clips", '{');
        dio_json_write_value(&json, part, &clip);
        dio_json_close(&json, '}');
    }
    dio_json_close(&json, '}');
    return dio_json_finish(&json);
}

static void *bake(dio_assets *assets, dio_data shapes, const placeholder_desc *desc, size_t *size,
                  dio_error *error) {
    const dio_json *root = dio_data_json(assets, shapes);
    char part[2 * CODEX_ID_BYTES];
    char name[2 * CODEX_ID_BYTES];
    snprintf(part, sizeof part, "%.60s%s", desc->shape, desc->suffix);
    snprintf(name, sizeof name, "the placeholder for %s", desc->owner);
    char *recipe = root ? write_recipe(desc, part, root) : NULL;
    if (!recipe) {
        dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    dio_bytes text = dio_data_bytes(assets, shapes);
    const dio_recipe_file files[] = {{name, recipe, strlen(recipe)}, {SHAPES_FILE, text.data, text.size}};
    void *glb = dio_recipe_bake(&(dio_recipe_desc){name, files, 2}, size, error);
    dio_free(recipe);
    return glb;
}

void *placeholder_for_machine(dio_assets *assets, dio_data shapes, const machine_def *def, belt_shape shape,
                              size_t *size, dio_error *error) {
    placeholder_desc desc = {def->is.id, def->shape ? def->shape : KIND_NAMES[def->kind],
                             BELT_SUFFIXES[shape], def->color, .jointed = def->kind != KIND_BELT};
    return bake(assets, shapes, &desc, size, error);
}

void *placeholder_for_item(dio_assets *assets, dio_data shapes, const item_def *def, size_t *size,
                           dio_error *error) {
    placeholder_desc desc = {def->is.id, def->shape ? def->shape : "item", "", palette_readable(def->color),
                             .glowing = true};
    return bake(assets, shapes, &desc, size, error);
}

static void check_list(const dio_json *codex_root, const char *key, const dio_json *parts) {
    dio_json list = dio_json_array(codex_root, key);
    dio_json_each (def, &list) {
        const char *shape = dio_json_string(&def, "shape", NULL);
        if (shape && !dio_json_member(parts, shape).value) {
            dio_json_invalid(&def, "shape", SHAPES_FILE " has no part \"%.60s\"", shape);
        }
    }
}

bool placeholders_check(const dio_json *codex_root, const dio_json *shapes_root, dio_error *error) {
    dio_json parts = dio_json_object(shapes_root, "parts");
    if (!dio_report_passed(shapes_root->report, error)) {
        return false;
    }
    check_list(codex_root, "items", &parts);
    check_list(codex_root, "machines", &parts);
    return dio_report_passed(codex_root->report, error);
}
