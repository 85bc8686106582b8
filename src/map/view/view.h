#ifndef DIO_MAP_VIEW_VIEW_H
#define DIO_MAP_VIEW_VIEW_H

#include "map/view/labels.h"
#include "map/view/rig.h"

/* A hover or a selection, and how to find it again while it is not exact. */
typedef struct map_attention {
    dio_map_pick pick;
    dio_map_ref sought; /* a kind alone if it was picked by place */
    bool by_place;
} map_attention;

typedef struct map_trace_frame {
    float seconds, elapsed;
    dio_map_camera camera;
    dio_map_view_stats stats;
} map_trace_frame;

typedef struct map_trace_mark {
    uint32_t frame;
    const char *label;
} map_trace_mark;

typedef struct map_trace {
    bool started, running;
    uint32_t most_frames;
    DIO_ARRAY(map_trace_frame) frames;
    DIO_ARRAY(map_trace_mark) marks;
    dio_arena labels;
} map_trace;

struct dio_map_view {
    dio_app *app;
    dio_map_view_desc desc;
    dio_map_style style;
    map_stream *stream; /* NULL without a run */
    dio_load_state state;
    dio_error error;
    uint32_t failures; /* of the stream's, that have been reported */
    uint32_t events;   /* a bit for each */
    dio_map_view_stats stats;

    map_rig rig;
    map_band band;
    dio_map_camera reported_pose;
    dio_map_ref to_frame;
    map_painter painter;
    map_labels labels;
    map_attention attention[2];
    map_trace trace;

    dio_vec2 pointer; /* where it was */
    bool pointing;    /* it has moved, and is no finger */
};

static inline bool map_view_is_open(const dio_map_view *view) {
    return view->stream && map_catalog_is_open(&view->stream->catalog);
}

static inline map_ground map_ground_of(const dio_map_view *view) {
    return (map_ground){view->stream, view->style.exaggeration};
}

static inline map_surroundings map_surroundings_of(const dio_map_view *view) {
    return (map_surroundings){map_ground_of(view), dio_app_aspect(view->app)};
}

static inline const map_policy *map_policy_of(const dio_map_view *view) {
    return &view->stream->catalog.policies[view->band];
}

static inline void map_announce(dio_map_view *view, dio_map_event event) {
    view->events |= 1u << event;
}

/* ---- frame.c ---- */

void dio_map_view_join(dio_map_view *view);

/* In a headless app, streams until nothing more is to come, and returns true. */
bool dio_map_view_wait(dio_map_view *view);

/* Sets the scene's camera from the rig. */
void dio_map_view_aim(dio_map_view *view, float easing);

/* ---- view.c ---- */

void dio_map_view_destroy(dio_map_view *view);

/* ---- pick.c ---- */

/* Neither waits. `ref` is a kind alone for the first. */
dio_map_pick dio_map_pick_at(dio_map_view *view, dio_map_point point, dio_map_kind kind, dio_map_focus focus);
dio_map_pick dio_map_pick_of(dio_map_view *view, dio_map_ref ref);

/* ---- focus.c ---- */

void dio_map_follow_pointer(dio_map_view *view);

/* Corrects what was not exact, and starts a flight that waited for its goal. */
void dio_map_refresh_focus(dio_map_view *view);

/* ---- names.c. Each is false while what it needs is on its way ---- */

bool dio_map_describe(dio_map_view *view, dio_map_ref ref, dio_map_thing *thing);

/* Where a thing is, and a span that shows it. The span is below zero if the run lacks it. */
bool dio_map_locate(dio_map_view *view, dio_map_ref ref, dio_map_point *point, double *span_km);

/* ---- trace.c ---- */

void dio_map_trace_frame(dio_map_view *view, float seconds);
void dio_map_trace_free(map_trace *trace);

#endif
