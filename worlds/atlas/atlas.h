#ifndef ATLAS_ATLAS_H
#define ATLAS_ATLAS_H

#include <diorama/diorama.h>
#include <diorama/map_view.h>

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_RESULTS = 7
};

typedef struct first_run {
    const char *path;
    bool generating; /* on the thread, which is done at 100 percent */
    pthread_t thread;
    atomic_uint percent;
    atomic_bool cancelled;
    dio_error error;
} first_run;

typedef struct atlas {
    struct {
        const char *run, *mode, *layers, *at, *span, *heading, *find, *budget, *panels, *trace;
    } given;
    first_run first;
    dio_map_view *view;
    dio_map_camera first_camera;
    bool panels;

    char query[DIO_MAP_NAME_BYTES];
    dio_map_thing results[MOST_RESULTS];
    int result_count; /* below zero while the names load */
    bool seeking;     /* --find has yet to be answered */

    bool contested; /* the demonstration of overlays is running */
    float seconds;
    uint32_t colors[DIO_MAP_MAX_LOCATIONS];
} atlas;

/* panels.c */
void panels_dress(dio_ui *ui);
void panels_show(atlas *a, dio_app *app);
void panels_show_progress(dio_ui *ui, float share);

/* Selects a thing, and flies to it. */
void panels_visit(atlas *a, dio_map_ref ref);

/* first_run.c. Starting finds the run's path, and may leave it generating; finishing waits for that. */
bool first_run_start(first_run *first, dio_app *app, dio_error *error);
bool first_run_finish(first_run *first, dio_error *error);

#endif
