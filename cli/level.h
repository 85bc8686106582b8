/* What the verbs share about scene3d files. */
#ifndef DIO_CLI_LEVEL_H
#define DIO_CLI_LEVEL_H

#include <diorama/level.h>

/* Whether it is a .json file that is not a recipe, a glTF or a map run's manifest. */
bool level_is(const char *path);

/* Loads a scene, or each of a manifest's, with every model, and calls `visit` with each once it has settled.
 * Returns false if memory ran out. */
bool level_visit_all(dio_level_desc desc, void (*visit)(void *user, dio_assets *assets, dio_level level));

#endif
