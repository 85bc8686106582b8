/* A view as a part of its app. Input comes before the program's update; streaming and drawing come after. */
#include "map/view/view.h"

#include "app/app.h"
#include "base/jobs.h"

#define UPLOAD_SECONDS 0.005
#define GROUND_EASING 7.0f /* a rate of decay, a second */
#define TALLEST_POINTS 900 /* a taller screen gets larger samples rather than more tiles */

#define HAZE_COLOR 0xB4C6D6
#define HAZE_PER_DISTANCE 0.13f
#define CLEAREST_AIR_M 14000.0f /* so that haze does not close in on a village */

enum {
    FIRST_PICTURE_TILES = 64 /* its level is the deepest that has no more */
};

static dio_vec2 screen_points(const dio_map_view *view) {
    float ratio = dio_app_pixel_ratio(view->app);
    return (dio_vec2){(float)view->app->desc.width / ratio, (float)view->app->desc.height / ratio};
}

/* Haze thickens as the view tilts, and the backdrop stands for ground that is far off in it. */
static void set_air(dio_map_view *view) {
    dio_environment *air = dio_scene_environment(dio_app_scene(view->app));
    const dio_camera *camera = &view->rig.camera;
    float distance = dio_vec3_length(dio_dvec3_delta(camera->target, camera->eye));
    float thickness = view->style.haze * HAZE_PER_DISTANCE * dio_smoothstep(0.25f, 0.9f, view->rig.pose.tilt);
    air->fog_color = dio_srgb(HAZE_COLOR);
    air->fog_start = 0.75f * distance;
    air->fog_end = 0;
    air->fog_density = thickness / (distance + CLEAREST_AIR_M);
    air->background = DIO_BACKGROUND_COLOR;
    air->background_color =
        dio_color_lerp(air->fog_color, view->style.backdrop, expf(-air->fog_density * distance));
    air->tone_mapping = DIO_TONE_NONE;
    air->shadow_distance = 0;
}

void dio_map_view_aim(dio_map_view *view, float easing) {
    if (map_view_is_open(view)) {
        map_surroundings world = map_surroundings_of(view);
        dio_map_rig_place(&view->rig, &world, view->desc.real_time ? easing : 1);
        *dio_scene_camera(dio_app_scene(view->app)) = view->rig.camera;
        const map_policy *policies = view->stream->catalog.policies;
        for (view->band = 0;
             view->band < MAP_BANDS - 1 && view->rig.pose.span_km < policies[view->band].least_span_km;) {
            view->band++;
        }
    }
    set_air(view);
}

/* ---- Streaming ---- */

static map_wants wants_of(const dio_map_view *view) {
    const map_tree *tree = &view->stream->catalog.tree;
    dio_vec2 points = screen_points(view);
    bool ready = view->state == DIO_LOAD_READY;
    uint32_t deepest = tree->levels - 1;
    while (!ready && tree->rungs[deepest].tiles[0] * tree->rungs[deepest].tiles[1] > FIRST_PICTURE_TILES) {
        deepest--;
    }
    return (map_wants){
        .sight = {view->rig.camera, points.x / points.y, dio_minf(points.y, TALLEST_POINTS),
                  view->desc.sample_points, view->style.exaggeration, view->band, deepest},
        .center = view->rig.pose.center,
        .buildings = ready && map_policy_of(view)->buildings && (view->style.layers & DIO_MAP_LAYER_MARKERS),
        .preloads = ready && view->desc.real_time,
    };
}

/* --eye and --target are where the camera starts. */
static void take_first_look(dio_map_view *view) {
    const dio_app_overrides *override = &view->app->override;
    dio_map_table_fill(&view->painter, &view->stream->catalog);
    dio_map_view_aim(view, 1);
    if (override->has_eye || override->has_target) {
        map_surroundings world = map_surroundings_of(view);
        dio_map_rig_adopt(&view->rig, &world,
                          &(dio_camera){override->has_eye ? override->eye : view->rig.camera.eye,
                                        override->has_target ? override->target : view->rig.camera.target});
    }
}

static void note_failure(dio_map_view *view) {
    view->failures = view->stream->failures;
    view->state = view->state == DIO_LOAD_PENDING ? DIO_LOAD_FAILED : view->state;
    map_announce(view, DIO_MAP_ERROR);
    if (dio_app_headless(view->app)) {
        dio_app_quit(view->app, 1);
    }
}

