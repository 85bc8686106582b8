#include "app/statistics.h"

#include "app/app.h"

#define PERIOD_SECONDS 0.5
#define MEBIBYTE 1048576.0

void dio_statistics_begin_frame(dio_statistics *statistics) {
    if (statistics->shown) {
        double now = dio_clock();
        statistics->worst_seconds = fmax(statistics->worst_seconds, now - statistics->frame_began_at);
        statistics->frame_began_at = now;
        statistics->frames++;
    }
}

void dio_statistics_end_frame(dio_statistics *statistics) {
    statistics->busy_seconds += statistics->shown ? dio_clock() - statistics->frame_began_at : 0;
}

static void write_lines(dio_app *app, double now) {
    dio_statistics *s = &app->statistics;
    dio_renderer_stats render = dio_renderer_get_stats(app->renderer);
    dio_assets_stats assets = dio_assets_get_stats(app->assets);
    s->lines.size = 0;
    if (s->frames > 0) {
        dio_buffer_format(&s->lines, "Frames a second\t%.0f\nLongest frame\t%.1f ms\nMain thread\t%.2f ms\n",
                          s->frames / (now - s->period_began_at), s->worst_seconds * 1000,
                          s->busy_seconds * 1000 / s->frames);
    }
    dio_buffer_format(&s->lines,
                      "Draw calls\t%u\nInstances\t%.0f\nTriangles\t%.0f\nEntities\t%u\nLoading\t%u\n"
                      "Memory\t%.1f MiB\nGPU memory\t%.1f MiB\nPixels\t%u \xC3\x97 %u\n",
                      render.total.draw_calls, (double)render.total.instances, (double)render.total.triangles,
                      dio_scene_count(app->scene), assets.requested - assets.settled,
                      (double)dio_memory_get_stats().live_bytes / MEBIBYTE,
                      (double)render.gpu_bytes / MEBIBYTE, app->desc.width, app->desc.height);
    *s = (dio_statistics){true, s->frame_began_at, now, .lines = s->lines};
}

void dio_statistics_update(dio_app *app) {
    dio_statistics *s = &app->statistics;
    bool toggled = dio_key_pressed(app, DIO_KEY_F3);
    if (toggled && s->shown) {
        dio_statistics_close(app);
    } else if (toggled || s->shown) {
        s->frame_began_at = toggled ? dio_clock() : s->frame_began_at;
        bool changed = toggled || s->frame_began_at - s->period_began_at >= PERIOD_SECONDS;
        if (changed) {
            write_lines(app, s->frame_began_at);
        }
        dio_statistics_show(app, dio_buffer_text(&s->lines), changed);
    }
}

void dio_statistics_close(dio_app *app) {
    if (app->statistics.shown) {
        dio_statistics_show(app, NULL, true);
    }
    dio_buffer_free(&app->statistics.lines);
    app->statistics = (dio_statistics){0};
}
