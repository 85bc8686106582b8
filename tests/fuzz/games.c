/* The formats that need an app: scene3d levels, and replays. Opening one takes a GL context, so each target
 * keeps its own. */
#include "fuzz/target.h"

#include "support/hands.h"
#include "support/models.h"

#include <diorama/actions.h>
#include <diorama/animator.h>
#include <diorama/game.h>

static dio_app *app;

static void close_app(void) {
    dio_app_destroy(app);
}

/* ---- scene3d ---- */

static const char MANIFEST[] =
    "{'schemaVersion': 1, 'initialScene': 'main', 'scenes': [{'id': 'main', 'file': 'main.json'}],\n"
    " 'models': [{'id': 'rig', 'path': '" FUZZ_FOLDER "rig.glb?v=2', 'importScale': 0.5,\n"
    "   'animations': {'idle': 'stretch', 'walk': 'walk'}, 'gaits': {'walk': {'speed': 3, 'footfall': "
    "0.5}},\n"
    "   'sockets': {'hand': {'bone': 'tip', 'position': {'x': 1}, 'rotation': {'y': 1.5}}},\n"
    "   'character': {'jumpSpeed': 5}},\n"
    "  {'id': 'twin', 'path': '" FUZZ_FOLDER "rig.glb', 'clipsFrom': 'rig'}],\n"
    " 'audio': {'music': 'hum',\n"
    "  'clips': {'hum': {'path': '" FUZZ_FOLDER "hum.wav', 'volume': 0.5, 'throttle': 100}}}}\n";

static const char SCENE[] =
    "{'schemaVersion': 1, 'id': 'main', 'gravity': {'y': -9},\n"
    " 'environment': {'background': '#123456', 'fog': {'color': '#fff', 'near': 1, 'far': 90},\n"
    "  'sky': {'zenith': '#00f', 'clouds': 0.5, 'intensity': 1}, 'toneMapping': 'filmic', 'exposure': 1},\n"
    " 'lights': [{'id': 'sun', 'kind': 'directional', 'intensity': 2, 'position': {'y': 9}, 'castShadow': "
    "true},\n"
    "  {'id': 'lamp', 'kind': 'spot', 'angle': 1, 'penumbra': 0.5, 'distance': 9, 'target': {'x': 1}},\n"
    "  {'id': 'sky', 'kind': 'hemisphere', 'groundColor': '#321'}],\n"
    " 'camera': {'kind': 'follow', 'target': 'hero', 'offset': {'y': 3, 'z': 6}, 'fov': 50},\n"
    " 'entities': [\n"
    "  {'id': 'ground', 'primitive': {'kind': 'plane', 'size': {'x': 9, 'z': 9}},\n"
    "   'collider': {'body': 'fixed', 'shape': {'kind': 'trimesh'}, 'layers': 1, 'mask': 15}},\n"
    "  {'id': 'hero', 'name': 'caf\xC3\xA9', 'modelAssetId': 'rig', 'character': {'radius': 0.3, "
    "'halfHeight': 0.4,\n"
    "   'speed': 3, 'stepHeight': 0.3, 'maxSlope': 0.8, 'gravity': 20, 'turnRate': 9, 'strength': 50}},\n"
    "  {'id': 'hat', 'parent': 'hero', 'socket': 'hand', 'primitive': {'kind': 'cylinder', 'color': "
    "'#f00'}},\n"
    "  {'id': 'statue', 'modelAssetId': 'twin', 'animation': {'play': 'walk', 'loop': false}, 'visible': "
    "false},\n"
    "  {'id': 'crate', 'primitive': {'kind': 'box'}, 'data': {'worth': 1},\n"
    "   'transform': {'position': {'y': 0.5, 'z': -0.8}, 'rotation': [0, 0, 0, 1], 'scale': {'x': 2}},\n"
    "   'collider': {'body': 'dynamic', 'mass': 2, 'friction': 0.5, 'restitution': 0.5, 'linearDamping': "
    "0.1,\n"
    "    'offset': {'x': 0.1}, 'shape': {'kind': 'box', 'halfExtents': {'x': 0.5, 'y': 0.5, 'z': 0.5}}}},\n"
    "  {'id': 'lift', 'primitive': {'kind': 'capsule'}, 'transform': {'position': {'x': 0.8}},\n"
    "   'motion': {'by': {'y': 1}, 'seconds': 1, 'pause': 0.01, 'spin': {'y': 1}},\n"
    "   'collider': {'body': 'kinematic', 'shape': {'kind': 'convex'}}},\n"
    "  {'id': 'zone', 'primitive': {'kind': 'sphere'},\n"
    "   'collider': {'sensor': true, 'shape': {'kind': 'capsule', 'radius': 1, 'halfHeight': 1}}}]}\n";

