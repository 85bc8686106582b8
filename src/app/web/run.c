/* dio_run in a browser. The page owns the loop, and calls the functions exported here. */
#include "app/measure.h"
#include "app/options.h"
#include "base/log.h"
#include "base/memory.h"
#include "platform/web/host.h"

#include <diorama/explain.h>

DIO_WEB_EXPORT int dio_web_load(void);
DIO_WEB_EXPORT int dio_web_frame(float seconds);
DIO_WEB_EXPORT int dio_web_step(uint32_t frames);
DIO_WEB_EXPORT char *dio_web_explain(const char *id);
DIO_WEB_EXPORT char *dio_web_recording(void);
DIO_WEB_EXPORT bool dio_web_measure_frame(void);
DIO_WEB_EXPORT char *dio_web_measure_json(void);
DIO_WEB_EXPORT char *dio_web_state_json(void);
DIO_WEB_EXPORT uint8_t *dio_web_capture(int channel);
DIO_WEB_EXPORT void dio_web_free(void *block);
DIO_WEB_EXPORT size_t dio_web_stop(void);

/* As web/src/program.js knows them. */
enum {
    LOADING,
    RUNNING,
    ENDED,
    FAILED
};

/* An instance of the module runs one program, so these are that instance's own. */
static dio_app *app;
static dio_measurement measurement;

int dio_run(const dio_app_desc *desc) {
    if (!dio_log_is_set()) {
        dio_set_log(dio_host_log, NULL);
    }
    dio_options options;
    int status;
    if (!dio_options_read(desc, &options, &status)) {
        return status;
    }
    dio_error error;
    if (options.desc.headless) {
        dio_fail(&error, DIO_ERROR_ARGUMENT,
                 "a page has no headless run: use screenshot(), measure() and state()");
    } else {
        app = dio_app_open(&options.desc, &options.override, &error);
    }
    if (!app) {
        dio_log(DIO_ERROR, "%s", error.message);
    }
    return app ? 0 : 1;
}

static int progress(void) {
    return !app || app->status != 0 ? FAILED : app->quit ? ENDED : app->loaded ? RUNNING : LOADING;
}

int dio_web_load(void) {
    if (progress() <= RUNNING) {
        dio_app_load(app);
    }
    return progress();
}

int dio_web_frame(float seconds) {
    if (progress() <= RUNNING && dio_app_step(app, dio_minf(seconds, DIO_LONGEST_FRAME_SECONDS)) &&
        app->loaded) {
        dio_app_show(app);
    }
    return progress();
}

int dio_web_step(uint32_t frames) {
    while (frames-- > 0 && progress() == RUNNING) {
        dio_app_step(app, DIO_FRAME_SECONDS);
    }
    return progress();
}

static bool logged(bool ok, const dio_error *error) {
    if (!ok) {
        dio_log(DIO_ERROR, "%s", error->message);
    }
    return ok;
}

bool dio_web_measure_frame(void) {
    dio_error error;
    return logged(dio_measure_frame(&measurement, app, &error), &error);
}

char *dio_web_measure_json(void) {
    char *json = dio_measure_json(&measurement, app);
    dio_measure_free(&measurement);
    return json;
}

char *dio_web_explain(const char *id) {
    dio_error error;
    dio_explanation explanation;
    return dio_copy_string(dio_app_explain(app, id, &explanation, &error) ? explanation.message
                                                                          : error.message);
}

char *dio_web_recording(void) {
    return dio_replay_text(app);
}

char *dio_web_state_json(void) {
    return dio_app_state_json(app);
}

/* A channel below zero means the one on show. */
uint8_t *dio_web_capture(int channel) {
    dio_error error;
    dio_pixels pixels;
    logged(dio_app_capture(app, channel < 0 ? app->desc.channel : (dio_channel)channel, &pixels, &error),
           &error);
    return pixels.rgba;
}

void dio_web_free(void *block) {
    dio_free(block);
}

/* Returns the bytes still allocated, which should be none. */
size_t dio_web_stop(void) {
    dio_measure_free(&measurement);
    dio_app_destroy(app);
    app = NULL;
    return dio_memory_get_stats().live_bytes;
}
