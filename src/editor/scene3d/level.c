/* The lists and the palette of a scene3d scene, and showing and playing its text. */
#include "editor/scene3d/scene3d.h"

#define PRIMITIVE_COLOR "#b9bec9"
#define WORK_LIGHT_LUX 2.0f
#define AT_ORIGIN "{\"x\": 0, \"y\": 0, \"z\": 0}"
#define ENTITY_START "{\"id\": \"\", \"transform\": {\"position\": " AT_ORIGIN "}, "

static const dio_item_list LISTS[] = {
    [DIO_LIST_LIGHTS] = {"lights", "Lights", "id", "kind",
                         .position = {"position.x", "position.y", "position.z"}, .glow = "color"},
    [DIO_LIST_ENTITIES] = {"entities", "Entities", "id", "modelAssetId", "parent",
                           .position = {"transform.position.x", "transform.position.y",
                                        "transform.position.z"},
                           .rotation = "transform.rotation", .scale = "transform.scale"},
};

const char *const DIO_PRIMITIVE_NAMES[] = {"box", "plane", "cylinder", "sphere", "capsule", NULL};

static const struct {
    const char *size, *collider;
    float lift;
} PRIMITIVES[DIO_PRIMITIVE_KINDS] = {
    {"\"x\": 1, \"y\": 1, \"z\": 1", "\"box\", \"halfExtents\": {\"x\": 0.5, \"y\": 0.5, \"z\": 0.5}", 0.5f},
    {"\"x\": 4, \"y\": 0, \"z\": 4", "\"box\", \"halfExtents\": {\"x\": 2, \"y\": 0.005, \"z\": 2}", 0.01f},
    {"\"x\": 1, \"y\": 1, \"z\": 1", "\"cylinder\", \"radius\": 0.5, \"halfHeight\": 0.5", 0.5f},
    {"\"x\": 1, \"y\": 1, \"z\": 1", "\"sphere\", \"radius\": 0.5", 0.5f},
    {"\"x\": 1, \"y\": 2, \"z\": 1", "\"capsule\", \"radius\": 0.5, \"halfHeight\": 0.5", 1},
};

static const dio_item_kind LIGHTS[] = {
    {"lamp", .list = DIO_LIST_LIGHTS, .lift = 1.5f,
     .json = "{\"id\": \"\", \"kind\": \"point\", \"color\": \"#ffd9a0\", \"intensity\": 18, "
             "\"position\": " AT_ORIGIN "}"},
    {"spotlight", .list = DIO_LIST_LIGHTS, .lift = 3,
     .json = "{\"id\": \"\", \"kind\": \"spot\", \"color\": \"#ffffff\", \"intensity\": 40, "
             "\"position\": " AT_ORIGIN
             ", \"target\": {\"x\": 0, \"y\": -3, \"z\": 0}, \"angle\": 0.5, \"penumbra\": 0.3}"},
    {"sun", .list = DIO_LIST_LIGHTS, .lift = 6,
     .json =
         "{\"id\": \"\", \"kind\": \"directional\", \"color\": \"#fff4e0\", \"intensity\": 2, "
         "\"position\": " AT_ORIGIN ", \"target\": {\"x\": -3, \"y\": -6, \"z\": -2}, \"castShadow\": true}"},
};

static void add_model(dio_level_editing *editing, const dio_level_asset *model) {
    dio_json_writer id = {0};
    dio_json_write_string(&id, NULL, model->id);
    editing->arena.failed |= id.out.failed;
    editing->model_ids[editing->kind_count] = model->id;
    editing->kinds[editing->kind_count++] =
        (dio_item_kind){model->id, model->model, .list = DIO_LIST_ENTITIES,
                        .json = dio_arena_format(&editing->arena, ENTITY_START "\"modelAssetId\": %s}",
                                                 dio_buffer_text(&id.out))};
    dio_buffer_free(&id.out);
}

static void add_primitive(dio_level_editing *editing, dio_primitive_kind kind, dio_material material) {
    dio_assets *assets = dio_app_assets(editing->app);
    const char *json = dio_arena_format(
        &editing->arena,
        ENTITY_START "\"primitive\": {\"kind\": \"%s\", \"size\": {%s}, \"color\": \"" PRIMITIVE_COLOR "\"}, "
                     "\"collider\": {\"body\": \"fixed\", \"shape\": {\"kind\": %s}}}",
        DIO_PRIMITIVE_NAMES[kind], PRIMITIVES[kind].size, PRIMITIVES[kind].collider);
    dio_mesh mesh = kind == DIO_PRIMITIVE_PLANE ? dio_mesh_plane(assets, 4, 4, material)
                                                : dio_primitive_mesh(assets, kind, 2, material);
    editing->kinds[editing->kind_count++] =
        (dio_item_kind){DIO_PRIMITIVE_NAMES[kind], .mesh = mesh, .list = DIO_LIST_ENTITIES, .json = json,
                        .lift = PRIMITIVES[kind].lift};
}

