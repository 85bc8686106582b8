/* The program behind `MapRenderer`. Whatever is more than a few numbers crosses as JSON. */
#include "bindings.h"

#include <diorama/map_view.h>

enum {
    MOST_RESULTS = 64,
    MOST_SWATCHES = 16
};

static dio_map_view *view; /* an instance of the module runs one program */
static dio_error failure;

static void start(dio_app *app) {
    js_start(app);
    dio_app_ui(app);
}

int main(int argc, char **argv) {
    return dio_run(&(dio_app_desc){.argc = argc, .argv = argv, .start = start, .stop = js_stop});
}

/* Each of these two returns why it failed, or NULL. */
EXPORT const char *js_map_create(double budget_bytes, float sample_points, bool ignores_input,
                                 float patience_seconds) {
    view = dio_map_view_create(js.app,
                               &(dio_map_view_desc){NULL, (size_t)budget_bytes, sample_points, ignores_input,
                                                    .patience_seconds = patience_seconds},
                               &failure);
    return view ? NULL : failure.message;
}

EXPORT const char *js_map_set_style(dio_map_mode mode, uint32_t layers, float exaggeration,
                                    float hill_shading, float haze, float sun_azimuth, uint32_t backdrop) {
    dio_map_style style = {mode, layers, exaggeration, hill_shading, haze, sun_azimuth, dio_srgb(backdrop)};
    return dio_map_view_set_style(view, &style, &failure) ? NULL : failure.message;
}

EXPORT double *js_map_style(void) {
    dio_map_style style = dio_map_view_style(view);
    js_put_place(0, (dio_dvec3){style.mode, style.layers, style.exaggeration});
    js.results[6] = dio_ui_color(style.backdrop) >> 8;
    return js_put_vector(3, (dio_vec3){style.hill_shading, style.haze, style.sun_azimuth});
}

EXPORT void js_map_open(const char *run) {
    dio_map_view_open(view, run);
}

EXPORT dio_load_state js_map_state(void) {
    return dio_map_view_state(view);
}

EXPORT dio_map_event js_map_poll(void) {
    return dio_map_view_poll(view);
}

EXPORT bool js_map_set_overlay(uint32_t first, const uint32_t *colors, uint32_t count) {
    return dio_map_view_set_overlay(view, first, colors, count);
}

/* ---- The camera and the ground ---- */

EXPORT void js_map_set_camera(double x, double y, double span_km, float heading, float lean) {
    dio_map_view_set_camera(view, &(dio_map_camera){{x, y}, span_km, heading, lean});
}

EXPORT void js_map_fly_to(double x, double y, double distance_km) {
    dio_map_view_fly_to(view, (dio_map_point){x, y}, dio_map_view_span_from(view, distance_km));
}

EXPORT void js_map_frame(dio_map_kind kind, double number) {
    dio_map_view_frame(view, (dio_map_ref){kind, (uint32_t)number});
}

EXPORT double *js_map_raycast(float x, float y) {
    dio_map_point point;
    return dio_map_view_raycast(view, (dio_vec2){x, y}, &point)
               ? js_put_place(0, (dio_dvec3){point.x, point.y, dio_map_view_elevation(view, point)})
               : NULL;
}

EXPORT float js_map_elevation(double x, double y) {
    return dio_map_view_elevation(view, (dio_map_point){x, y});
}

/* ---- JSON ---- */

static const char *finish(dio_json_writer *json, char bracket) {
    dio_json_close(json, bracket);
    return js_put_text(dio_json_finish(json));
}

static void write_pair(dio_json_writer *json, const char *key, double first, double second) {
    dio_json_open(json, key, '[');
    dio_json_write_number(json, NULL, first);
    dio_json_write_number(json, NULL, second);
    dio_json_close(json, ']');
}

