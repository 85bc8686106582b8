/* The zoom trace: what the camera and the streaming did in each frame. */
#include "map/view/view.h"

enum {
    TRACE_VERSION = 1,
    DEFAULT_FRAMES = 3600
};

void dio_map_trace_free(map_trace *trace) {
    dio_array_free(&trace->frames);
    dio_array_free(&trace->marks);
    dio_arena_free(&trace->labels);
}

void dio_map_view_start_trace(dio_map_view *view, uint32_t most_frames) {
    dio_map_trace_free(&view->trace);
    view->trace = (map_trace){true, true, most_frames ? most_frames : DEFAULT_FRAMES};
}

void dio_map_view_mark_trace(dio_map_view *view, const char *label) {
    map_trace *trace = &view->trace;
    if (trace->running) {
        (void)dio_array_push(&trace->marks,
                             (map_trace_mark){trace->frames.count, dio_arena_string(&trace->labels, label)});
    }
}

void dio_map_view_stop_trace(dio_map_view *view) {
    view->trace.running = false;
}

void dio_map_trace_frame(dio_map_view *view, float seconds) {
    map_trace *trace = &view->trace;
    if (trace->running) {
        float elapsed =
            seconds + (trace->frames.count ? trace->frames.items[trace->frames.count - 1].elapsed : 0);
        trace->running =
            dio_array_push(&trace->frames,
                           (map_trace_frame){seconds, elapsed, dio_map_view_camera(view), view->stats}) &&
            trace->frames.count < trace->most_frames;
    }
}

static void write_frame(dio_json_writer *json, const map_trace_frame *frame) {
    const dio_map_view_stats *stats = &frame->stats;
    const struct {
        const char *key;
        double value;
    } NUMBERS[] = {
        {"xKm", frame->camera.center.x},
        {"yKm", frame->camera.center.y},
        {"spanKm", frame->camera.span_km},
        {"tiles", stats->drawn[DIO_MAP_PASS_TERRAIN]},
        {"standIns", stats->stand_ins},
        {"coarsestLevel", stats->coarsest_level},
        {"finestLevel", stats->finest_level},
        {"labels", stats->drawn[DIO_MAP_PASS_LABEL]},
        {"inFlight", stats->in_flight},
        {"waiting", stats->waiting},
        {"cacheBytes", (double)stats->cache_bytes},
        {"fetchedBytes", (double)stats->fetched_bytes},
    };
    dio_json_open(json, NULL, '{');
    dio_json_write_float(json, "seconds", frame->elapsed);
    dio_json_write_float(json, "frameMs", 1000 * frame->seconds);
    dio_json_write_float(json, "uploadMs", (float)(1000 * stats->upload_seconds));
    dio_json_write_string(json, "band", frame->camera.band);
    dio_json_write_bool(json, "settled", stats->settled);
    for (size_t i = 0; i < DIO_COUNT(NUMBERS); i++) {
        dio_json_write_number(json, NUMBERS[i].key, NUMBERS[i].value);
    }
    dio_json_close(json, '}');
}

char *dio_map_view_trace_json(const dio_map_view *view) {
    const map_trace *trace = &view->trace;
    if (!trace->started) {
        return NULL;
    }
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "version", TRACE_VERSION);
    dio_json_write_bool(&json, "running", trace->running);
    dio_json_open(&json, "marks", '[');
    dio_array_each (mark, &trace->marks) {
        dio_json_open(&json, NULL, '{');
        dio_json_write_number(&json, "frame", mark->frame);
        dio_json_write_string(&json, "label", mark->label);
        dio_json_close(&json, '}');
    }
    dio_json_close(&json, ']');
    dio_json_open(&json, "frames", '[');
    dio_array_each (frame, &trace->frames) {
        write_frame(&json, frame);
    }
    dio_json_close(&json, ']');
    dio_json_close(&json, '}');
    return dio_json_finish(&json);
}
