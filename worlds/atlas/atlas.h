#ifndef ATLAS_ATLAS_H
#define ATLAS_ATLAS_H

#include <diorama/diorama.h>
#include <diorama/map_view.h>

enum {
    MOST_RESULTS = 7
};

typedef struct atlas {
    struct {
        const char *run, *mode, *layers, *at, *span, *heading, *find, *budget, *panels, *trace;
    } given;
    dio_map_view *view;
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

/* Selects a thing, and flies to it. */
void panels_visit(atlas *a, dio_map_ref ref);

/* first_run.c: the run to show when none is named. NULL if it cannot be made. */
const char *first_run(dio_app *app, dio_error *error);

#endif