static void write_things(dio_json_writer *json, const dio_map_thing *things, uint32_t count) {
    for (const dio_map_thing *thing = things; thing < things + count; thing++) {
        dio_json_open(json, NULL, '{');
        write_pair(json, "ref", thing->ref.kind, thing->ref.number);
        dio_json_write_string(json, "name", thing->name);
        dio_json_write_string(json, "category", thing->category);
        dio_json_close(json, '}');
    }
}

static void write_cover(dio_json_writer *json, const char *key, const dio_map_cover *cover) {
    dio_json_open(json, key, '{');
    dio_json_write_string(json, "biome", cover->biome);
    dio_json_write_float(json, "forest", cover->forest);
    dio_json_write_float(json, "wetland", cover->wetland);
    dio_json_open(json, "materials", '{');
    for (uint32_t i = 0; i < DIO_MAP_MATERIALS; i++) {
        dio_json_write_float(json, dio_map_view_material_name(view, i), cover->materials[i]);
    }
    dio_json_close(json, '}');
    dio_json_close(json, '}');
}

static void write_inspector(dio_json_writer *json, const dio_map_pick *pick) {
    const dio_map_cell *cell = &pick->cell;
    dio_json_open(json, "inspector", '{');
    dio_json_write_floats(json, "tile",
                          (float[]){(float)cell->tile[0], (float)cell->tile[1], (float)cell->tile[2]}, 3);
    dio_json_write_number(json, "column", cell->column);
    dio_json_write_number(json, "row", cell->row);
    dio_json_write_number(json, "index", cell->index);
    dio_json_write_float(json, "elevationM", pick->elevation_m);
    dio_json_write_float(json, "slope", cell->slope);
    dio_json_write_string(json, "water", cell->water);
    write_cover(json, "base", &cell->base);
    write_cover(json, "effective", &cell->effective);
    dio_json_write_float(json, "influence", cell->influence);
    dio_json_write_string(json, "influenceType", cell->influence_type);
    dio_json_close(json, '}');
}

/* `things` is the ancestry, and then the target if there is one. */
static const char *put_pick(const dio_map_pick *pick) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_open(&json, "things", '[');
    write_things(&json, pick->ancestry, pick->ancestors);
    write_things(&json, &pick->target, pick->target.ref.kind != DIO_MAP_NOTHING);
    dio_json_close(&json, ']');
    dio_json_write_bool(&json, "exact", pick->exact);
    dio_json_write_string(&json, "source", pick->source);
    if (pick->on_map) {
        write_pair(&json, "screen", pick->screen.x, pick->screen.y);
        write_pair(&json, "worldKm", pick->point.x, pick->point.y);
        write_inspector(&json, pick);
    }
    return finish(&json, '}');
}

EXPORT const char *js_map_inspect(float x, float y, dio_map_kind kind) {
    dio_map_pick pick = dio_map_view_inspect(view, (dio_vec2){x, y}, kind);
    return put_pick(&pick);
}

EXPORT const char *js_map_inspect_point(double x, double y, dio_map_kind kind) {
    dio_map_pick pick = dio_map_view_inspect_point(view, (dio_map_point){x, y}, kind);
    return put_pick(&pick);
}

EXPORT const char *js_map_find_sample(dio_map_kind kind) {
    dio_map_pick pick;
    return dio_map_view_find_sample(view, kind, &pick) ? put_pick(&pick) : NULL;
}

EXPORT const char *js_map_focus(dio_map_focus focus) {
    return put_pick(dio_map_view_focus(view, focus));
}

EXPORT void js_map_focus_at(dio_map_focus focus, float x, float y, dio_map_kind kind) {
    dio_map_view_focus_at(view, focus, (dio_vec2){x, y}, kind);
}

EXPORT void js_map_focus_on(dio_map_focus focus, dio_map_kind kind, double number) {
    dio_map_view_focus_on(view, focus, (dio_map_ref){kind, (uint32_t)number});
}

/* NULL while the names are on their way. */
EXPORT const char *js_map_search(const char *text, uint32_t most) {
    dio_map_thing things[MOST_RESULTS];
    int count = dio_map_view_search(view, text, things, most < MOST_RESULTS ? most : MOST_RESULTS);
    if (count < 0) {
        return NULL;
    }
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '[');
    write_things(&json, things, (uint32_t)count);
    return finish(&json, ']');
}

