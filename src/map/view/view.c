/* The public calls that open a run, and that get and set. */
#include "map/view/view.h"

#include "app/app.h"

#define DEFAULT_BUDGET ((size_t)256 << 20)
#define DEFAULT_PATIENCE_SECONDS 30

const char *const DIO_MAP_MODE_NAMES[] = {"geography", "height", "slope",     "normal",
                                          "political", "routes", "influence", NULL};
const char *const DIO_MAP_LAYER_NAMES[] = {"terrain", "water",  "borders",   "routes", "influence",
                                           "markers", "labels", "wireframe", NULL};
const char *const DIO_MAP_PASS_NAMES[] = {"terrain", "water", "route",         "overlay",
                                          "marker",  "label", "picking-debug", NULL};

static bool check_desc(dio_app *app, const dio_map_view_desc *desc, dio_error *error) {
    if (app->members[DIO_PART_MAP].user) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "the app has a map view already");
    }
    if (desc->budget_bytes > 0 && desc->budget_bytes < DIO_MAP_MIN_BUDGET) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "a map's budget must be at least %zu MiB",
                        DIO_MAP_MIN_BUDGET >> 20);
    }
    if (!(desc->patience_seconds >= 0)) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "a map's patience_seconds must be zero or more");
    }
    return desc->sample_points == 0 || (desc->sample_points >= 0.5f && desc->sample_points <= 64) ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "a map's sample_points must be from 0.5 to 64");
}

dio_map_view *dio_map_view_create(dio_app *app, const dio_map_view_desc *desc, dio_error *error) {
    static const float SAMPLE_POINTS[] = {
        [DIO_QUALITY_LOW] = 4.5f, [DIO_QUALITY_MEDIUM] = 3, [DIO_QUALITY_HIGH] = 1.6f};
    if (!check_desc(app, desc, error)) {
        return NULL;
    }
    dio_map_view *view = dio_new(dio_map_view);
    if (!view || !dio_map_painter_open(&view->painter, app)) {
        dio_map_view_destroy(view);
        dio_fail_memory(error);
        return NULL;
    }
    view->app = app;
    view->desc = (dio_map_view_desc){
        .budget_bytes = desc->budget_bytes ? desc->budget_bytes : DEFAULT_BUDGET,
        .sample_points = desc->sample_points > 0 ? desc->sample_points : SAMPLE_POINTS[app->desc.quality],
        .ignores_input = desc->ignores_input,
        .real_time = desc->real_time || !dio_app_headless(app),
        .patience_seconds = desc->patience_seconds > 0 ? desc->patience_seconds : DEFAULT_PATIENCE_SECONDS,
    };
    view->style = (dio_map_style){DIO_MAP_GEOGRAPHY,
                                  DIO_MAP_DEFAULT_LAYERS,
                                  .exaggeration = 2.5f,
                                  .hill_shading = 1,
                                  .haze = 1,
                                  .sun_azimuth = 305 * DIO_DEGREES,
                                  .backdrop = dio_srgb(MAP_DEEP_SEA)};
    dio_map_view_join(view);
    if (desc->run) {
        dio_map_view_open(view, desc->run);
    }
    return view;
}

static void close_run(dio_map_view *view) {
    dio_map_painter_clear(&view->painter);
    dio_map_labels_free(&view->labels);
    dio_map_stream_close(view->stream);
    view->stream = NULL;
}

void dio_map_view_destroy(dio_map_view *view) {
    if (view) {
        close_run(view);
        dio_map_painter_close(&view->painter);
        dio_map_trace_free(&view->trace);
        dio_free(view);
    }
}

void dio_map_view_open(dio_map_view *view, const char *run) {
    for (dio_map_focus focus = DIO_MAP_HOVERED; focus <= DIO_MAP_SELECTED; focus++) {
        dio_map_view_focus_on(view, focus, (dio_map_ref){0});
    }
    close_run(view);
    view->rig = (map_rig){0};
    view->to_frame = (dio_map_ref){0};
    view->stats = (dio_map_view_stats){0};
    view->failures = 0;
    view->error = (dio_error){0};
    view->stream = dio_map_stream_open(view->app, run, &view->desc);
    view->state = view->stream ? DIO_LOAD_PENDING : DIO_LOAD_FAILED;
    if (!view->stream) {
        dio_fail_memory(&view->error);
        dio_log(DIO_ERROR, "%s: %s", run, view->error.message);
        map_announce(view, DIO_MAP_ERROR);
    }
}

dio_load_state dio_map_view_state(const dio_map_view *view) {
    return view->state;
}

const dio_error *dio_map_view_error(const dio_map_view *view) {
    return &view->error;
}

dio_map_facts dio_map_view_facts(const dio_map_view *view) {
    if (!map_view_is_open(view)) {
        return (dio_map_facts){0};
    }
    const map_catalog *catalog = &view->stream->catalog;
    const map_tree *tree = &catalog->tree;
    return (dio_map_facts){tree->size_km,
                           {tree->cells[0], tree->cells[1]},
                           tree->levels,
                           catalog->provinces.count - 1,
                           catalog->realms};
}

