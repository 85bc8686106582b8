/* The town: each pass at the fountain on every preset, and the worst frame of a long walk. */
#include "town.h"

#include <stdio.h>
#include <stdlib.h>

#define FRAME_SECONDS (1 / 60.0f)
#define CIRCUIT_TILES 2000.0
#define DASH_SPEED 9.3

enum {
    PRESETS = 3,
    ROUNDS = 5,
    FRAMES = 6, /* in a round: a whole cycle of the captures */
    WALK_FRAMES = (int)(CIRCUIT_TILES / DASH_SPEED * 60)
};

static const dio_quality QUALITIES[PRESETS] = {DIO_QUALITY_LOW, DIO_QUALITY_MEDIUM, DIO_QUALITY_HIGH};

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)(share * (double)(count - 1))];
}

typedef struct figures {
    double passes[DIO_PASS_LIMIT + 1][ROUNDS]; /* milliseconds; the last is the whole frame */
    uint32_t draws[DIO_PASS_LIMIT + 1];        /* the most in any frame */
} figures;

static void time_round(town *t, figures *f, int round) {
    for (int frame = -1; frame < FRAMES; frame++) { /* the first may make new targets */
        double started = dio_clock();
        dio_app_step(t->app, FRAME_SECONDS);
        dio_app_draw(t->app, NULL);
        dio_renderer_stats stats = dio_renderer_get_stats(dio_app_renderer(t->app));
        stats.total.seconds = dio_clock() - started;
        for (int i = 0; i <= DIO_PASS_LIMIT; i++) {
            const dio_pass_stats *pass = i < DIO_PASS_LIMIT ? &stats.passes[i] : &stats.total;
            f->passes[i][round] += frame < 0 ? 0 : 1000 * pass->seconds / FRAMES;
            f->draws[i] = pass->draw_calls > f->draws[i] ? pass->draw_calls : f->draws[i];
        }
    }
}

static void bench_fountain(town *t) {
    static figures all[PRESETS];
    dio_renderer_time_passes(dio_app_renderer(t->app), dio_clock);
    for (int i = 0; i < PRESETS; i++) { /* a software driver compiles each state when it first meets it */
        menu_choose_preset(t, QUALITIES[i]);
        time_round(t, &(figures){0}, 0);
    }
    for (int i = 0; i < ROUNDS * PRESETS; i++) {
        menu_choose_preset(t, QUALITIES[i % PRESETS]);
        time_round(t, &all[i % PRESETS], i / PRESETS);
    }
    printf("\nAt the fountain, on %s: mean ms a frame (most draw calls)\n  %-12s%16s%16s%16s\n",
           dio_renderer_device(dio_app_renderer(t->app)), "", "low", "medium", "high");
    dio_renderer_stats names = dio_renderer_get_stats(dio_app_renderer(t->app));
    for (int i = 0; i <= DIO_PASS_LIMIT; i++) {
        const char *name = i < DIO_PASS_LIMIT ? names.passes[i].name : "whole frame";
        for (int preset = 0; name && preset < PRESETS; preset++) {
            printf("%s%-*s%10.1f (%3u)%s", preset ? "" : "  ", preset ? 0 : 12, preset ? "" : name,
                   quantile(all[preset].passes[i], ROUNDS, 0.5), all[preset].draws[i],
                   preset == PRESETS - 1 ? "\n" : "");
        }
    }
    printf("  Low takes %.2f of high's time; the target is at most 0.33.\n",
           quantile(all[0].passes[DIO_PASS_LIMIT], ROUNDS, 0.5) /
               quantile(all[PRESETS - 1].passes[DIO_PASS_LIMIT], ROUNDS, 0.5));
}

static void bench_streaming(town *t) {
    static double frames[WALK_FRAMES];
    uint32_t builds = 0;
    uint32_t most_waiting = 0;
    for (int frame = -1; frame < WALK_FRAMES; frame++) {
        double angle = 2 * M_PI * frame / WALK_FRAMES;
        double radius = CIRCUIT_TILES / (2 * M_PI);
        dio_dvec3 place = {72 + radius * sin(angle), 0, 72 + radius * cos(angle)};
        if (frame < 0) {
            hero_place(t, place, 0);
        }
        dio_realm_teleport(t->session.realm, LONE_PLAYER, (dio_vec2){(float)place.x, (float)place.z}, 0);
        t->paced = frame >= 0;
        double started = dio_clock();
        dio_app_step(t->app, FRAME_SECONDS);
        frames[frame < 0 ? 0 : frame] = 1000 * (dio_clock() - started);
        builds = frame < 0 ? t->scenery.mounted.builds : builds;
        most_waiting = t->scenery.mounted.waiting > most_waiting ? t->scenery.mounted.waiting : most_waiting;
    }
    double median = quantile(frames, WALK_FRAMES, 0.5);
    printf("\nA circuit of %.0f tiles at a dash, on high: ms to update a frame, without drawing it\n"
           "  median %.2f, 99th percentile %.2f, worst %.2f; the budget for mounting is %.0f\n"
           "  %u parts were built, and at most %u chunks waited\n",
           CIRCUIT_TILES, median, quantile(frames, WALK_FRAMES, 0.99), quantile(frames, WALK_FRAMES, 1),
           1000 * DIO_MOUNT_SECONDS, t->scenery.mounted.builds - builds, most_waiting);
}

int main(void) {
    static town t = {.given = {.time = "day", .weather = "clear", .at = "72,79"}};
    dio_app_desc desc = town_app(&t);
    desc.headless = true;
    desc.width = 640;
    desc.height = 360;
    dio_error error = {.message = "the town did not load"};
    dio_app *app = dio_app_create(&desc, &error);
    if (!app || !dio_app_step(app, FRAME_SECONDS) || !dio_app_draw(app, &error)) {
        fprintf(stderr, "error: %s\n", error.message);
        dio_app_destroy(app);
        return 1;
    }
    bench_fountain(&t);
    bench_streaming(&t);
    dio_app_destroy(app);
    return 0;
}
