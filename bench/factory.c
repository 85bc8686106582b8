/* The factory's view without its simulation or interface: it replays a few ticks of --stress, to and fro. */
#include "simulation/simulation.h"
#include "view/topology.h"
#include "view/view.h"

#include <diorama/isometric.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEIGHT_PER_SIDE 0.45f /* as in page/factory-three.js */

enum {
    WARM_UP_TICKS = 8 * TICKS_PER_SECOND, /* long enough for the hot machines to shimmer */
    TICKS = 8,
    SHADOW_SIZE = 1024
};

static struct {
    const char *stress, *data, *between, *export;
    dio_data codex_file, shapes_file;
    codex book;
    models set;
    simulation *sim;
    snapshot ticks[TICKS];
    view *shown;
    uint32_t frame;
} bench = {"1", ""};

static void require(bool ok, const dio_error *error) {
    if (!ok) {
        dio_log(DIO_ERROR, "%s", error ? error->message : "out of memory");
        exit(1);
    }
}

static void *copy(const void *bytes, size_t size) {
    void *block = dio_alloc(size, 1);
    require(block, NULL);
    return memcpy(block, bytes, size);
}

static void record(void) {
    for (int tick = -WARM_UP_TICKS; tick < TICKS; tick++) {
        simulation_tick(bench.sim);
        if (tick >= 0) {
            const snapshot *state = simulation_snapshot(bench.sim);
            require(state, NULL);
            bench.ticks[tick] = *state;
            bench.ticks[tick].cargo = copy(state->cargo, state->cargo_count * sizeof *state->cargo);
            bench.ticks[tick].machines =
                copy(state->machines, state->machine_count * sizeof *state->machines);
        }
    }
}

/* Takes the bytes. */
static void export_file(const char *name, void *bytes, size_t size) {
    dio_error error;
    require(bytes, NULL);
    require(dio_file_write(data_path(bench.export, name).text, bytes, size, &error), &error);
    dio_free(bytes);
}

static void export_models(dio_assets *assets) {
    char name[32];
    size_t size;
    for (uint32_t i = 0; i < bench.book.machine_count * BELT_SHAPES; i++) {
        const machine_def *def = &bench.book.machines[i / BELT_SHAPES];
        if (def->kind == KIND_BELT || i % BELT_SHAPES == 0) {
            snprintf(name, sizeof name, "machine-%u.glb", i);
            void *glb = placeholder_for_machine(assets, bench.shapes_file, def, i % BELT_SHAPES, &size, NULL);
            export_file(name, glb, size);
        }
    }
    for (uint32_t i = 0; i < bench.book.item_count; i++) {
        snprintf(name, sizeof name, "item-%u.glb", i);
        void *glb = placeholder_for_item(assets, bench.shapes_file, &bench.book.items[i], &size, NULL);
        export_file(name, glb, size);
    }
}

static void write_site(dio_json_writer *json, site at, belt_shape shape) {
    dio_dvec3 center = view_center(&bench.book, at);
    dio_json_write_floats(
        json, NULL,
        (float[]){(float)(at.def * BELT_SHAPES + shape), (float)center.x, (float)center.z, at.facing}, 4);
}

static void export_scene(void) {
    const snapshot *first = bench.ticks;
    uint8_t *inlets = topology_inlets(&bench.book, first);
    require(inlets, NULL);
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_floats(&json, "size", (float[]){(float)first->width, (float)first->depth}, 2);
    dio_json_open(&json, "buildings", '[');
    for (uint32_t i = 0; i < first->belt_count; i++) {
        write_site(&json, first->belts[i], topology_shape(inlets[i]));
    }
    for (uint32_t i = 0; i < first->machine_count; i++) {
        write_site(&json, first->machines[i].at, BELT_STRAIGHT);
    }
    dio_json_close(&json, ']');
    dio_json_open(&json, "ticks", '[');
    for (const snapshot *state = first; state < first + TICKS; state++) {
        dio_json_open(&json, NULL, '[');
        for (const cargo_state *c = state->cargo; c < state->cargo + state->cargo_count; c++) {
            dio_json_write_floats(
                &json, NULL, (float[]){(float)c->id, c->item, c->x, c->z, c->facing, c->inlet, c->progress},
                7);
        }
        dio_json_close(&json, ']');
    }
    dio_json_close(&json, ']');
    dio_json_close(&json, '}');
    char *text = dio_json_finish(&json);
    export_file("scene.json", text, text ? strlen(text) : 0);
    dio_free(inlets);
}

static void start(dio_app *app) {
    bench.codex_file = dio_data_open(dio_app_assets(app), data_path(bench.data, "codex.json").text);
    bench.shapes_file = dio_data_open(dio_app_assets(app), data_path(bench.data, SHAPES_FILE).text);
    dio_renderer_configure(dio_app_renderer(app),
                           &(dio_render_settings){DIO_ANTIALIAS_NONE, SHADOW_SIZE, 1, 1});
}

static void read_data(dio_assets *assets) {
    dio_error error = {.message = "--data must name the factory's folder"};
    const dio_json *root = dio_data_json(assets, bench.codex_file);
    double times = 1;
    require(root && codex_read(&bench.book, root, &error) &&
                dio_flags_numbers("--stress", bench.stress, ',', &times, 1, 1, MOST_STRESS, &error) &&
                models_open(&bench.set, assets, &bench.book, bench.shapes_file, bench.data, &error),
            &error);
    bench.sim = simulation_stress(&bench.book, (uint32_t)times, &error);
    require(bench.sim, &error);
    record();
}

static void loaded(dio_app *app) {
    if (!bench.sim) {
        read_data(dio_app_assets(app));
        dio_app_keep_loading(app);
        return;
    }
    if (bench.export) {
        export_models(dio_app_assets(app));
        export_scene();
    }
    const snapshot *first = bench.ticks;
    bench.shown = view_create(dio_app_scene(app), &bench.set, 0);
    require(bench.shown && view_take(bench.shown, first) && view_take(bench.shown, first + 1), NULL);
    *dio_scene_camera(dio_app_scene(app)) = dio_isometric_camera(&(dio_isometric){
        {first->width / 2.0, 0, first->depth / 2.0}, (float)(first->width + first->depth) * HEIGHT_PER_SIDE});
}

static void update(dio_app *app, float seconds) {
    (void)app;
    int step = (int)(++bench.frame % (2 * TICKS - 2));
    require(bench.between || view_take(bench.shown, &bench.ticks[TICKS - 1 - abs(step - TICKS + 1)]), NULL);
    view_show(bench.shown, bench.frame % 2 ? 0.25f : 0.75f, seconds);
}

static void stop(dio_app *app) {
    (void)app;
    view_destroy(bench.shown);
    simulation_destroy(bench.sim);
    for (const snapshot *state = bench.ticks; state < bench.ticks + TICKS; state++) {
        dio_free((void *)state->cargo);
        dio_free((void *)state->machines);
    }
}

int main(int argc, char **argv) {
    static const dio_flag FLAGS[] = {
        {"--stress", "N", "as the factory's", &bench.stress},
        {"--data", "FOLDER", "the factory's files", &bench.data},
        {"--between", NULL, "only interpolate; otherwise each frame takes a new snapshot", &bench.between},
        {"--export", "FOLDER", "write the models and the snapshots there", &bench.export},
        {0},
    };
    return dio_run(&(dio_app_desc){"Factory benchmark", argc, argv, .start = start, .loaded = loaded,
                                   .update = update, .stop = stop, .flags = FLAGS});
}
