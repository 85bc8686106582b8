#include "app/app.h"

#include "base/hash.h"
#include "base/log.h"
#include "base/memory.h"
#include "platform/fetch.h"
#include "render/renderer.h"
#include "scene/scene.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720
};

static void make_current(void *window) {
    dio_window_make_current(window);
}

static bool open_parts(dio_app *app, dio_error *error) {
    const dio_app_desc *desc = &app->desc;
    app->window = dio_window_open(
        &(dio_window_desc){desc->title, desc->width, desc->height, desc->headless, app->override.has_size},
        error);
    if (!app->window) {
        return false;
    }
    app->assets = dio_assets_create();
    app->scene = app->assets ? dio_scene_create(app->assets) : NULL;
    if (app->scene) {
        app->renderer = dio_renderer_create(&(dio_renderer_desc){
            .assets = app->assets,
            .make_current = make_current,
            .context = app->window,
            .offscreen = desc->headless,
            .channel = desc->channel,
            .settings = dio_render_defaults(desc->quality),
        });
    }
    return app->renderer || dio_fail_memory(error);
}

dio_app *dio_app_open(const dio_app_desc *desc, const dio_app_overrides *override, dio_error *error) {
    dio_app *app = dio_new(dio_app);
    if (!app) {
        dio_fail_memory(error);
        return NULL;
    }
    app->desc = *desc;
    app->desc.title = desc->title ? desc->title : "Diorama";
    app->desc.width = desc->width ? desc->width : DEFAULT_WIDTH;
    app->desc.height = desc->height ? desc->height : DEFAULT_HEIGHT;
    app->override = *override;
    if (!open_parts(app, error)) {
        dio_app_destroy(app);
        return NULL;
    }
    dio_window_size(app->window, &app->desc.width, &app->desc.height);
    app->touched = dio_window_prefers_touch(app->window);
    dio_replay_open(app, override->replay, override->record != NULL);
    app->started = true;
    app->started_at = dio_clock();
#ifdef DIO_DEVELOPMENT
    if (override->shaders) {
        dio_app_reload_shaders(app, override->shaders);
    }
#endif
    if (desc->start) {
        desc->start(app);
    }
    return app;
}

dio_app *dio_app_create(const dio_app_desc *desc, dio_error *error) {
    return dio_app_open(desc, &(dio_app_overrides){0}, error);
}

void dio_app_destroy(dio_app *app) {
    if (!app) {
        return;
    }
    if (app->started && app->desc.stop) {
        app->desc.stop(app);
    }
    for (int i = DIO_PARTS; i-- > 0;) {
        dio_app_member member = app->members[i];
        if (member.part.close) {
            member.part.close(app, member.user);
        }
    }
    dio_statistics_close(app);
    dio_replay_close(app);
    dio_array_free(&app->fed);
    dio_scene_destroy(app->scene);
    dio_renderer_destroy(app->renderer);
    dio_assets_destroy(app->assets);
    dio_window_close(app->window);
    dio_arena_free(&app->paths);
    dio_free(app);
}

static void override_camera(dio_app *app) {
    const dio_app_overrides *override = &app->override;
    dio_camera *camera = dio_scene_camera(app->scene);
    camera->eye = override->has_eye ? override->eye : camera->eye;
    camera->target = override->has_target ? override->target : camera->target;
    if (override->fov > 0) {
        camera->lens = (dio_lens){.fov = override->fov};
    }
    if (override->has_eye || override->has_target) {
        camera->up = (dio_vec3){0};
        camera->lens.near_plane = camera->lens.far_plane = 0;
    }
}

/* So that a model shows, whatever its size, in a program that has not thought about its camera. */
static void frame_if_unaimed(dio_app *app) {
    dio_camera *camera = dio_scene_camera(app->scene);
    if (dio_vec3_length(dio_dvec3_delta(camera->eye, DIO_FIRST_EYE)) == 0 &&
        dio_vec3_length(dio_dvec3_delta(camera->target, (dio_dvec3){0})) == 0) {
        dio_camera_frame(camera, dio_app_aspect(app), dio_entity_bounds(app->scene, (dio_entity){0}));
    }
}

static bool advance_loads(dio_app *app) {
    if (app->desc.headless) {
        dio_assets_wait(app->assets);
    } else {
        dio_assets_update(app->assets);
    }
    dio_assets_stats stats = dio_assets_get_stats(app->assets);
    bool settled = stats.settled == stats.requested;
    for (const dio_app_member *member = app->members; member < app->members + DIO_PARTS; member++) {
        settled &= !member->part.load || member->part.load(app, member->user);
    }
    return settled;
}

