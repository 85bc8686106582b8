/* A generated run, a headless app that views it, and a server for it, for the view's tests. */
#ifndef DIO_TESTS_MAP_VIEW_FIXTURE_H
#define DIO_TESTS_MAP_VIEW_FIXTURE_H

#include "support/hands.h"
#include "support/stage.h"

#include <diorama/map_view.h>

#include <sys/types.h>

/* The run's folder. CTest generates it once: the smallest preset but one, or the continent in a full run. */
const char *fixture_run(void);

/* A whole file of that run. */
dio_buffer fixture_read(const char *name);

typedef struct viewing {
    dio_app *app;
    dio_map_view *view;
    dio_map_facts facts;
} viewing;

/* Returns once the first picture is there, or cannot be. A NULL run means the fixture's. */
viewing fixture_open(dio_map_view_desc desc, uint32_t width, uint32_t height);

/* Steps until nothing more is to come. */
void fixture_settle(viewing v);
void fixture_look_at(viewing v, dio_map_point center, double span_km);

/* The first thing of a category, such as "capital", with where it is. */
dio_map_pick fixture_find(viewing v, const char *category);

/* Sleeps a moment, and fails the test if it has waited too long since a time. */
void fixture_nap(double since);

/* The caller frees the pixels. */
dio_pixels fixture_capture(viewing v);

/* Also clears the air and makes the backdrop magenta, which counts as a hole where the map must be. */
void fixture_restyle(viewing v, dio_map_mode mode, uint32_t layers);
uint32_t fixture_count_holes(viewing v);

/* A server on loopback for a folder, with the options of tools/js/map-server.js as JSON. */
typedef struct server {
    pid_t process;
    char url[64];
} server;

server fixture_serve(const char *folder, const char *options);
void fixture_stop(server s);

#endif
