/* A model for everything in the codex: its GLB if there is one, and otherwise a placeholder. */
#ifndef FACTORY_MODELS_H
#define FACTORY_MODELS_H

#include "view/placeholders.h"

#include <diorama/app.h>
#include <diorama/registry.h>

typedef struct file_path {
    char text[4096];
} file_path;

file_path data_path(const char *folder, const char *name);

typedef struct model_slot {
    char key[CODEX_ID_BYTES + sizeof "items/"];
    dio_model model; /* the registry's: it follows the file */
    dio_model placeholder;
} model_slot;

/* All of it belongs to the app's store. */
typedef struct models {
    const codex *book;
    dio_assets *assets;
    dio_registry registry;
    dio_material belt_material;
    dio_texture warning;
    model_slot machines[CODEX_MOST][BELT_SHAPES]; /* only a belt has more than the first */
    model_slot items[CODEX_MOST];
} models;

/* Starts the loads, from the data folder. `set` must stay where it is for as long as the app. */
bool models_open(models *set, dio_assets *assets, const codex *book, dio_data shapes, const char *folder,
                 dio_error *error);

bool models_show_placeholder(const models *set, const model_slot *slot);

/* A belt whose shape has no file of its own takes the straight one's, if that has. */
const model_slot *models_belt(const models *set, uint8_t def, belt_shape shape);

/* Gives an entity the era's tint, and its model's material variant of the era's id if there is one. */
void models_wear_era(const models *set, dio_scene *scene, dio_entity entity, dio_model model,
                     const era_def *era);

#endif
