#include "app/replay.h"

#include "app/app.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/image.h"
#include "scene/scene.h"

#include <stdlib.h>

#define FARTHEST_PIXELS 1e6f

enum {
    FORMAT_VERSION = 1
};

/* Events are stored by name, so that their numbers may change. Those without one are not input. */
static const char *const EVENT_NAMES[] = {
    [DIO_EVENT_KEY_DOWN] = "down",    [DIO_EVENT_KEY_UP] = "up",       [DIO_EVENT_POINTER_AT] = "at",
    [DIO_EVENT_POINTER_BY] = "by",    [DIO_EVENT_WHEEL] = "wheel",     [DIO_EVENT_TOUCH_DOWN] = "touch",
    [DIO_EVENT_TOUCH_MOVE] = "slide", [DIO_EVENT_TOUCH_UP] = "lift",   [DIO_EVENT_STICK] = "stick",
    [DIO_EVENT_LOCK] = "lock",        [DIO_EVENT_FOCUS_LOST] = "blur", [DIO_EVENT_KEY_REPEAT] = "repeat",
    [DIO_EVENT_TEXT] = "text",
};

static bool is_replaying(const dio_replay *replay) {
    return !dio_is_null(replay->file);
}

bool dio_app_must_repeat(const dio_app *app) {
    return dio_app_headless(app) || app->replay.recording || is_replaying(&app->replay);
}

void dio_replay_open(dio_app *app, const char *path, bool record) {
    app->replay.recording = record;
    app->replay.touched = app->touched;
    if (path && dio_is_null(app->replay.file = dio_data_open(app->assets, path))) {
        dio_app_quit(app, 1); /* the store has said why */
    }
}

void dio_replay_close(dio_app *app) {
    if (app->replay.tick.value && app->status == 0) {
        dio_log(DIO_WARNING, "only %u of the recording's %u ticks were compared", app->replay.tick.index,
                app->replay.length);
    }
    dio_buffer_free(&app->replay.events.out);
    dio_buffer_free(&app->replay.ticks.out);
}

void dio_app_hash_state(dio_app *app, const void *bytes, size_t size) {
    app->replay.own_hash = dio_hash(bytes, size, app->replay.own_hash);
    app->replay.has_own_hash = true;
}

static uint64_t hash_entities(const dio_scene *scene) {
    uint64_t hash = 0;
    for (dio_entity entity = {0}; !dio_is_null(entity = dio_scene_next(scene, entity));) {
        const dio_entity_info *info = &scene->infos[entity.index];
        if (info->node == DIO_NONE) {
            hash = dio_hash(&info->origin, sizeof info->origin, hash + (info->look && info->look->hidden));
            hash = dio_hash(&scene->locals[entity.index], sizeof(dio_trs), hash);
        }
    }
    return hash;
}

/* ---- Replaying ---- */

static dio_event read_event(const dio_json *at) {
    dio_event event = {DIO_EVENT_QUIT};
    const char *name =
        dio_json_expect_object(at) && dio_json_require(at, "type") ? dio_json_string(at, "type", NULL) : NULL;
    for (size_t type = 0; name && type < DIO_COUNT(EVENT_NAMES); type++) {
        event.type = EVENT_NAMES[type] && strcmp(name, EVENT_NAMES[type]) == 0 ? type : event.type;
    }
    if (name && event.type == DIO_EVENT_QUIT) {
        dio_json_invalid(at, "type", "\"%.40s\" is not a kind of input", name);
    }
    event.code = (int32_t)dio_json_uint(at, "code", UINT32_MAX, 0);
    event.x = dio_clamp(dio_json_float(at, "x", 0), -FARTHEST_PIXELS, FARTHEST_PIXELS);
    event.y = dio_clamp(dio_json_float(at, "y", 0), -FARTHEST_PIXELS, FARTHEST_PIXELS);
    return event;
}

static void read_view(dio_replay *replay, const dio_json *tick) {
    replay->width = (uint32_t)dio_json_uint(tick, "width", DIO_MAX_IMAGE_SIDE, replay->width);
    replay->height = (uint32_t)dio_json_uint(tick, "height", DIO_MAX_IMAGE_SIDE, replay->height);
    replay->pixel_ratio = dio_json_float(tick, "pixel_ratio", replay->pixel_ratio);
    if (replay->width == 0 || replay->height == 0 ||
        !(replay->pixel_ratio >= 0.01f && replay->pixel_ratio <= 100)) {
        dio_json_invalid(
            tick, NULL,
            "needs a width, a height and a pixel_ratio above zero, of its own or from an earlier tick");
    }
}

/* All of it is checked first, so that a damaged file is not taken for a run that differs. */
static void check_ticks(dio_replay *replay) {
    dio_json_each (tick, &replay->list) {
        if (!dio_json_expect_object(&tick) || !dio_json_require(&tick, "seconds") ||
            !dio_json_require(&tick, "hash") || !dio_report_passed(tick.report, NULL)) {
            return;
        }
        float seconds = dio_json_float(&tick, "seconds", 0);
        const char *hash = dio_json_string(&tick, "hash", "");
        if (seconds < 0 || seconds > DIO_LONGEST_FRAME_SECONDS || strspn(hash, "0123456789abcdef") != 16 ||
            hash[16]) {
            dio_json_invalid(&tick, NULL,
                             "a tick lasts from 0 to %g seconds, and its hash is 16 hexadecimal digits",
                             DIO_LONGEST_FRAME_SECONDS);
        }
        read_view(replay, &tick);
        dio_json events = dio_json_array(&tick, "events");
        dio_json_each (event, &events) {
            read_event(&event);
        }
    }
}

