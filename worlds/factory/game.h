/* The whole program's state. docs/factory.md is its manual. */
#ifndef FACTORY_GAME_H
#define FACTORY_GAME_H

#include "icons.h"
#include "showroom.h"
#include "simulation/simulation.h"
#include "tools.h"

#include <diorama/isometric.h>

typedef struct game_options {
    const char *data, *load, *showroom, *stress, *era, *zoom; /* as on the command line, or NULL */
} game_options;

typedef struct game {
    game_options options;
    const char *save_name; /* among the user's preferences. NULL, as in a headless run, keeps nothing */
    dio_data codex_file, shapes_file, save_file;
    uint32_t stress, era;

    codex book;
    models set;
    icons pictures;
    dio_texture vignette;

    simulation *sim; /* NULL in the showroom */
    showroom *exhibits;
    const snapshot *state;
    float ticks_owed;
    view *shown;
    dio_isometric rig;
    tools hand;

    dio_error notice; /* its status is DIO_OK for good news */
    float notice_seconds;
} game;

/* The callbacks, for a game that starts zeroed but for its options. */
dio_app_desc game_app(game *g);

/* Each says how it went in the notice. A failure changes nothing. */
void game_save(game *g);
void game_load(game *g, dio_app *app);
void game_export(game *g);

/* Starts to open an exported file or, without a path, plays the one that has arrived since. */
void game_import(game *g, dio_app *app, const char *path);

#endif
