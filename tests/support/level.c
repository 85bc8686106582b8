#include "support/level.h"

#include <diorama/figure.h>

const char *test_write_json(const char *name, const char *text) {
    char *copy = dio_copy_string(text);
    for (char *c = copy; (c = strchr(c, '\''));) {
        *c = '"';
    }
    const char *path = test_write_text(name, copy);
    dio_free(copy);
    return path;
}

const char *test_write_level(const char *scene, const char *models) {
    size_t size;
    void *glb = dio_figure_glb(NULL, &size, NULL);
    test_write("public/models/figure.glb", glb, size);
    dio_free(glb);
    dio_buffer text = {0};
    dio_buffer_format(&text, "{'schemaVersion': 1, 'id': 'main', %s}", scene);
    test_write_json("public/scenes3d/main.json", dio_buffer_text(&text));
    text.size = 0;
    dio_buffer_format(&text,
                      "{'schemaVersion': 1, 'initialScene': 'main', 'scenes': [{'id': 'main', 'file': "
                      "'main.json'}], 'models': ["
                      "{'id': 'figure', 'path': 'models/figure.glb?v=2', 'importScale': 1,"
                      " 'animations': {'walk': 'jog', 'run': 'sprint', 'strike': 'attack'},"
                      " 'gaits': {'walk': {'speed': 3.2}, 'run': {'speed': 5.12}},"
                      " 'sockets': {'hand': {'bone': 'grip_r', 'position': {'x': 0, 'y': 0.5, 'z': 0},"
                      " 'rotation': {'x': 1.5707963, 'y': 1.5707963, 'z': 0}}}}%s%s]}",
                      *models ? ", " : "", models);
    const char *path = test_write_json("public/scenes3d/manifest.json", dio_buffer_text(&text));
    dio_buffer_free(&text);
    return path;
}

dio_level test_open_level(dio_assets *assets, dio_level_desc desc) {
    dio_level level = dio_level_open(assets, &desc);
    dio_assets_wait(assets);
    return level;
}

static void update(dio_app *app, float seconds) {
    dio_game_update(((test_game *)dio_app_user(app))->game, seconds);
}

test_game *test_play(const char *path, dio_game_desc desc) {
    test_game *g = dio_new(test_game);
    assert_non_null(g);
    g->app = dio_app_create(
        &(dio_app_desc){.user = g, .update = update, .width = 400, .height = 300, .headless = true}, NULL);
    assert_non_null(g->app);
    g->scene = dio_app_scene(g->app);
    desc.level = test_open_level(dio_app_assets(g->app), (dio_level_desc){path});
    dio_error error = {0};
    g->game = dio_game_create(g->app, &desc, &error);
    assert_string_equal(error.message, "");
    g->player = dio_game_player(g->game);
    return g;
}

void test_stop(test_game *g) {
    dio_game_destroy(g->game);
    assert_int_equal(dio_scene_count(g->scene), 0);
    dio_app_destroy(g->app);
    dio_free(g);
}

dio_dvec3 test_place_of(test_game *g, const char *id) {
    assert_false(dio_is_null(dio_scene_find(g->scene, id)));
    return dio_entity_world_position(g->scene, dio_scene_find(g->scene, id));
}
