#include "view/models.h"

#include <stdio.h>
#include <string.h>

#define MARGIN_METRES 0.08f /* by which a machine is narrower than its footprint */
#define ITEM_METRES 0.32f

enum {
    WARNING_PIXELS = 64
};

file_path data_path(const char *folder, const char *name) {
    file_path path;
    bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, needs_slash ? "/" : "", name);
    return path;
}

/* Takes the GLB. */
static void open_slot(models *set, model_slot *slot, void *glb, size_t size, dio_fit fit,
                      bool fit_placeholder) {
    dio_model_desc desc = {slot->key, glb, size, .fit.size = fit_placeholder ? fit.size : (dio_vec3){0}};
    slot->placeholder = dio_model_open(set->assets, &desc);
    slot->model = dio_registry_model(set->assets, set->registry, slot->key, &fit);
    dio_free(glb);
}

static bool open_machine(models *set, uint32_t index, dio_data shapes, dio_error *error) {
    const machine_def *def = &set->book->machines[index];
    bool is_belt = def->kind == KIND_BELT;
    float margin = is_belt ? 0 : MARGIN_METRES;
    dio_fit fit = {{(float)def->width - margin, 0, (float)def->depth - margin}, .grounded = true};
    for (belt_shape shape = BELT_STRAIGHT; shape < (is_belt ? BELT_SHAPES : 1); shape++) {
        size_t size;
        void *glb = placeholder_for_machine(set->assets, shapes, def, shape, &size, error);
        if (!glb) {
            return false;
        }
        model_slot *slot = &set->machines[index][shape];
        snprintf(slot->key, sizeof slot->key, "%s%s", def->asset, BELT_SUFFIXES[shape]);
        open_slot(set, slot, glb, size, fit, !is_belt);
    }
    return true;
}

static bool open_item(models *set, uint32_t index, dio_data shapes, dio_error *error) {
    size_t size;
    void *glb = placeholder_for_item(set->assets, shapes, &set->book->items[index], &size, error);
    if (glb) {
        model_slot *slot = &set->items[index];
        snprintf(slot->key, sizeof slot->key, "items/%s", set->book->items[index].is.id);
        open_slot(set, slot, glb, size, (dio_fit){{ITEM_METRES, ITEM_METRES, ITEM_METRES}, .grounded = true},
                  false);
    }
    return glb != NULL;
}

static dio_model find_placeholder(void *user, dio_assets *assets, const char *key) {
    const models *set = user;
    dio_model found = {0};
    for (uint32_t i = 0; i < CODEX_MOST; i++) {
        found = strcmp(set->items[i].key, key) == 0 ? set->items[i].placeholder : found;
        for (const model_slot *slot = set->machines[i]; slot < set->machines[i] + BELT_SHAPES; slot++) {
            found = strcmp(slot->key, key) == 0 ? slot->placeholder : found;
        }
    }
    dio_retain(assets, found);
    return found;
}

bool models_open(models *set, dio_assets *assets, const codex *book, dio_data shapes, const char *folder,
                 dio_error *error) {
    memset(set, 0, sizeof *set);
    set->book = book;
    set->assets = assets;
    set->registry = dio_registry_create(
        assets, &(dio_registry_desc){data_path(folder, "models").text, find_placeholder, set});
    set->warning = dio_texture_compose(
        assets, &(dio_compose_desc){WARNING_PIXELS, WARNING_PIXELS, {data_path(folder, "warning.svg").text}});
    dio_material_desc belt = dio_material_defaults();
    dio_registry own_files = dio_registry_create(assets, &(dio_registry_desc){folder});
    belt.hooks[0] = dio_registry_hook(assets, own_files, "belt");
    set->belt_material = dio_material_create(assets, &belt);
    bool ok = true;
    for (uint32_t i = 0; ok && i < book->machine_count; i++) {
        ok = open_machine(set, i, shapes, error);
    }
    for (uint32_t i = 0; ok && i < book->item_count; i++) {
        ok = open_item(set, i, shapes, error);
    }
    return ok;
}

bool models_show_placeholder(const models *set, const model_slot *slot) {
    return dio_same(dio_model_mesh(set->assets, slot->model, 0),
                    dio_model_mesh(set->assets, slot->placeholder, 0));
}

const model_slot *models_belt(const models *set, uint8_t def, belt_shape shape) {
    const model_slot *slots = set->machines[def];
    bool borrows = models_show_placeholder(set, &slots[shape]) && !models_show_placeholder(set, slots);
    return borrows ? slots : &slots[shape];
}

void models_wear_era(const models *set, dio_scene *scene, dio_entity entity, dio_model model,
                     const era_def *era) {
    uint32_t index;
    dio_entity_set_tint(scene, entity, era->tint);
    if (dio_model_count(set->assets, model, DIO_MODEL_VARIANTS) > 0) {
        bool has_skin = dio_model_find(set->assets, model, DIO_MODEL_VARIANTS, era->is.id, &index, NULL);
        dio_entity_set_variant(scene, entity, has_skin ? era->is.id : NULL);
    }
}
