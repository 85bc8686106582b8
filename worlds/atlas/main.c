/* Atlas: a continent, from orbit down to a village. docs/atlas.md is its manual. */
#include "atlas.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_BUDGET_MIB = 1 << 11
};

#define FARTHEST_KM 1e5

static bool read_layers(const char *text, uint32_t *layers, dio_error *error) {
    *layers = 0;
    for (size_t length; *text; text += length + (text[length] == ',')) {
        char name[32];
        int layer;
        length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        if (!dio_flags_choice("--layers", name, DIO_MAP_LAYER_NAMES, &layer, error)) {
            return false;
        }
        *layers |= 1u << layer;
    }
    return true;
}

static bool read_numbers(const char *name, const char *text, double *values, int count, double low,
                         double high, dio_error *error) {
    return !text || dio_flags_numbers(name, text, ',', values, count, low, high, error);
}

typedef struct wishes {
    int mode;
    uint32_t layers;
    double at[2], span, heading, budget_mib;
    int panels;
} wishes;

static bool read_flags(const atlas *a, wishes *w, dio_error *error) {
    *w = (wishes){.layers = DIO_MAP_DEFAULT_LAYERS, .panels = true};
    if (!a->given.at != !a->given.span && !a->given.find) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "--at and --span go together");
    }
    return (!a->given.mode ||
            dio_flags_choice("--mode", a->given.mode, DIO_MAP_MODE_NAMES, &w->mode, error)) &&
           (!a->given.layers || read_layers(a->given.layers, &w->layers, error)) &&
           (!a->given.panels ||
            dio_flags_choice("--panels", a->given.panels, (const char *[]){"closed", "open", NULL},
                             &w->panels, error)) &&
           read_numbers("--at", a->given.at, w->at, 2, 0, FARTHEST_KM, error) &&
           read_numbers("--span", a->given.span, &w->span, 1, 0, FARTHEST_KM, error) &&
           read_numbers("--heading", a->given.heading, &w->heading, 1, -360, 360, error) &&
           read_numbers("--budget", a->given.budget, &w->budget_mib, 1, DIO_MAP_MIN_BUDGET >> 20,
                        MOST_BUDGET_MIB, error);
}

static void open_run(const atlas *a) {
    dio_map_view_open(a->view, a->given.run ? a->given.run : a->first.path);
    dio_map_view_set_camera(a->view, &a->first_camera);
}

static void start(dio_app *app) {
    atlas *a = dio_app_user(app);
    dio_error error;
    wishes w;
    if (!read_flags(a, &w, &error)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
        return;
    }
    a->view =
        dio_map_view_create(app, &(dio_map_view_desc){.budget_bytes = (size_t)w.budget_mib << 20}, &error);
    if (!a->view || (!a->given.run && !first_run_start(&a->first, app, &error))) {
        dio_app_fail(app, 1, "%s", error.message);
        return;
    }
    dio_map_style style = dio_map_view_style(a->view);
    style.mode = (dio_map_mode)w.mode;
    style.layers = w.layers;
    dio_map_view_set_style(a->view, &style, NULL);
    a->first_camera = (dio_map_camera){{w.at[0], w.at[1]}, w.span, (float)w.heading * DIO_DEGREES};
    if (!a->first.generating) {
        open_run(a);
    }
    if (a->given.trace) {
        dio_map_view_start_trace(a->view, 0);
    }
    a->panels = w.panels;
    a->seeking = a->given.find != NULL;
    panels_dress(dio_app_ui(app));
}

static void quit_if_failed(dio_app *app) {
    const atlas *a = dio_app_user(app);
    if (dio_map_view_state(a->view) == DIO_LOAD_FAILED) {
        dio_app_quit(app, 1);
    }
}

static void await_first_run(atlas *a, dio_app *app) {
    dio_error error;
    panels_show_progress(dio_app_ui(app), (float)a->first.percent / 100);
    quit_if_failed(app);
    if (!a->first.generating || a->first.percent < 100) {
        return;
    }
    if (first_run_finish(&a->first, &error)) {
        open_run(a);
    } else {
        dio_app_fail(app, 1, "%s", error.message);
    }
}