static void note_progress(dio_map_view *view) {
    const dio_map_view_stats *now = &view->stream->stats;
    dio_map_view_stats *stats = &view->stats;
    bool moved = now->fetched_bytes != stats->fetched_bytes || now->in_flight != stats->in_flight ||
                 now->settled != stats->settled;
    dio_map_view_stats drawn = *stats;
    *stats = *now;
    memcpy(stats->drawn, drawn.drawn, sizeof drawn.drawn);
    stats->stand_ins = drawn.stand_ins;
    stats->coarsest_level = drawn.coarsest_level;
    stats->finest_level = drawn.finest_level;
    view->error = view->stream->error;
    if (view->failures != view->stream->failures) {
        note_failure(view);
    }
    if (moved) {
        map_announce(view, view->state == DIO_LOAD_PENDING ? DIO_MAP_LOAD_PROGRESS : DIO_MAP_TILE_LOAD_STATE);
    }
}

/* How much there is to fetch becomes known only level by level, so the bar counts a hundred requests ahead.
 */
static void await_first_picture(dio_map_view *view) {
    const float UNFORESEEN = 100;
    dio_map_view_stats *stats = &view->stream->stats;
    float done = (float)(stats->requests - stats->in_flight);
    stats->progress =
        dio_maxf(stats->progress, done / (done + (float)(stats->in_flight + stats->waiting) + UNFORESEEN));
    if (stats->settled && view->stream->failures == 0 && view->stream->cut.tiles.count > 0) {
        view->state = DIO_LOAD_READY;
        stats->progress = 1;
        stats->first_picture_bytes = stats->fetched_bytes;
        stats->settled = false; /* finer tiles are asked for next */
        map_announce(view, DIO_MAP_LOAD_PROGRESS);
        map_announce(view, DIO_MAP_RUN_LOADED);
    } else if (stats->settled && view->stream->failures == 0) {
        dio_error error;
        dio_fail(&error, DIO_ERROR_LIMIT, "its first picture does not fit the budget");
        dio_map_stream_fail(view->stream, NULL, &error);
    }
}

static void run_round(dio_map_view *view, double upload_seconds) {
    bool was_open = map_view_is_open(view);
    dio_map_stream_receive(view->stream, upload_seconds);
    if (map_view_is_open(view) && !was_open) {
        take_first_look(view);
    }
    dio_map_view_aim(view, 0);
    map_wants wants = map_view_is_open(view) ? wants_of(view) : (map_wants){0};
    dio_map_stream_request(view->stream, map_view_is_open(view) ? &wants : NULL);

    /* Finer ground may stand higher, so the camera moves clear of it, and may then see other tiles. */
    dio_map_view_aim(view, view->state == DIO_LOAD_PENDING);
    view->stream->stats.settled &=
        !map_view_is_open(view) || view->rig.camera.eye.y == wants.sight.camera.eye.y;
    if (view->state == DIO_LOAD_PENDING) {
        await_first_picture(view);
    }
    note_progress(view);
}

static bool is_streaming(const dio_map_view *view) {
    return view->state == DIO_LOAD_PENDING || view->state == DIO_LOAD_READY;
}

bool dio_map_view_wait(dio_map_view *view) {
    const int MOST_IDLE_ROUNDS = 8; /* in which only the camera and the cut answer each other */
    if (view->desc.real_time || !DIO_CAN_BLOCK) {
        return false;
    }
    for (int idle = 0; is_streaming(view) && view->failures == 0 && idle < MOST_IDLE_ROUNDS;) {
        run_round(view, HUGE_VAL);
        if (view->stats.settled) {
            break;
        }
        bool busy = view->stats.in_flight + view->stats.waiting > 0;
        idle = busy ? 0 : idle + 1;
        if (busy) {
            dio_map_courier_pause();
        }
    }
    return true;
}

static void stream(dio_map_view *view) {
    if (!dio_map_view_wait(view) && is_streaming(view)) {
        run_round(view, UPLOAD_SECONDS);
    }
}

/* ---- Drawing ---- */