bool dio_app_load(dio_app *app) {
    if (!advance_loads(app) || app->loaded || app->quit) {
        return app->loaded;
    }
    dio_replay_prepare(app);
    if (app->quit) {
        return false;
    }
    app->loaded = true;
    app->waiting = false;
    dio_scene_update(app->scene, 0);
    override_camera(app); /* before, so that framing knows the field of view */
    if (app->desc.loaded) {
        app->desc.loaded(app);
    }
    if (!app->loaded) {
        return !app->waiting && dio_app_load(app);
    }
    override_camera(app);
    advance_loads(app);
    dio_scene_update(app->scene, 0);
    frame_if_unaimed(app);
    dio_renderer_preload(app->renderer, app->scene);
    app->load_seconds = dio_clock() - app->started_at;
    app->compiles_at_load = dio_renderer_get_stats(app->renderer).shader_compiles;
    return true;
}

void dio_app_join(dio_app *app, dio_app_slot slot, const dio_app_part *part, void *user) {
    app->members[slot] = (dio_app_member){*part, user};
}

float dio_app_pixel_ratio(const dio_app *app) {
    return app->override.pixel_ratio > 0 ? app->override.pixel_ratio : dio_window_pixel_ratio(app->window);
}

bool dio_app_feed(dio_app *app, dio_event event) {
    return dio_array_push(&app->fed, event);
}

void dio_app_route(dio_app *app, const dio_event *event) {
    if (event->type == DIO_EVENT_QUIT && app->quit_held) {
        app->quit_asked = true;
    } else if (event->type == DIO_EVENT_QUIT) {
        dio_app_quit(app, 0);
    } else if (event->type == DIO_EVENT_CONTEXT_LOST) {
        dio_renderer_suspend(app->renderer);
    } else if (event->type == DIO_EVENT_CONTEXT_RESTORED) {
        dio_renderer_resume(app->renderer);
    }
    for (const dio_app_member *member = app->members; member < app->members + DIO_PARTS; member++) {
        if (member->part.take_event && member->part.take_event(app, member->user, event)) {
            return;
        }
    }
    dio_input_apply(&app->input, event);
}

static void take_event(dio_app *app, const dio_event *event) {
    if (!dio_replay_take(app, event)) {
        dio_app_route(app, event);
    }
}

static void read_input(dio_app *app) {
    dio_window_size(app->window, &app->desc.width, &app->desc.height);
    app->quit_asked = false;
    dio_input_begin(&app->input, app->desc.width, app->desc.height);
    for (dio_event event; dio_window_poll(app->window, &event);) {
        take_event(app, &event);
    }
    dio_array_each (event, &app->fed) {
        take_event(app, event);
    }
    app->fed.count = 0;
}

static void update(dio_app *app, float seconds) {
    for (uint32_t i = 0; i < DIO_PARTS; i++) {
        if (app->members[i].part.before_update) {
            app->members[i].part.before_update(app, app->members[i].user, seconds);
        }
    }
    if (app->desc.update) {
        app->desc.update(app, seconds);
    }
    app->frame++;
    dio_statistics_update(app);
    for (uint32_t i = DIO_PARTS; i-- > 0;) {
        if (app->members[i].part.after_update) {
            app->members[i].part.after_update(app, app->members[i].user, seconds);
        }
    }
}

bool dio_app_step(dio_app *app, float seconds) {
    dio_statistics_begin_frame(&app->statistics);
    read_input(app);
    dio_scene_clear_drawings(app->scene);
    bool loaded = dio_app_load(app);
    seconds = loaded && !app->quit ? dio_replay_begin_tick(app, seconds) : 0;
    dio_scene_update(app->scene, seconds);
    if (loaded && !app->quit) {
        update(app, seconds);
        dio_replay_end_tick(app, seconds);
    }
    if (app->desc.headless) {
        advance_loads(app);
        dio_scene_update(app->scene, 0);
        override_camera(app); /* in a window, it is only where the camera starts */
    }
    return !app->quit;
}

static dio_view begin_drawing(dio_app *app, dio_channel channel) {
    dio_renderer_begin_frame(app->renderer);
    if (app->loaded && app->desc.draw) {
        app->desc.draw(app);
    }
    return (dio_view){.width = app->desc.width, .height = app->desc.height, .channel = channel};
}

bool dio_app_render(dio_app *app, dio_error *error) {
    dio_view view = begin_drawing(app, app->desc.channel);
    return dio_renderer_draw(app->renderer, app->scene, &view, error);
}