static void seek(atlas *a, dio_app *app) {
    dio_map_thing found;
    int count = dio_map_view_search(a->view, a->given.find, &found, 1);
    a->seeking = count < 0;
    if (count > 0) {
        panels_visit(a, found.ref);
    } else if (count == 0) {
        dio_log(DIO_ERROR, "--find: nothing on the map is called '%s'", a->given.find);
        if (dio_app_headless(app)) {
            dio_app_quit(app, 1);
        }
    }
}

/* What a game does with overlays: every Location changes colour in every frame. */
static void contest(atlas *a, float seconds) {
    static const uint32_t SIDES[] = {0xC8372D00, 0x2F62C400, 0xE8C23A00};
    a->seconds += seconds;
    for (uint32_t i = 0; i < DIO_MAP_MAX_LOCATIONS; i++) {
        uint32_t scattered = i * 2654435761u;
        float turn = a->seconds / 4 + (float)(scattered >> 20) / 1024;
        float hold = sinf(DIO_PI * (turn - floorf(turn)));
        a->colors[i] = SIDES[((uint32_t)turn + (scattered >> 8)) % 3] | (uint32_t)(190 * hold * hold);
    }
    dio_map_view_set_overlay(a->view, 1, a->colors, DIO_MAP_MAX_LOCATIONS);
}

static void read_keys(atlas *a, dio_app *app) {
    dio_map_style style = dio_map_view_style(a->view);
    for (dio_map_mode mode = 0; mode < DIO_MAP_MODE_COUNT; mode++) {
        style.mode = dio_key_pressed(app, DIO_KEY_1 + mode) ? mode : style.mode;
    }
    dio_map_view_set_style(a->view, &style, NULL);
    a->panels ^= dio_key_pressed(app, DIO_KEY_P);
}

static void update(dio_app *app, float seconds) {
    atlas *a = dio_app_user(app);
    if (dio_map_view_state(a->view) != DIO_LOAD_READY) {
        await_first_run(a, app);
        return;
    }
    if (a->seeking) {
        seek(a, app);
    }
    read_keys(a, app);
    if (a->panels) {
        panels_show(a, app);
    }
    if (a->contested) {
        contest(a, seconds);
    }
}

static void stop(dio_app *app) {
    atlas *a = dio_app_user(app);
    dio_error error;
    a->first.cancelled = true;
    first_run_finish(&a->first, &error);
    char *trace = a->view ? dio_map_view_trace_json(a->view) : NULL;
    if (trace && !dio_file_write(a->given.trace, trace, strlen(trace), &error)) {
        dio_log(DIO_ERROR, "%s", error.message);
    }
    dio_free(trace);
}

int main(int argc, char **argv) {
    static atlas a; /* in a browser, the app outlives this call */
    static const dio_flag FLAGS[] = {
        {NULL, "RUN",
         "a run's folder or manifest.json, as a path or a URL (default: a small one, made at first use)",
         &a.given.run},
        {"--mode", "MODE", "geography (the default), height, slope, normal, political, routes or influence",
         &a.given.mode},
        {"--layers", "A,B",
         "those of terrain, water, borders, routes, influence, markers, labels and wireframe to show",
         &a.given.layers},
        {"--at", "X,Y", "the place to look at, in km from the north-west corner", &a.given.at},
        {"--span", "KM", "how much ground the screen's shorter side shows there", &a.given.span},
        {"--heading", "DEG", "clockwise from north", &a.given.heading},
        {"--find", "NAME", "select what has this name, and fly to it", &a.given.find},
        {"--budget", "MIB", "memory for streamed data (default 256)", &a.given.budget},
        {"--panels", "STATE", "open or closed (default open)", &a.given.panels},
        {"--trace", "FILE", "write the zoom trace of the first 3,600 frames", &a.given.trace},
        {0},
    };
    return dio_run(&(dio_app_desc){
        .title = "Atlas",
        .argc = argc,
        .argv = argv,
        .user = &a,
        .start = start,
        .loaded = quit_if_failed,
        .update = update,
        .stop = stop,
        .usage = "dio view RUN [OPTIONS], or dio run atlas [RUN] [OPTIONS]",
        .about =
            "Streams a map from 'dio map generate'. Drag or WASD pans, the wheel zooms, and a right drag\n"
            "turns and tilts. A click selects, F flies there, and Home shows the whole map. 1 to 7 choose\n"
            "the mode, and P opens and closes the panels.",
        .flags = FLAGS,
    });
}
