/* What the verbs share about scene3d files. */
#ifndef DIO_CLI_LEVEL_H
#define DIO_CLI_LEVEL_H

#include <diorama/level.h>

/* Whether it is a .json file that is not a recipe, a glTF or a map run's manifest. */
bool level_is(const char *path);

typedef void level_visit_fn(void *user, dio_assets *assets, dio_level level);

/* Loads a scene, or each that a manifest lists or has beside it, with every model, and calls `visit` with
 * each once it has settled. Returns false if memory ran out. */
bool level_visit_all(dio_level_desc desc, level_visit_fn *visit);

#endif
