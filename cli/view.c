/* dio view: shows a model. */
#include "orrery.h"
#include "verbs.h"

#include <stdio.h>
#include <string.h>

#define CROSSFADE_SECONDS 0.25f
#define LONGEST_TIME_SECONDS 1e9

typedef struct view {
    const char *path, *scene, *clip, *time, *variant, *camera; /* as given */
    dio_viewer viewer;
    orrery orrery;
    dio_pack pack;
    dio_model model;
    dio_entity entity;
    uint32_t chosen[DIO_MODEL_LIST_COUNT]; /* the clip, variant and camera now; a list's count means none */
    float seconds;
    bool paused;
} view;

/* Names may repeat or be empty, so items are passed on by index. */
typedef struct index_text {
    char text[16];
} index_text;

static index_text text_of(uint32_t index) {
    index_text result;
    snprintf(result.text, sizeof result.text, "%u", index);
    return result;
}

static void open_recipe(dio_app *app, view *v) {
    size_t size;
    dio_error error;
    void *glb = dio_recipe_bake(&(dio_recipe_desc){v->path}, &size, &error);
    if (glb) {
        v->model = dio_model_open(dio_app_assets(app), &(dio_model_desc){v->path, glb, size});
    } else {
        dio_app_fail(app, 1, "%s", error.message);
    }
    dio_free(glb);
}

static void start(dio_app *app) {
    view *v = dio_app_user(app);
    dio_error error;
    double seconds = 0;
    if (v->time && !dio_flags_numbers("--time", v->time, 0, &seconds, 1, 0, LONGEST_TIME_SECONDS, &error)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
    } else if (!v->path && (v->clip || v->variant || v->camera)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "--clip, --variant and --camera need a FILE");
    } else if (v->scene && !(v->path && cli_is_pack(v->path))) {
        dio_app_fail(app, DIO_EXIT_USAGE, "--scene needs a .pack file");
    } else if (v->path && cli_is_pack(v->path)) {
        v->pack = dio_pack_open(dio_app_assets(app), v->path);
    } else if (!CLI_IN_A_PAGE && v->path && cli_is_recipe(v->path)) {
        open_recipe(app, v);
    } else if (v->path) {
        v->model = dio_model_load(app, v->path);
    }
    v->seconds = (float)seconds;
    v->paused = v->time != NULL;
}

static bool choose(dio_app *app, view *v, dio_model_list list, const char *name, uint32_t fallback) {
    dio_error error;
    v->chosen[list] = fallback;
    if (name && !dio_model_find(dio_app_assets(app), v->model, list, name, &v->chosen[list], &error)) {
        dio_log(DIO_ERROR, "%s", error.message);
        return false;
    }
    return true;
}

static const char *chosen_name(dio_app *app, const view *v, dio_model_list list) {
    return dio_model_name(dio_app_assets(app), v->model, list, v->chosen[list]);
}

static void show_variant(dio_app *app, view *v) {
    index_text variant = text_of(v->chosen[DIO_MODEL_VARIANTS]);
    dio_entity_set_variant(dio_app_scene(app), v->entity,
                           chosen_name(app, v, DIO_MODEL_VARIANTS) ? variant.text : NULL);
}

/* Returns false if the view is not through one of the file's cameras. */
static bool follow_camera(dio_app *app, view *v) {
    dio_scene *scene = dio_app_scene(app);
    const char *node = chosen_name(app, v, DIO_MODEL_CAMERAS);
    return node && dio_entity_camera(scene, dio_entity_find(scene, v->entity, node), dio_scene_camera(scene));
}

static bool show_model(dio_app *app, view *v) {
    dio_assets *assets = dio_app_assets(app);
    if (dio_model_state(assets, v->model) != DIO_LOAD_READY || !choose(app, v, DIO_MODEL_CLIPS, v->clip, 0) ||
        !choose(app, v, DIO_MODEL_VARIANTS, v->variant,
                dio_model_count(assets, v->model, DIO_MODEL_VARIANTS)) ||
        !choose(app, v, DIO_MODEL_CAMERAS, v->camera, dio_model_count(assets, v->model, DIO_MODEL_CAMERAS))) {
        return false;
    }
    v->entity = dio_spawn(dio_app_scene(app), &(dio_spawn_desc){.name = "model", .model = v->model});
    if (dio_is_null(v->entity)) {
        return false;
    }
    index_text clip = text_of(v->chosen[DIO_MODEL_CLIPS]);
    dio_play_desc play = {chosen_name(app, v, DIO_MODEL_CLIPS) ? clip.text : NULL, .time = v->seconds,
                          .paused = v->paused};
    dio_viewer_stage(&v->viewer, app, dio_viewer_play(app, v->entity, v->model, &play));
    if (dio_bounds_empty(v->viewer.bounds)) {
        dio_log(DIO_WARNING, "%s: its scene has no meshes to show", v->path);
    }
    show_variant(app, v);
    follow_camera(app, v);
    return true;
}

/* Starts to load the scene asked for, or the pack's first. */
static bool open_scene(dio_app *app, view *v) {
    dio_assets *assets = dio_app_assets(app);
    uint32_t count;
    const dio_pack_entry *entries = dio_pack_entries(assets, v->pack, &count);
    if (dio_pack_state(assets, v->pack) == DIO_LOAD_READY) {
        v->model = dio_pack_model(assets, v->pack, v->scene ? v->scene : count > 0 ? entries[0].id : "");
    }
    return !dio_is_null(v->model);
}