/* The strings and models are the first level's, which every revision keeps alive. */
static bool stock_palette(dio_level_editing *editing, const dio_level_data *level) {
    dio_assets *assets = dio_app_assets(editing->app);
    editing->kinds = dio_arena_new(&editing->arena, dio_item_kind,
                                   level->model_count + DIO_PRIMITIVE_KINDS + DIO_COUNT(LIGHTS));
    editing->model_ids = dio_arena_new(&editing->arena, const char *, level->model_count + 1);
    if (!editing->kinds || !editing->model_ids) {
        return false;
    }
    for (uint32_t i = 0; i < level->model_count; i++) {
        if (level->models[i].id && !dio_is_null(level->models[i].model)) {
            add_model(editing, &level->models[i]);
        }
    }
    dio_material_desc paint = dio_material_defaults();
    uint32_t color = 0;
    dio_color_parse(PRIMITIVE_COLOR, &color);
    paint.base_color = dio_srgb(color);
    dio_material material = dio_material_create(assets, &paint);
    for (dio_primitive_kind kind = 0; kind < DIO_PRIMITIVE_KINDS; kind++) {
        add_primitive(editing, kind, material);
    }
    dio_release(assets, material);
    memcpy(editing->kinds + editing->kind_count, LIGHTS, sizeof LIGHTS);
    editing->kind_count += DIO_COUNT(LIGHTS);
    return !editing->arena.failed;
}

static bool restart(dio_level_editing *editing, dio_level level, bool design, dio_error *error) {
    dio_game_destroy(editing->game);
    editing->game = dio_game_create(editing->app, &(dio_game_desc){level, design}, error);
    dio_actions *actions = dio_app_actions(editing->app);
    if (actions) {
        dio_actions_set_enabled(actions, !design);
    }
    dio_environment *environment = dio_scene_environment(dio_app_scene(editing->app));
    if (design && editing->game) {
        environment->fog_end = 0; /* which is tuned for the player's distance, and not an author's */
        dio_json lights = dio_json_member(&editing->game->level->scene.root, "lights");
        if (dio_json_length(&lights) == 0 && environment->sky_intensity == 0) {
            environment->hemisphere_sky = (dio_color){WORK_LIGHT_LUX, WORK_LIGHT_LUX, WORK_LIGHT_LUX};
        }
    }
    return editing->game != NULL;
}

/* Once the scene is on screen, the file's name and a JSON pointer only bury the cause. */
static bool refuse(const dio_level_editing *editing, const dio_report *report, dio_error *error) {
    size_t count = 0;
    const dio_problem *problems = dio_report_problems(report, &count);
    for (size_t i = 0; editing->game && i < count; i++) {
        if (problems[i].severity == DIO_ERROR) {
            return dio_fail(error, problems[i].status, "That would break the scene: %s", problems[i].cause);
        }
    }
    return dio_report_passed(report, error);
}

static bool accept(void *user, dio_bytes text, dio_error *error) {
    dio_level_editing *editing = user;
    dio_assets *assets = dio_app_assets(editing->app);
    dio_level revision = dio_level_revise(assets, editing->level, text);
    if (dio_is_null(revision)) {
        return dio_fail_memory(error);
    }
    bool accepted = dio_level_state(assets, revision) == DIO_LOAD_READY
                        ? restart(editing, revision, true, error)
                        : refuse(editing, dio_level_report(assets, revision), error);
    dio_level dropped = accepted ? editing->level : revision;
    editing->level = accepted ? revision : editing->level;
    dio_release(assets, dropped);
    if (!editing->game && dio_level_state(assets, editing->level) == DIO_LOAD_READY) {
        restart(editing, editing->level, true, NULL);
    }
    return accepted;
}

const dio_thing *dio_level_editing_thing(const dio_level_editing *editing, const dio_item *item) {
    const dio_game *game = editing->game;
    return game && item->list != DIO_LIST_LIGHTS && item->index < game->things.count
               ? game->things.items[item->index]
               : NULL;
}

static dio_entity entity_of(void *user, const dio_item *item) {
    const dio_thing *thing = dio_level_editing_thing(user, item);
    return thing ? thing->entity : (dio_entity){0};
}

static bool play(void *user, dio_error *error) {
    dio_level_editing *editing = user;
    return restart(editing, editing->level, false, error);
}

static void update(void *user, float seconds) {
    dio_game_update(((dio_level_editing *)user)->game, seconds);
}

static void close_editing(void *user) {
    dio_level_editing *editing = user;
    dio_assets *assets = dio_app_assets(editing->app);
    dio_actions *actions = editing->game ? dio_app_actions(editing->app) : NULL;
    if (actions) {
        dio_actions_set_enabled(actions, true);
    }
    dio_game_destroy(editing->game);
    for (uint32_t i = 0; i < editing->kind_count; i++) {
        dio_release(assets, editing->kinds[i].mesh);
    }
    dio_release(assets, editing->level);
    dio_arena_free(&editing->arena);
    dio_free(editing);
}

dio_editor *dio_editor_open_level(dio_app *app, dio_level level, dio_error *error) {
    dio_assets *assets = dio_app_assets(app);
    const dio_level_data *data = dio_level_data_of(assets, level);
    if (!data || data->state == DIO_LOAD_PENDING || !data->scene.path) {
        dio_fail(error, DIO_ERROR_ARGUMENT, "the editor needs a settled level that has a scene");
        return NULL;
    }
    dio_level_editing *editing = dio_copy(&(dio_level_editing){app, level}, sizeof *editing);
    if (!editing) {
        dio_fail_memory(error);
        return NULL;
    }
    dio_retain(assets, level);
    bool stocked = stock_palette(editing, data) || dio_fail_memory(error);
    dio_editor_desc desc = {
        data->scene.path, LISTS,        DIO_COUNT(LISTS),  editing->kinds,  editing->kind_count, editing,
        .accept = accept, entity_of,    dio_level_inspect, dio_level_amend, dio_level_outline,   play,
        update,           close_editing};
    dio_editor *editor = stocked ? dio_editor_open(app, &desc, error) : NULL;
    if (!editor) {
        close_editing(editing);
    }
    return editor;
}
