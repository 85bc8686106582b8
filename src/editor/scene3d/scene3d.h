/* The editor on a scene3d scene. Each text is read as a revision of the level, and shown by a game in design
 * mode, so the editor accepts and draws just what the player does. */
#ifndef DIO_EDITOR_SCENE3D_H
#define DIO_EDITOR_SCENE3D_H

#include "editor/editor.h"
#include "play/game/game.h"

enum {
    DIO_LIST_LIGHTS, /* first, or they would be lost below hundreds of entities */
    DIO_LIST_ENTITIES
};

typedef struct dio_level_editing {
    dio_app *app;
    dio_level level; /* the latest revision, with a reference */
    dio_game *game;
    dio_arena arena;
    dio_item_kind *kinds;
    uint32_t kind_count;
    const char **model_ids; /* of those that are loaded, up to a NULL */
} dio_level_editing;

extern const char *const DIO_PRIMITIVE_NAMES[];

/* NULL for a light. */
const dio_thing *dio_level_editing_thing(const dio_level_editing *editing, const dio_item *item);

/* The callbacks of the same names. */
void dio_level_inspect(void *user, dio_editor *editor, const dio_item *item);
void dio_level_amend(void *user, dio_editor *editor, const dio_item *item, const dio_item *after);
void dio_level_outline(void *user, const dio_item *item);

#endif