EXPORT const char *js_map_legend(void) {
    dio_map_swatch swatches[MOST_SWATCHES];
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '[');
    for (uint32_t i = 0, count = dio_map_view_legend(view, swatches, MOST_SWATCHES); i < count; i++) {
        dio_json_open(&json, NULL, '{');
        dio_json_write_string(&json, "label", swatches[i].label);
        dio_json_write_number(&json, "color", swatches[i].color >> 8);
        dio_json_close(&json, '}');
    }
    return finish(&json, ']');
}

EXPORT const char *js_map_camera(void) {
    dio_map_camera camera = dio_map_view_camera(view);
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    write_pair(&json, "centerKm", camera.center.x, camera.center.y);
    dio_json_write_number(&json, "spanKm", camera.span_km);
    dio_json_write_float(&json, "heading", camera.heading);
    dio_json_write_float(&json, "lean", camera.lean);
    dio_json_write_float(&json, "tilt", camera.tilt);
    dio_json_write_number(&json, "distanceKm", camera.distance_km);
    dio_json_write_string(&json, "band", camera.band);
    return finish(&json, '}');
}

EXPORT const char *js_map_facts(void) {
    dio_map_facts facts = dio_map_view_facts(view);
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    write_pair(&json, "sizeKm", facts.size_km.x, facts.size_km.y);
    write_pair(&json, "cells", facts.cells[0], facts.cells[1]);
    dio_json_write_number(&json, "levels", facts.levels);
    dio_json_write_number(&json, "provinces", facts.provinces);
    dio_json_write_number(&json, "realms", facts.realms);
    return finish(&json, '}');
}

EXPORT const char *js_map_error(void) {
    const dio_error *error = dio_map_view_error(view);
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_string(&json, "code", dio_status_name(error->status));
    dio_json_write_string(&json, "message", error->message);
    return finish(&json, '}');
}

EXPORT const char *js_map_stats(void) {
    dio_map_view_stats stats = dio_map_view_get_stats(view);
    const struct {
        const char *key;
        double value;
    } NUMBERS[] = {
        {"standIns", stats.stand_ins},
        {"coarsestLevel", stats.coarsest_level},
        {"finestLevel", stats.finest_level},
        {"inFlight", stats.in_flight},
        {"waiting", stats.waiting},
        {"progress", stats.progress},
        {"cacheBytes", (double)stats.cache_bytes},
        {"uploadMs", 1000 * stats.upload_seconds},
        {"fetchedBytes", (double)stats.fetched_bytes},
        {"firstPictureBytes", (double)stats.first_picture_bytes},
        {"requests", stats.requests},
        {"retries", stats.retries},
        {"cancellations", stats.cancellations},
        {"evictions", stats.evictions},
    };
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_bool(&json, "settled", stats.settled);
    for (size_t i = 0; i < sizeof NUMBERS / sizeof NUMBERS[0]; i++) {
        dio_json_write_number(&json, NUMBERS[i].key, NUMBERS[i].value);
    }
    dio_json_open(&json, "drawn", '{');
    for (dio_map_pass pass = 0; pass < DIO_MAP_PASS_COUNT; pass++) {
        dio_json_write_number(&json, DIO_MAP_PASS_NAMES[pass], stats.drawn[pass]);
    }
    dio_json_close(&json, '}');
    return finish(&json, '}');
}

/* ---- The zoom trace ---- */

EXPORT void js_map_start_trace(uint32_t most_frames) {
    dio_map_view_start_trace(view, most_frames);
}

EXPORT void js_map_mark_trace(const char *label) {
    dio_map_view_mark_trace(view, label);
}

EXPORT void js_map_stop_trace(void) {
    dio_map_view_stop_trace(view);
}

EXPORT const char *js_map_trace(void) {
    return js_put_text(dio_map_view_trace_json(view));
}
