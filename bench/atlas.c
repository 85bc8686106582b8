/* bench-atlas RUN times|update|submit|draw: streams a run and prints what it measured, as JSON.
 * bench/atlas.js runs it.
 */
#include <diorama/diorama.h>
#include <diorama/map_view.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FRAME_SECONDS (1 / 60.0)
#define SAMPLE_POINTS 3.0f /* of the medium quality */

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    FLIGHT_FRAMES = 900,
    DRAWN_FRAMES = 200, /* along the same path */
    SHRINK = 6 /* of a picture that is drawn. Its samples shrink too, so it calls for the same tiles */
};

/* Mountains in the east of the continent of seed 1, and a capital in the west. */
static const dio_map_point FIRST_STOP = {1937.7, 656.8};
static const dio_map_point SECOND_STOP = {744.7, 806.8};

typedef struct rig {
    dio_app *app;
    dio_map_view *view;
    bool draws;
    double next_frame;
    double cpu_seconds; /* of the latest frame */
} rig;

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void stop_on(bool failed, const dio_error *error) {
    if (failed) {
        fprintf(stderr, "error: %s\n", error->message);
        exit(1);
    }
}

static void frame(rig *r, double seconds) {
    double wait = r->next_frame - dio_clock();
    nanosleep(&(struct timespec){0, (long)(1e9 * fmax(wait, 0))}, NULL);
    r->next_frame = dio_clock() + FRAME_SECONDS;
    double start = thread_seconds();
    dio_error error;
    stop_on(!dio_app_step(r->app, (float)seconds), dio_map_view_error(r->view));
    stop_on(r->draws && !dio_app_draw(r->app, &error), &error);
    r->cpu_seconds = thread_seconds() - start;
}

static void settle(rig *r) {
    do {
        frame(r, FRAME_SECONDS);
    } while (dio_map_view_state(r->view) != DIO_LOAD_READY || !dio_map_view_get_stats(r->view).settled);
}

static rig open_rig(uint32_t shrink) {
    dio_error error;
    rig r = {dio_app_create(
        &(dio_app_desc){.width = WIDTH / shrink, .height = HEIGHT / shrink, .headless = true}, &error)};
    stop_on(!r.app, &error);
    r.view = dio_map_view_create(
        r.app, &(dio_map_view_desc){.sample_points = SAMPLE_POINTS / (float)shrink, .real_time = true},
        &error);
    stop_on(!r.view, &error);
    return r;
}

static void print_leg(const char *name, double start, uint64_t bytes) {
    printf("\"%s\": {\"seconds\": %f, \"bytes\": %.0f}", name, dio_clock() - start, (double)bytes);
}

static void measure_times(const char *run) {
    rig r = open_rig(1);
    double start = dio_clock();
    dio_map_view_open(r.view, run);
    while (dio_map_view_state(r.view) != DIO_LOAD_READY) {
        frame(&r, FRAME_SECONDS);
    }
    print_leg("first", start, dio_map_view_get_stats(r.view).first_picture_bytes);
    settle(&r);
    printf(", ");
    print_leg("whole", start, dio_map_view_get_stats(r.view).fetched_bytes);
    uint64_t before = dio_map_view_get_stats(r.view).fetched_bytes;
    start = dio_clock();
    dio_map_view_set_camera(r.view, &(dio_map_camera){SECOND_STOP, 2});
    settle(&r);
    printf(", ");
    print_leg("jump", start, dio_map_view_get_stats(r.view).fetched_bytes - before);
    dio_app_destroy(r.app);
}

/* In thirds: down from the whole continent, across 60 km of mountains, and back up. */
static dio_map_camera along_flight(dio_map_camera whole, double share) {
    const double CLOSE_KM = 4;
    double depth = fmin(3 * fmin(share, 1 - share), 1);
    double span_km = whole.span_km * pow(CLOSE_KM / whole.span_km, depth);
    return (dio_map_camera){{FIRST_STOP.x - 60 * dio_clamp((float)(3 * share - 1), 0, 1), FIRST_STOP.y},
                            span_km};
}

/* A driver finishes each shader at its first draw. That is timed apart, on a run that is then opened afresh.
 */
static void draw_everything_once(rig *r, const char *run) {
    const double SPANS_KM[] = {0, 300, 2};
    double seconds = 0;
    dio_map_view_open(r->view, run);
    for (size_t i = 0; i < sizeof SPANS_KM / sizeof SPANS_KM[0]; i++) {
        dio_map_view_set_camera(r->view, &(dio_map_camera){FIRST_STOP, SPANS_KM[i]});
        settle(r);
        r->draws = true;
        frame(r, 1);
        r->draws = false;
        seconds += r->cpu_seconds;
    }
    printf("\"firstDrawsMs\": %f, ", 1000 * seconds);
}

/* A driver that really draws is so slow that it gets a small picture, and fewer frames. */
static void measure_flight(const char *run, bool draws, bool small) {
    rig r = open_rig(small ? SHRINK : 1);
    if (draws) {
        draw_everything_once(&r, run);
    }
    dio_map_view_open(r.view, run);
    settle(&r);
    dio_map_camera whole = dio_map_view_camera(r.view);
    r.draws = draws;
    int frames = small ? DRAWN_FRAMES : FLIGHT_FRAMES;
    printf("\"frames\": [");
    for (int i = 0; i < frames; i++) {
        dio_map_camera camera = along_flight(whole, (double)i / frames);
        dio_map_view_set_camera(r.view, &camera);
        frame(&r, FRAME_SECONDS * FLIGHT_FRAMES / frames);
        dio_map_view_stats stats = dio_map_view_get_stats(r.view);
        printf("%s{\"cpu\": %f, \"upload\": %f, \"bytes\": %zu, \"tiles\": %u}", i ? ", " : "",
               1000 * r.cpu_seconds, 1000 * stats.upload_seconds, stats.cache_bytes,
               stats.drawn[DIO_MAP_PASS_TERRAIN]);
    }
    printf("]");
    dio_app_destroy(r.app);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: bench-atlas RUN times|update|submit|draw\n", stderr);
        return 2;
    }
    printf("{");
    if (strcmp(argv[2], "times") == 0) {
        measure_times(argv[1]);
    } else {
        measure_flight(argv[1], strcmp(argv[2], "update") != 0, strcmp(argv[2], "draw") == 0);
    }
    printf("}\n");
    return 0;
}
