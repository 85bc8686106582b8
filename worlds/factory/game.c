/* Loading, the frame loop, and saves. */
#include "game.h"

#include "hud.h"

#include <string.h>

#define SAVE_KEY "save"
#define EXPORT_FILE "factory-save.json"
#define NOTICE_SECONDS 3.0f
#define BAD_NEWS_SECONDS 10.0f
#define OPENING_ZOOM 27.0f
#define OPENING_ASPECT 1.5f /* a narrower screen opens farther out */
#define FARTHEST_ZOOM 40.0f
#define NEAREST_ZOOM 8.0f
#define HEIGHT_PER_SIDE                                                                                      \
    0.44f /* of the view, for each metre of a floor's width plus depth that it must show */

enum {
    WARM_UP_TICKS = 45 * TICKS_PER_SECOND /* the reference factory is stored empty */
};

static bool read_numbers(game *g, dio_error *error) {
    const game_options *options = &g->options;
    double stress = 0;
    double zoom = 0;
    if ((options->showroom != NULL) + (options->stress != NULL) + (options->load != NULL) > 1) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "give only one of --showroom, --stress and --load");
    }
    if ((options->stress &&
         !dio_flags_numbers("--stress", options->stress, ',', &stress, 1, 1, MOST_STRESS, error)) ||
        (options->zoom &&
         !dio_flags_numbers("--zoom", options->zoom, ',', &zoom, 1, NEAREST_ZOOM, FARTHEST_ZOOM, error))) {
        return false;
    }
    g->stress = (uint32_t)stress;
    g->rig.zoom = (float)zoom;
    return g->stress == stress || dio_fail(error, DIO_ERROR_ARGUMENT, "--stress takes a whole number");
}

static void start(dio_app *app) {
    game *g = dio_app_user(app);
    dio_assets *assets = dio_app_assets(app);
    dio_error error;
    if (!read_numbers(g, &error)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
        return;
    }
    g->options.data = g->options.data ? g->options.data : dio_app_path(app, "");
    g->save_name = dio_app_must_repeat(app) ? NULL : "Factory save";
    g->codex_file = dio_data_open(assets, data_path(g->options.data, "codex.json").text);
    g->shapes_file = dio_data_open(assets, data_path(g->options.data, SHAPES_FILE).text);
    if (!g->options.showroom && !g->stress) {
        g->save_file = dio_data_open(
            assets, g->options.load ? g->options.load : data_path(g->options.data, "reference.json").text);
    }
    hud_open(g, app);
}

static bool choose_era(game *g, dio_error *error) {
    const char *ids[CODEX_MOST + 1] = {0};
    for (uint32_t i = 0; i < g->book.era_count; i++) {
        ids[i] = g->book.eras[i].is.id;
    }
    int era = 0;
    bool ok = !g->options.era || dio_flags_choice("--era", g->options.era, ids, &era, error);
    g->era = (uint32_t)era;
    return ok;
}

/* Or opening its path again would give what it held before. */
static void close_save_file(game *g, dio_assets *assets) {
    dio_release(assets, g->save_file);
    g->save_file = (dio_data){0};
}

static bool open_simulation(game *g, dio_assets *assets, dio_error *error) {
    if (g->stress) {
        g->sim = simulation_stress(&g->book, g->stress, error);
    } else if (dio_data_json(assets, g->save_file)) {
        g->sim = simulation_load(&g->book, dio_data_json(assets, g->save_file), error);
    }
    close_save_file(g, assets);
    for (int tick = 0; g->sim && !g->stress && !g->options.load && tick < WARM_UP_TICKS; tick++) {
        simulation_tick(g->sim);
    }
    return g->sim != NULL;
}

static void read_data(game *g, dio_app *app) {
    dio_assets *assets = dio_app_assets(app);
    const dio_json *root = dio_data_json(assets, g->codex_file);
    const dio_json *shapes = dio_data_json(assets, g->shapes_file);
    dio_error error = {.message = "out of memory"};
    bool has_codex =
        root && shapes && codex_read(&g->book, root, &error) && placeholders_check(root, shapes, &error);
    if (dio_assets_get_stats(assets).failed > 0) {
        dio_app_quit(app, 1); /* the load has said why */
    } else if (has_codex && !choose_era(g, &error)) {
        dio_app_fail(app, DIO_EXIT_USAGE, "%s", error.message);
    } else if (has_codex && (g->options.showroom || open_simulation(g, assets, &error)) &&
               models_open(&g->set, assets, &g->book, g->shapes_file, g->options.data, &error)) {
        dio_app_keep_loading(app);
    } else {
        dio_app_fail(app, 1, "%s", error.message);
    }
}

static void take_snapshot(game *g, dio_app *app) {
    g->state = g->sim ? simulation_snapshot(g->sim) : showroom_snapshot(g->exhibits);
    view_set_era(g->shown, g->era);
    if (!g->state || !view_take(g->shown, g->state)) {
        dio_app_fail(app, 1, "out of memory");
    }
}

/* A view follows one simulation's ids, so a new simulation needs a new one. */
static void open_view(game *g, dio_app *app) {
    view *before = g->shown;
    g->shown = view_create(dio_app_scene(app), &g->set, g->sim ? 0 : -PLINTH_METRES);
    if (g->shown && (g->sim || g->exhibits)) {
        take_snapshot(g, app);
    } else {
        dio_app_fail(app, 1, "out of memory");
    }
    view_destroy(before);
    if (g->state) {
        g->rig.room = (dio_bounds){.max = {g->state->width, 0, g->state->depth}};
    }
}

