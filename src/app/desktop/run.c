/* dio_run on the desktop: a window's loop, or a headless run and its files. */
#include "app/measure.h"
#include "app/options.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/video.h"

#include <diorama/explain.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define WAIT_NANOSECONDS 2000000

enum {
    NAME_BYTES = 96,
    LARGEST_CHECKED_BYTES = 64 << 20
};

static void run_window(dio_app *app) {
    for (double before = dio_clock();;) {
        double now = dio_clock();
        if (!dio_app_step(app, dio_minf((float)(now - before), DIO_LONGEST_FRAME_SECONDS))) {
            return;
        }
        before = now;
        dio_app_show(app);
    }
}

/* A scene that memory ran out for lacks something, so what it shows cannot be relied on. */
static bool went_well(const dio_app *app) {
    return app->status == 0 && dio_assets_get_stats(app->assets).failed == 0 &&
           dio_scene_error(app->scene)->status != DIO_ERROR_MEMORY &&
           dio_assets_error(app->assets)->status != DIO_ERROR_MEMORY;
}

static bool write_text(const char *path, const char *text, dio_error *error) {
    return !path || (text ? dio_file_write(path, text, strlen(text), error) : dio_fail_memory(error));
}

static bool write_outputs(dio_app *app, const dio_options *options, dio_measurement *measurement,
                          dio_error *error) {
    char *stats = options->stats ? dio_measure_json(measurement, app) : NULL;
    char *state = options->state ? dio_app_state_json(app) : NULL;
    dio_pixels pixels = {0};
    bool ok = (!options->shot || (dio_app_capture(app, app->desc.channel, &pixels, error) &&
                                  dio_png_write(options->shot, &pixels, error))) &&
              write_text(options->stats, stats, error) && write_text(options->state, state, error);
    dio_free(pixels.rgba);
    dio_free(stats);
    dio_free(state);
    return ok;
}

static bool run_frame(dio_app *app, const dio_options *options, dio_measurement *measurement,
                      dio_video *video, dio_error *error) {
    if (!options->stats) {
        dio_app_step(app, DIO_FRAME_SECONDS);
    } else if (!dio_measure_frame(measurement, app, error)) {
        return false;
    }
    dio_pixels pixels = {0};
    bool ok = !video->path || (dio_app_capture(app, app->desc.channel, &pixels, error) &&
                               dio_video_add(video, &pixels, error));
    dio_free(pixels.rgba);
    return ok;
}

/* A load that failed is one of the answers, so it does not stop this. */
static bool explain(dio_app *app, const char *id, dio_error *error) {
    dio_explanation explanation;
    return !id || !app->loaded || app->status != 0 ||
           (dio_app_explain(app, id, &explanation, error) && puts(explanation.message) >= 0);
}

static void run_headless(dio_app *app, const dio_options *options) {
    dio_measurement measurement = {0};
    dio_video video = {options->video, (uint32_t)lrintf(1 / DIO_FRAME_SECONDS)};
    dio_error error = {0};
    bool ok = true;
    while (!dio_app_load(app) && app->waiting && !app->quit) {
        nanosleep(&(struct timespec){0, WAIT_NANOSECONDS}, NULL);
    }
    for (uint32_t frame = 0; ok && frame < options->frames && !app->quit && went_well(app); frame++) {
        ok = run_frame(app, options, &measurement, &video, &error);
    }
    ok = ok && explain(app, options->explain, &error) && went_well(app);
    if (!dio_video_finish(&video, ok, &error) || !ok || !write_outputs(app, options, &measurement, &error)) {
        dio_app_quit(app, 1);
    }
    if (error.status != DIO_OK) {
        dio_log(DIO_ERROR, "%s", error.message);
    }
    dio_measure_free(&measurement);
}