bool dio_app_draw(dio_app *app, dio_error *error) {
    bool ok = dio_app_render(app, error);
    dio_statistics_end_frame(&app->statistics);
    if (!app->desc.headless) {
        dio_window_present(app->window);
    }
    return ok;
}

void dio_app_show(dio_app *app) {
    dio_error error;
    if (!dio_app_draw(app, &error) && dio_hash_string(error.message) != app->logged_failure) {
        app->logged_failure = dio_hash_string(error.message);
        dio_log(DIO_ERROR, "%s", error.message);
    }
}

bool dio_app_capture(dio_app *app, dio_channel channel, dio_pixels *pixels, dio_error *error) {
    dio_view view = begin_drawing(app, channel);
    *pixels = (dio_pixels){view.width, view.height, dio_alloc_raw((size_t)view.width * view.height, 4)};
    if (pixels->rgba ? dio_renderer_capture(app->renderer, app->scene, &view, pixels->rgba, error)
                     : dio_fail_memory(error)) {
        return true;
    }
    dio_free(pixels->rgba);
    *pixels = (dio_pixels){0};
    return false;
}

dio_assets *dio_app_assets(dio_app *app) {
    return app->assets;
}

dio_scene *dio_app_scene(dio_app *app) {
    return app->scene;
}

dio_renderer *dio_app_renderer(dio_app *app) {
    return app->renderer;
}

void *dio_app_user(const dio_app *app) {
    return app->desc.user;
}

bool dio_app_apply_camera_flags(dio_app *app) {
    if (app->desc.headless) {
        override_camera(app);
    }
    return app->desc.headless && app->override.has_eye;
}

dio_quality dio_app_quality(const dio_app *app, bool *given) {
    if (given) {
        *given = app->override.has_quality;
    }
    return app->desc.quality;
}

bool dio_app_headless(const dio_app *app) {
    return app->desc.headless;
}

float dio_app_aspect(const dio_app *app) {
    return (float)app->desc.width / (float)app->desc.height;
}

void dio_app_quit(dio_app *app, int status) {
    app->status = app->status ? app->status : status;
    app->quit = true;
}

void dio_app_fail(dio_app *app, int status, const char *format, ...) {
    dio_error error;
    va_list arguments;
    va_start(arguments, format);
    dio_log_failure(&error, DIO_ERROR_INVALID, format, arguments);
    va_end(arguments);
    dio_app_quit(app, status);
}

const char *dio_app_dropped_file(dio_app *app) {
    return dio_app_must_repeat(app) ? NULL : dio_window_dropped_file(app->window);
}

void dio_app_hold_quit(dio_app *app, bool held) {
    if (held != app->quit_held) {
        app->quit_held = held;
        dio_window_hold_close(app->window, held);
    }
}

bool dio_app_quit_asked(const dio_app *app) {
    return app->quit_asked;
}

void dio_app_keep_loading(dio_app *app) {
    app->loaded = false;
}

void dio_app_keep_waiting(dio_app *app) {
    app->loaded = false;
    app->waiting = true;
}

const char *dio_app_path(dio_app *app, const char *name) {
    dio_buffer folder = {0};
    dio_program_folder(&folder);
    const char *path = dio_arena_format(&app->paths, "%s%s", dio_buffer_text(&folder), name);
    dio_buffer_free(&folder);
    return path ? path : name;
}

dio_model dio_model_load(dio_app *app, const char *path) {
    return dio_model_open(app->assets, &(dio_model_desc){.path = path});
}

dio_ray dio_app_pointer_ray(dio_app *app) {
    return dio_camera_ray(dio_scene_camera(app->scene), dio_app_aspect(app), app->input.input.pointer);
}

const dio_input *dio_app_input(const dio_app *app) {
    return &app->input.input;
}

static bool key_has(const dio_app *app, dio_key key, uint8_t bit) {
    return (unsigned)key < DIO_KEY_LIMIT && (app->input.keys[key] & bit);
}

bool dio_key_down(const dio_app *app, dio_key key) {
    return key_has(app, key, DIO_KEY_IS_DOWN);
}

bool dio_key_pressed(const dio_app *app, dio_key key) {
    return key_has(app, key, DIO_KEY_WAS_PRESSED);
}

bool dio_key_released(const dio_app *app, dio_key key) {
    return key_has(app, key, DIO_KEY_WAS_RELEASED);
}

void dio_app_want_mouse_look(dio_app *app, bool wanted) {
    dio_window_want_lock(app->window, wanted);
}

void dio_app_set_fullscreen(dio_app *app, bool fullscreen) {
    dio_window_set_fullscreen(app->window, fullscreen);
}

bool dio_app_fullscreen(const dio_app *app) {
    return dio_window_fullscreen(app->window);
}