static void note_scene(fuzz_trial *trial, dio_scene *scene) {
    uint64_t sum = 0; /* in any order, because the scene reuses its slots */
    for (dio_entity entity = {0}; !dio_is_null(entity = dio_scene_next(scene, entity));) {
        fuzz_trial one = {0};
        dio_dvec3 place = dio_entity_world_position(scene, entity);
        fuzz_note_value(&one, place);
        fuzz_note_text(&one, dio_entity_name(scene, entity));
        fuzz_note_text(&one, dio_entity_clip(scene, entity, NULL));
        sum += one.digest;
    }
    fuzz_note_value(trial, sum);
}

static bool load_level(fuzz_trial *trial) {
    dio_assets *assets = dio_app_assets(app);
    dio_level level = dio_level_open(assets, &(dio_level_desc){trial->path, .strict = !trial->play});
    dio_assets_wait(assets);
    dio_game *game = fuzz_is_ready(trial, assets, dio_level_state(assets, level))
                         ? dio_game_create(app, &(dio_game_desc){level, .silent = true}, &trial->error)
                         : NULL;
    dio_animator *animator =
        game && dio_game_player(game) ? dio_game_animator(game, dio_game_player(game)->entity) : NULL;
    if (animator) {
        dio_animator_update(animator, "idle", 0, 0); /* as a tick does, which mends a start that failed */
    }
    note_scene(trial, app->scene);
    for (int frame = 0; game && trial->play && frame < 3; frame++) {
        dio_actions_steer(dio_app_actions(app), (dio_vec2){0.5f, 1});
        dio_game_update(game, 1 / 30.0f);
        dio_scene_update(app->scene, 1 / 30.0f);
    }
    dio_game_destroy(game);
    dio_release(assets, level);
    dio_scene_update(app->scene, 0);
    assert_int_equal(dio_scene_count(app->scene), 0);
    assert_int_equal(dio_assets_get_stats(assets).models, 0);
    return game != NULL;
}

static void open_scene3d(void) {
    app = dio_app_create(&(dio_app_desc){.headless = true, .width = 8, .height = 8}, NULL);
    assert_non_null(app);
    test_save_rig(FUZZ_FOLDER "rig.glb");
    dio_buffer wav = fuzz_wav();
    test_write(FUZZ_FOLDER "hum.wav", wav.data, wav.size);
    dio_buffer_free(&wav);
    fuzz_add(
        (fuzz_sample){"scenes3d/manifest.json", load_level, FUZZ_DOCUMENT, .bytes = test_quoted(MANIFEST)});
    fuzz_add((fuzz_sample){"scenes3d/main.json", load_level, FUZZ_DOCUMENT, .bytes = test_quoted(SCENE)});
}

const fuzz_target FUZZ_SCENE3D = {"scene3d", open_scene3d, close_app, .keeps_an_app = true};

/* ---- Replays, of a program with widgets and actions. Its hash never changes, so every tick is played ----
 */

static dio_error first_error;