static void loaded(dio_app *app) {
    view *v = dio_app_user(app);
    if (!dio_is_null(v->pack) && dio_is_null(v->model)) {
        if (open_scene(app, v)) {
            dio_app_keep_loading(app);
        } else {
            dio_app_quit(app, 1);
        }
        return;
    }
    if (v->path ? !show_model(app, v) : !orrery_build(&v->orrery, app, &v->viewer)) {
        dio_app_quit(app, 1);
    } else if (!CLI_IN_A_PAGE && !dio_app_headless(app)) {
        dio_log(DIO_INFO, "Drag to orbit, right-drag to pan, scroll to zoom. --help lists the keys.");
    }
}

/* Moves to the next of `count` choices, and says which that is. */
static void choose_next(dio_app *app, view *v, dio_model_list list, uint32_t count, const char *noun) {
    v->chosen[list] = (v->chosen[list] + 1) % count;
    const char *name = chosen_name(app, v, list);
    dio_log(DIO_INFO, "%s: %s", noun, !name ? "default" : *name ? name : text_of(v->chosen[list]).text);
}

static void read_model_keys(dio_app *app, view *v) {
    dio_assets *assets = dio_app_assets(app);
    dio_scene *scene = dio_app_scene(app);
    uint32_t clips = dio_model_count(assets, v->model, DIO_MODEL_CLIPS);
    if (clips > 0 && dio_key_pressed(app, DIO_KEY_SPACE)) {
        index_text clip = text_of(v->chosen[DIO_MODEL_CLIPS]);
        dio_entity_clip(scene, v->entity, &v->seconds);
        dio_entity_play(scene, v->entity,
                        &(dio_play_desc){clip.text, .time = v->seconds, .paused = v->paused});
    }
    if (clips > 0 && dio_key_pressed(app, DIO_KEY_N)) {
        choose_next(app, v, DIO_MODEL_CLIPS, clips, "Clip");
        index_text clip = text_of(v->chosen[DIO_MODEL_CLIPS]);
        dio_entity_play(scene, v->entity,
                        &(dio_play_desc){clip.text, CROSSFADE_SECONDS, .paused = v->paused});
    }
    if (dio_key_pressed(app, DIO_KEY_V)) {
        choose_next(app, v, DIO_MODEL_VARIANTS, dio_model_count(assets, v->model, DIO_MODEL_VARIANTS) + 1,
                    "Variant");
        show_variant(app, v);
    }
    if (dio_key_pressed(app, DIO_KEY_C)) {
        choose_next(app, v, DIO_MODEL_CAMERAS, dio_model_count(assets, v->model, DIO_MODEL_CAMERAS) + 1,
                    "Camera");
        dio_scene_camera(scene)->lens = (dio_lens){0};
        dio_viewer_stage(&v->viewer, app, v->viewer.bounds);
    }
}

static void update(dio_app *app, float seconds) {
    view *v = dio_app_user(app);
    v->paused ^= dio_key_pressed(app, DIO_KEY_SPACE);
    if (!CLI_IN_A_PAGE && dio_key_pressed(app, DIO_KEY_ESCAPE)) {
        dio_app_quit(app, 0);
    }
    if (dio_key_pressed(app, DIO_KEY_F)) {
        dio_viewer_stage(&v->viewer, app, v->viewer.bounds);
    }
    if (v->path) {
        read_model_keys(app, v);
    } else {
        v->seconds += v->paused ? 0 : seconds;
        orrery_turn(&v->orrery, dio_app_scene(app), v->seconds);
    }
    if (!follow_camera(app, v)) {
        dio_viewer_update(&v->viewer, app, seconds);
    }
}

int verb_view(int argc, char **argv) {
    static view v; /* in a browser, the app outlives this call */
    return dio_run(&(dio_app_desc){
        .title = cli_title(argc, argv),
        .argc = argc,
        .argv = argv,
        .user = &v,
        .start = start,
        .loaded = loaded,
        .update = update,
        .usage = "dio view [FILE] [OPTIONS]",
        .about = "Shows a model in a window. With no display, it writes a PNG to the current folder.\n"
                 "Drag to orbit, right-drag to pan, scroll to zoom. Space pauses, F frames, Escape quits.\n"
                 "N, V and C go to the file's next clip, material variant and camera.",
        .flags =
            (const dio_flag[]){
                {NULL, "FILE",
                 "a .gltf, .glb, .model.json or .pack file, or a scene3d manifest or scene (which has a "
                 "--help of its own); without one, a built-in scene",
                 &v.path},
                {"--scene", "ID", "the scene of a pack (default: its first)", &v.scene},
                {"--clip", "NAME", "the clip to play, by name or index (default 0)", &v.clip},
                {"--time", "SECONDS", "hold the pose at this time in the clip", &v.time},
                {"--variant", "NAME", "a material variant, by name or index", &v.variant},
                {"--camera", "NAME", "look through one of the file's cameras, by node name or index",
                 &v.camera},
                {0},
            },
    });
}