static void aim_camera(game *g, float aspect) {
    float whole_floor = (float)(g->state->width + g->state->depth) * HEIGHT_PER_SIDE;
    float opening = g->exhibits ? showroom_zoom(g->exhibits, aspect)
                    : g->stress
                        ? whole_floor
                        : dio_minf(OPENING_ZOOM * dio_maxf(OPENING_ASPECT / aspect, 1), FARTHEST_ZOOM);
    g->rig.focus = dio_bounds_center(g->rig.room);
    g->rig.zoom = g->rig.zoom > 0 ? g->rig.zoom : opening;
    g->rig.max_zoom = dio_maxf(opening, FARTHEST_ZOOM);
    g->rig.fog = true;
}

/* Runs twice: when the data has arrived, and when the models that it names have. */
static void loaded(dio_app *app) {
    game *g = dio_app_user(app);
    if (!g->set.book) {
        read_data(g, app);
        return;
    }
    g->exhibits = g->sim ? NULL : showroom_create(dio_app_scene(app), &g->set);
    open_view(g, app);
    if (g->state) {
        aim_camera(g, dio_app_aspect(app));
        icons_update(&g->pictures, app, &g->set);
    }
}

static void update(dio_app *app, float seconds) {
    game *g = dio_app_user(app);
    g->rig.drag_pans = g->hand.mode == TOOL_SELECT;
    dio_isometric_update(&g->rig, app, seconds);
    if (g->sim) {
        game_import(g, app, dio_app_dropped_file(app));
        tools_update(&g->hand, app, g->sim, g->shown, &g->set);
    }
    g->ticks_owed += seconds * TICKS_PER_SECOND;
    for (int due = (int)g->ticks_owed; due > 0; due--) {
        if (g->sim) {
            simulation_tick(g->sim);
        }
        if (due <= 2) { /* only the last two show */
            take_snapshot(g, app);
        }
        g->ticks_owed -= 1;
    }
    view_show(g->shown, g->ticks_owed, seconds);
    g->notice_seconds -= seconds;
    icons_update(&g->pictures, app, &g->set);
    if (g->state) {
        hud_update(g, app);
    }
}

static void stop(dio_app *app) {
    game *g = dio_app_user(app);
    view_destroy(g->shown);
    showroom_destroy(g->exhibits);
    simulation_destroy(g->sim);
}

dio_app_desc game_app(game *g) {
    return (dio_app_desc){
        .title = "Factory", .user = g, .start = start, .loaded = loaded, .update = update, .stop = stop};
}

static void report(game *g, bool ok, const char *good_news) {
    if (ok) {
        dio_fail(&g->notice, DIO_OK, "%s", good_news);
    }
    g->notice_seconds = ok ? NOTICE_SECONDS : BAD_NEWS_SECONDS;
}

static char *write_save(game *g) {
    char *text = simulation_save(g->sim);
    if (!text) {
        dio_fail(&g->notice, DIO_ERROR_MEMORY, "There is not enough memory to save");
    }
    return text;
}

void game_save(game *g) {
    char *text = write_save(g);
    report(g, text && dio_preference_set_text(g->save_name, SAVE_KEY, text, &g->notice), "Saved");
    if (g->notice.status == DIO_ERROR_LIMIT || g->notice.status == DIO_ERROR_IO) {
        dio_fail(&g->notice, g->notice.status, "Not saved (%s). Export takes a factory of any size",
                 g->notice.message);
    }
    dio_free(text);
}

void game_export(game *g) {
    char *text = write_save(g);
    report(g, text && dio_file_write(EXPORT_FILE, text, strlen(text), &g->notice),
           "Exported as " EXPORT_FILE ". Drop it here to open it again");
    dio_free(text);
}

/* Without a save, the notice has the cause already. */
static void play_save(game *g, dio_app *app, const dio_json *save) {
    simulation *sim = save ? simulation_load(&g->book, save, &g->notice) : NULL;
    if (sim) {
        simulation_destroy(g->sim);
        g->sim = sim;
        tools_choose(&g->hand, TOOL_SELECT, 0);
        open_view(g, app);
    }
    report(g, sim != NULL, "Loaded");
}

void game_load(game *g, dio_app *app) {
    dio_fail(&g->notice, DIO_ERROR_MEMORY, "There is not enough memory to load");
    char *text = dio_preference_text(g->save_name, SAVE_KEY, &g->notice);
    if (g->notice.status == DIO_ERROR_NOT_FOUND) {
        dio_fail(&g->notice, DIO_ERROR_NOT_FOUND, "There is no saved factory");
    }
    dio_document *save =
        text ? dio_document_parse("the saved factory", (dio_bytes){(uint8_t *)text, strlen(text)}) : NULL;
    play_save(g, app, save ? dio_document_root(save) : NULL);
    dio_document_destroy(save);
    dio_free(text);
}

void game_import(game *g, dio_app *app, const char *path) {
    dio_assets *assets = dio_app_assets(app);
    if (path) {
        close_save_file(g, assets);
        g->save_file = dio_data_open(assets, path);
    }
    if ((path || !dio_is_null(g->save_file)) && dio_data_state(assets, g->save_file) != DIO_LOAD_PENDING) {
        const dio_json *save = dio_data_json(assets, g->save_file);
        g->notice = *dio_assets_error(assets);
        play_save(g, app, save);
        close_save_file(g, assets);
    }
}