void dio_replay_prepare(dio_app *app) {
    dio_replay *replay = &app->replay;
    const dio_json *root = dio_data_json(app->assets, replay->file);
    if (!is_replaying(replay) || replay->list.value) {
        return;
    }
    if (root && root->value && dio_json_check_version(root, FORMAT_VERSION) &&
        dio_json_require(root, "ticks")) {
        replay->list = dio_json_array(root, "ticks");
        replay->length = dio_json_length(&replay->list);
        (void)(replay->length > 0 || dio_json_invalid(root, "ticks", "there are none to replay"));
        app->touched = dio_json_bool(root, "touch", false);
        check_ticks(replay);
    }
    if (!root || !dio_report_log(root->report)) {
        dio_app_quit(app, 1);
        return;
    }
    replay->tick = dio_json_first(&replay->list);
    read_view(replay, &replay->tick);
    app->desc.width = replay->width;
    app->desc.height = replay->height;
}

float dio_replay_begin_tick(dio_app *app, float seconds) {
    dio_replay *replay = &app->replay;
    replay->has_own_hash = false;
    replay->own_hash = 0;
    if (!replay->tick.value) {
        return seconds;
    }
    read_view(replay, &replay->tick);
    app->desc.width = replay->width;
    app->desc.height = replay->height;
    app->override.pixel_ratio = replay->pixel_ratio;
    dio_input_begin(&app->input, replay->width, replay->height);
    dio_json events = dio_json_array(&replay->tick, "events");
    dio_json_each (item, &events) {
        dio_event event = read_event(&item);
        dio_app_route(app, &event);
    }
    return dio_json_float(&replay->tick, "seconds", 0);
}

static void compare(dio_app *app, uint64_t hash) {
    dio_replay *replay = &app->replay;
    const char *file = dio_report_file(replay->tick.report);
    if (strtoull(dio_json_string(&replay->tick, "hash", ""), NULL, 16) != hash) {
        dio_log(DIO_ERROR, "%s: the state first differs from the recording at tick %u of %u", file,
                replay->tick.index + 1, replay->length);
        dio_app_quit(app, 1);
    }
    dio_json_next(&replay->tick);
    if (!replay->tick.value && app->status == 0) {
        dio_log(DIO_INFO, "%s: all %u ticks match the recording", file, replay->length);
        dio_app_quit(app, 0);
    } else if (app->quit && app->status == 0) {
        dio_log(DIO_ERROR, "%s: the program ended at tick %u of %u", file, replay->tick.index,
                replay->length);
        dio_app_quit(app, 1);
    }
    if (!app->desc.headless || app->override.has_size) {
        dio_window_size(app->window, &app->desc.width, &app->desc.height);
    }
}

/* ---- Recording ---- */

/* Input that comes while loading is dropped, because a replay could not repeat when it came. */
bool dio_replay_take(dio_app *app, const dio_event *event) {
    dio_replay *replay = &app->replay;
    if ((size_t)event->type >= DIO_COUNT(EVENT_NAMES) || !EVENT_NAMES[event->type]) {
        return false;
    }
    if (is_replaying(replay) || (replay->recording && !app->loaded)) {
        return true;
    }
    if (replay->recording) {
        dio_json_open(&replay->events, NULL, '{');
        dio_json_write_string(&replay->events, "type", EVENT_NAMES[event->type]);
        dio_json_write_number(&replay->events, "code", (uint32_t)event->code);
        if (event->x != 0 || event->y != 0) {
            dio_json_write_float(&replay->events, "x", event->x);
            dio_json_write_float(&replay->events, "y", event->y);
        }
        dio_json_close(&replay->events, '}');
    }
    return false;
}

static void write_list(dio_json_writer *json, const char *key, const dio_json_writer *items) {
    dio_json_open(json, key, '[');
    dio_buffer_append(&json->out, items->out.data, items->out.size);
    dio_json_close(json, ']');
    json->out.failed |= items->out.failed;
}

static void record(dio_app *app, float seconds, uint64_t hash) {
    dio_replay *replay = &app->replay;
    dio_json_writer *json = &replay->ticks;
    dio_json_open(json, NULL, '{');
    dio_json_write_float(json, "seconds", seconds);
    dio_json_write_hash(json, "hash", hash);
    if (replay->width != app->desc.width || replay->height != app->desc.height ||
        replay->pixel_ratio != dio_app_pixel_ratio(app)) {
        dio_json_write_number(json, "width", replay->width = app->desc.width);
        dio_json_write_number(json, "height", replay->height = app->desc.height);
        dio_json_write_float(json, "pixel_ratio", replay->pixel_ratio = dio_app_pixel_ratio(app));
    }
    if (replay->events.out.size > 0) {
        write_list(json, "events", &replay->events);
        replay->events.out.size = 0;
        replay->events.needs_comma = false;
    }
    dio_json_close(json, '}');
    dio_buffer_append_text(&json->out, "\n");
}

void dio_replay_end_tick(dio_app *app, float seconds) {
    dio_replay *replay = &app->replay;
    if (replay->recording || replay->tick.value) {
        uint64_t hash = replay->has_own_hash ? replay->own_hash : hash_entities(app->scene);
        replay->recording ? record(app, seconds, hash) : compare(app, hash);
    }
}

char *dio_replay_text(dio_app *app) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "version", FORMAT_VERSION);
    dio_json_write_bool(&json, "touch", app->replay.touched);
    write_list(&json, "ticks", &app->replay.ticks);
    dio_json_close(&json, '}');
    return dio_json_finish(&json);
}
