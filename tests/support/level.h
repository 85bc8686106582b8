/* Small scene3d games for tests. JSON is written with ' for ", so that it can be read here. */
#ifndef DIO_TESTS_LEVEL_H
#define DIO_TESTS_LEVEL_H

#include "support/stage.h"

#include <diorama/game.h>

/* Entities to put in a scene. */
#define TEST_GROUND                                                                                          \
    "{'id': 'ground', 'transform': {'rotation': [0, 0, 0, 1]}, 'primitive': {'kind': 'plane', 'size': "      \
    "{'x': 40, 'y': 0, 'z': 40}},"                                                                           \
    " 'collider': {'body': 'fixed', 'shape': {'kind': 'box', 'halfExtents': {'x': 20, 'y': 0.5, 'z': 20}}, " \
    "'offset': {'x': 0, 'y': -0.5, 'z': 0}}}"
#define TEST_HERO "{'id': 'hero', 'modelAssetId': 'figure'}"
#define TEST_FOLLOW                                                                                          \
    "'camera': {'kind': 'follow', 'target': 'hero', 'offset': {'x': 0, 'y': 3, 'z': 6}, 'fov': 50}"

const char *test_write_json(const char *name, const char *text);

/* Writes public/scenes3d/main.json from a scene's members, with a manifest whose model "figure" has the usual
 * gaits, "attack" and the socket "hand". `models` is further members of its list, or "". Returns the
 * manifest's path. */
const char *test_write_level(const char *scene, const char *models);
dio_level test_open_level(dio_assets *assets, dio_level_desc desc);

typedef struct test_game {
    dio_app *app;
    dio_scene *scene;
    dio_game *game;
    dio_actor *player;
} test_game;

/* A headless app of 400 x 300 that plays a manifest. The desc's level is filled in. */
test_game *test_play(const char *path, dio_game_desc desc);
void test_stop(test_game *g);
dio_dvec3 test_place_of(test_game *g, const char *id);

#endif