const char *dio_map_view_material_name(const dio_map_view *view, uint32_t index) {
    return map_view_is_open(view) && index < DIO_MAP_MATERIALS ? view->stream->catalog.materials.names[index]
                                                               : NULL;
}

/* ---- What is shown ---- */

dio_map_style dio_map_view_style(const dio_map_view *view) {
    return view->style;
}

static bool check_number(const char *name, float value, float low, float high, dio_error *error) {
    return (value >= low && value <= high) ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "a map's %s must be from %g to %g", name, low, high);
}

bool dio_map_view_set_style(dio_map_view *view, const dio_map_style *style, dio_error *error) {
    if (!check_number("mode", (float)(uint32_t)style->mode, 0, DIO_MAP_MODE_COUNT - 1, error) ||
        !check_number("exaggeration", style->exaggeration, 0.1f, 20, error) ||
        !check_number("hill shading", style->hill_shading, 0, 4, error) ||
        !check_number("haze", style->haze, 0, 4, error) ||
        !check_number("sun azimuth", style->sun_azimuth, -100, 100, error)) {
        return false;
    }
    if (style->mode != view->style.mode) {
        map_announce(view, DIO_MAP_MODE_CHANGED);
    }
    view->style = *style;
    return true;
}

uint32_t dio_map_view_legend(const dio_map_view *view, dio_map_swatch *swatches, uint32_t most) {
    return dio_map_legend(map_view_is_open(view) ? view->stream : NULL, view->rig.pose.center,
                          view->style.mode, swatches, most);
}

bool dio_map_view_set_overlay(dio_map_view *view, uint32_t first, const uint32_t *colors, uint32_t count) {
    if (first == 0 || (uint64_t)first + count > DIO_MAP_MAX_LOCATIONS + 1) {
        return false;
    }
    dio_map_table_overlay(&view->painter, first, colors, count);
    return true;
}

/* ---- The camera ---- */

dio_map_camera dio_map_view_camera(const dio_map_view *view) {
    dio_map_camera camera = view->rig.pose;
    camera.band = dio_map_band_names[view->band];
    camera.distance_km = camera.span_km / dio_map_view_span_from(view, 1);
    return camera;
}

double dio_map_view_span_from(const dio_map_view *view, double distance_km) {
    return distance_km * map_span_per_distance(dio_app_aspect(view->app));
}

void dio_map_view_set_camera(dio_map_view *view, const dio_map_camera *camera) {
    if (isfinite(camera->center.x + camera->center.y + camera->span_km + camera->heading + camera->lean)) {
        dio_map_rig_stop(&view->rig);
        view->rig.pose = *camera;
        view->to_frame = (dio_map_ref){0};
        dio_map_view_aim(view, 1);
    }
}

void dio_map_view_fly_to(dio_map_view *view, dio_map_point center, double span_km) {
    if (view->state != DIO_LOAD_READY) {
        dio_map_view_set_camera(
            view, &(dio_map_camera){center, span_km, view->rig.pose.heading, view->rig.pose.lean});
    } else if (isfinite(center.x + center.y + span_km)) {
        map_surroundings world = map_surroundings_of(view);
        view->to_frame = (dio_map_ref){0};
        dio_map_rig_fly(&view->rig, &world, center, span_km);
    }
}

bool dio_map_view_raycast(const dio_map_view *view, dio_vec2 screen, dio_map_point *point) {
    dio_dvec3 hit;
    if (!map_view_is_open(view) || !isfinite(screen.x + screen.y) ||
        !dio_map_cast(map_ground_of(view),
                      dio_camera_ray(&view->rig.camera, dio_app_aspect(view->app), screen), &hit)) {
        return false;
    }
    *point = map_point_of(hit);
    return map_holds(&view->stream->catalog.tree, *point);
}

float dio_map_view_elevation(const dio_map_view *view, dio_map_point point) {
    return map_view_is_open(view) ? dio_map_elevation(view->stream, point) : 0;
}

dio_dvec3 dio_map_view_place(const dio_map_view *view, dio_map_point point) {
    return map_view_is_open(view) ? dio_map_surface_place(map_ground_of(view), point)
                                  : (dio_dvec3){point.x * MAP_METRES_PER_KM, 0, point.y * MAP_METRES_PER_KM};
}

/* ---- Events and figures ---- */

dio_map_event dio_map_view_poll(dio_map_view *view) {
    dio_map_event event = view->events ? (dio_map_event)__builtin_ctz(view->events) : DIO_MAP_NO_EVENT;
    view->events &= ~(1u << event);
    return event;
}

dio_map_view_stats dio_map_view_get_stats(const dio_map_view *view) {
    return view->stats;
}