static void draw_marks(dio_map_view *view, const map_lettering_job *job) {
    const uint32_t BRIDGED = DIO_MAP_LAYER_ROUTES | DIO_MAP_LAYER_MARKERS;
    const dio_map_pick *hovered = &view->attention[DIO_MAP_HOVERED].pick;
    bool bridges = job->showing->policy->crossings && (view->style.layers & BRIDGED) == BRIDGED;
    view->labels.bridge_opacity = map_fade(view->labels.bridge_opacity, bridges, job->showing->step);
    if (view->labels.bridge_opacity > 0) {
        uint32_t count;
        const map_crossing *all = dio_map_table(view->stream, MAP_VIEWED_CROSSINGS, sizeof *all, &count);
        if (!all && dio_map_view_wait(view)) {
            all = dio_map_table(view->stream, MAP_VIEWED_CROSSINGS, sizeof *all, &count);
        }
        dio_ui_set_opacity(job->ui, view->labels.bridge_opacity);
        view->stats.drawn[DIO_MAP_PASS_MARKER] += dio_map_draw_bridges(job, all, count);
    }
    dio_ui_set_opacity(job->ui, 1);
    view->stats.drawn[DIO_MAP_PASS_PICKING_DEBUG] =
        hovered->on_map && (view->style.layers & DIO_MAP_LAYER_WIREFRAME);
    if (view->stats.drawn[DIO_MAP_PASS_PICKING_DEBUG]) {
        dio_map_draw_cell(job, &hovered->cell);
    }
}

static void draw(dio_map_view *view, float seconds) {
    map_showing showing = {&view->style,
                           map_policy_of(view),
                           view->band,
                           view->desc.real_time ? seconds / MAP_FADE_SECONDS : 1,
                           2 * tanf(MAP_FOV / 2) / screen_points(view).y,
                           dio_app_pixel_ratio(view->app),
                           view->desc.real_time};
    dio_ui *ui = dio_app_ui(view->app);
    map_lettering_job job = {ui,
                             map_ground_of(view),
                             &view->rig.camera,
                             &showing,
                             {view->attention[0].pick.target.ref, view->attention[1].pick.target.ref}};
    bool ok = dio_map_paint(&view->painter, view->stream, &showing, &view->stats);
    ui->layer = DIO_UI_LABELS;
    draw_marks(view, &job);
    ok = ok && dio_map_draw_labels(&view->labels, &job, &view->stats);
    ui->layer = DIO_UI_PANELS;
    dio_error error;
    if (!ok && !dio_fail_memory(&error)) {
        dio_map_stream_fail(view->stream, NULL, &error);
    }
}

/* ---- The part ---- */

static bool load(dio_app *app, void *user) {
    dio_map_view *view = user;
    if (!app->loaded) {
        stream(view);
    }
    return view->state != DIO_LOAD_PENDING;
}

static void before_update(dio_app *app, void *user, float seconds) {
    dio_map_view *view = user;
    if (view->state == DIO_LOAD_READY && !view->desc.ignores_input) {
        map_surroundings world = map_surroundings_of(view);
        dio_map_rig_steer(&view->rig, &world, app, seconds);
    }
    dio_map_rig_travel(&view->rig, seconds);
    dio_map_view_aim(view, 1 - expf(-GROUND_EASING * seconds));
    if (view->state == DIO_LOAD_READY && !view->desc.ignores_input) {
        dio_map_follow_pointer(view);
    }
}

static bool same_pose(const dio_map_camera *a, const dio_map_camera *b) {
    return a->center.x == b->center.x && a->center.y == b->center.y && a->span_km == b->span_km &&
           a->heading == b->heading && a->tilt == b->tilt;
}

static void after_update(dio_app *app, void *user, float seconds) {
    (void)app;
    dio_map_view *view = user;
    dio_map_refresh_focus(view);
    stream(view);
    if (view->state != DIO_LOAD_READY) {
        return;
    }
    draw(view, seconds);
    if (!same_pose(&view->rig.pose, &view->reported_pose)) {
        view->reported_pose = view->rig.pose;
        map_announce(view, DIO_MAP_CAMERA_CHANGED);
    }
    dio_map_trace_frame(view, seconds);
}

static void close_view(dio_app *app, void *user) {
    (void)app;
    dio_map_view_destroy(user);
}

void dio_map_view_join(dio_map_view *view) {
    static const dio_app_part PART = {
        .before_update = before_update, .after_update = after_update, .close = close_view, .load = load};
    dio_app_ui(view->app);
    dio_app_join(view->app, DIO_PART_MAP, &PART, view);
    set_air(view);
}
