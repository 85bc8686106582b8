/* Stand-in models, baked from the parts in shapes.parts.json in the codex's colours. */
#ifndef FACTORY_PLACEHOLDERS_H
#define FACTORY_PLACEHOLDERS_H

#include "codex.h"

#include <diorama/asset.h>

#define SHAPES_FILE "shapes.parts.json"

typedef enum belt_shape {
    BELT_STRAIGHT,
    BELT_RIGHT,
    BELT_LEFT,
    BELT_MERGE,
    BELT_SHAPES
} belt_shape;

/* What each adds to a belt's shape, and to its asset key. */
extern const char *const BELT_SUFFIXES[BELT_SHAPES];

/* Whether every shape that the codex names is there. */
bool placeholders_check(const dio_json *codex_root, const dio_json *shapes_root, dio_error *error);

/* A placeholder as a GLB, for dio_free. NULL on failure. */
void *placeholder_for_machine(dio_assets *assets, dio_data shapes, const machine_def *def, belt_shape shape,
                              size_t *size, dio_error *error);
void *placeholder_for_item(dio_assets *assets, dio_data shapes, const item_def *def, size_t *size,
                           dio_error *error);

#endif