/* Also when the program has failed, since that is when a recording is wanted. */
static void write_recording(dio_app *app, const char *path) {
    dio_error error;
    char *text = path && app->frame > 0 ? dio_replay_text(app) : NULL;
    if (app->frame > 0 && !write_text(path, text, &error)) {
        dio_log(DIO_ERROR, "%s", error.message);
        dio_app_quit(app, 1);
    }
    dio_free(text);
}

/* "Fox.glb" gives "Fox-view.png", or the first of "Fox-view-2.png" and so on that overwrites nothing. */
static void choose_picture_name(const char *title, char name[NAME_BYTES]) {
    char stem[NAME_BYTES / 2];
    size_t length = 0;
    for (const char *c = title ? title : ""; *c && *c != '.' && length + 1 < sizeof stem; c++) {
        bool plain =
            (*c >= '0' && *c <= '9') || (*c >= 'A' && *c <= 'Z') || (*c >= 'a' && *c <= 'z') || *c == '_';
        if (plain || (length > 0 && stem[length - 1] != '-')) {
            stem[length++] = plain ? *c : '-';
        }
    }
    stem[length - (length > 0 && stem[length - 1] == '-')] = 0;
    snprintf(name, NAME_BYTES, "%s-view.png", *stem ? stem : "diorama");
    for (unsigned number = 2; dio_file_exists(name); number++) {
        snprintf(name, NAME_BYTES, "%s-view-%u.png", *stem ? stem : "diorama", number);
    }
}

/* In "--state level.json" the output's name was left out. Each kind of output starts in its own way. */
static bool spares_other_json(const char *path, const char *own_start, dio_error *error) {
    struct stat info;
    if (!path || !dio_text_ends_folded(path, ".json") || stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        info.st_size > LARGEST_CHECKED_BYTES) {
        return true;
    }
    dio_buffer old = {0};
    dio_error cause = {DIO_ERROR_MEMORY, "out of memory"};
    char *text =
        dio_file_read(path, LARGEST_CHECKED_BYTES, &old, &cause) ? dio_text_decode(old.data, old.size) : NULL;
    dio_buffer_free(&old);
    if (!text) {
        return dio_fail(error, cause.status, "%s: %s", path, cause.message);
    }
    bool other = text[strspn(text, " \t\r\n")] == '{' && strncmp(text, own_start, strlen(own_start)) != 0;
    dio_free(text);
    return !other ||
           dio_fail(error, DIO_ERROR_ARGUMENT,
                    "%s: it holds something else, so it is left alone; name another file to write", path);
}

static bool check_outputs(const dio_options *options, dio_error *error) {
    const char *paths[] = {options->shot, options->stats, options->state, options->video,
                           options->override.record};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        if (paths[i] && !dio_file_can_write(paths[i], error)) {
            return false;
        }
    }
    return spares_other_json(options->stats, "{\"cpu_ms\":", error) &&
           spares_other_json(options->state, "{\"entities\":[", error) &&
           spares_other_json(options->override.record, "{\"version\":1,\"touch\":", error) &&
           spares_other_json(options->shot, "PNG", error);
}

int dio_run(const dio_app_desc *desc) {
    dio_options options;
    int status;
    if (!dio_options_read(desc, &options, &status)) {
        return status;
    }
    char picture[NAME_BYTES];
    if (!options.desc.headless && !dio_display_available()) {
        choose_picture_name(desc->title, picture);
        options.desc.headless = true;
        options.shot = options.override.replay ? NULL : picture;
    }
    dio_error error;
    dio_app *app =
        check_outputs(&options, &error) ? dio_app_open(&options.desc, &options.override, &error) : NULL;
    if (!app) {
        dio_log(DIO_ERROR, "%s", error.message);
        return 1;
    }
    if (options.desc.headless) {
        run_headless(app, &options);
    } else {
        run_window(app);
    }
    write_recording(app, options.override.record);
    status = app->status;
    dio_app_destroy(app);
    if (options.shot == picture && status == 0) {
        dio_log(DIO_INFO, "There is no display, so the picture was written to %s", picture);
    }
    return status;
}