static void update(dio_app *same, float seconds) {
    static const char *const ITEMS[] = {"one", "two", "three"};
    static char text[16];
    static float share;
    static double number;
    static uint32_t chosen;
    dio_ui *ui = dio_app_ui(same);
    if (dio_ui_begin(ui, &(dio_panel){"Panel"})) {
        dio_ui_text_field(ui, "Name", text, sizeof text);
        dio_ui_slider(ui, "Share", &share, 0, 1, 0.1f);
        dio_ui_numbers(ui, "Number", &number, 1, 0.1);
        dio_ui_dropdown(ui, "Choice", &chosen, ITEMS, DIO_COUNT(ITEMS));
        dio_ui_end(ui);
    }
    dio_vec2 move = dio_actions_move(dio_app_actions(same));
    dio_vec2 look = dio_actions_look(dio_app_actions(same));
    assert_true(isfinite(move.x + move.y + look.x + look.y + seconds));
    dio_app_hash_state(same, "", 0);
}

static void keep_error(void *user, dio_severity severity, const char *message) {
    (void)user;
    if (severity == DIO_ERROR && first_error.status == DIO_OK) {
        dio_status status = strstr(message, "out of memory") ? DIO_ERROR_MEMORY
                            : strstr(message, ": cannot ")   ? DIO_ERROR_IO
                                                             : DIO_ERROR_INVALID;
        dio_fail(&first_error, status, "%s", message);
    }
}

static void end_replay(void) {
    dio_replay_close(app);
    dio_release(app->assets, app->replay.file);
    app->replay = (dio_replay){0};
    app->loaded = app->quit = false;
    app->status = 0;
}

static bool load_replay(fuzz_trial *trial) {
    first_error = (dio_error){0};
    dio_set_log(keep_error, NULL);
    dio_replay_open(app, trial->path, false);
    dio_app_load(app);
    fuzz_note_value(trial, app->replay.length);
    bool accepted = app->status == 0;
    while (trial->play && app->replay.tick.value && dio_app_step(app, 0)) {
    }
    trial->error = first_error;
    end_replay();
    return accepted;
}

static dio_buffer end_recording(void) {
    char *text = dio_replay_text(app);
    dio_buffer recording = test_quoted(text);
    dio_free(text);
    end_replay();
    return recording;
}

static void open_replay(void) {
    app = dio_app_create(&(dio_app_desc){.headless = true, .width = 400, .height = 300, .update = update},
                         NULL);
    assert_non_null(app);
    dio_replay_open(app, NULL, true);
    test_steps(app, 2);
    test_tap_key(app, DIO_KEY_W);
    fuzz_add((fuzz_sample){"short.json", load_replay, FUZZ_DOCUMENT, .bytes = end_recording()});

    dio_replay_open(app, NULL, true);
    test_steps(app, 1);
    test_click(app, test_widget(app, "Name", 0.9f), false);
    test_type(app, "\xC3\xA9");
    test_event(app, DIO_EVENT_KEY_REPEAT, DIO_KEY_BACKSPACE, (dio_vec2){0});
    test_drag(app, test_widget(app, "Number", 0.7f), test_widget(app, "Number", 0.9f), false);
    test_click(app, test_widget(app, "Choice", 0.9f), true);
    test_drag(app, (dio_vec2){30, 280}, (dio_vec2){60, 250}, true);
    const dio_event_type others[] = {DIO_EVENT_WHEEL, DIO_EVENT_STICK, DIO_EVENT_LOCK, DIO_EVENT_POINTER_BY,
                                     DIO_EVENT_FOCUS_LOST};
    for (size_t i = 0; i < DIO_COUNT(others); i++) {
        test_event(app, others[i], 1, (dio_vec2){0.5f, -1});
    }
    fuzz_add((fuzz_sample){"long.json", load_replay, FUZZ_DOCUMENT, .bytes = end_recording()});
}

const fuzz_target FUZZ_REPLAY = {"replay", open_replay, close_app, .keeps_an_app = true};
