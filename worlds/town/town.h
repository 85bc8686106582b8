/* The Town: a walled town in a wide land, to walk through. docs/town.md is its manual. */
#ifndef TOWN_H
#define TOWN_H

#include <diorama/actions.h>
#include <diorama/animator.h>
#include <diorama/boom.h>
#include <diorama/diorama.h>
#include <diorama/editor.h>
#include <diorama/outdoors.h>
#include <diorama/walker.h>
#include <diorama/water.h>

enum {
    FIRST_START_TILE = DIO_FIRST_TILE + 1,
    LAST_START_TILE = DIO_FIRST_TILE + DIO_LAND_CHUNKS * DIO_CHUNK_TILES - 1,
    MOST_POOLS = 16,
    LIT_LAMPS = 8,
    CRITTER_RING = 1, /* chunks */
    CRITTER_PLOTS = 2 * CRITTER_RING + 1,
    CRITTERS_IN_A_PLOT = 4,
    SPECIES = 3
};

/* All that stands still, or is only for show. */
typedef struct scenery {
    dio_registry models;
    dio_finishes *finishes;
    const char *layout_path;
    dio_data kinds_file, layout_file;
    dio_json *kinds; /* each kind's own entry, for what the plan does not hold */
    dio_land_plan *plan;
    dio_prop_look *looks;
    dio_land *land;
    dio_terrain *terrain;
    dio_grass *grass;
    dio_atmosphere *atmosphere;
    dio_water *pools[MOST_POOLS];
    uint32_t pool_count, next_capture;
    dio_entity lamps[LIT_LAMPS];
    dio_terrain_stats mounted;
} scenery;

typedef struct hero {
    dio_entity entity;
    dio_model model;
    dio_animator *animator;
    dio_walker walker;
    dio_boom boom;
    dio_dvec3 home, feet; /* the latter as drawn */
    float owed_seconds;
    bool jumped, landed, dashed, splashed; /* in this frame */
} hero;

typedef struct critter {
    dio_entity entity;
    const struct species *species;
    dio_dvec3 home, place;
    float heading, wanted_heading;
    float left_seconds; /* of moving or resting */
    bool moving;
} critter;

typedef struct critters {
    dio_model models[SPECIES];
    struct plot {
        uint32_t stamp;
        critter members[CRITTERS_IN_A_PLOT];
    } plots[CRITTER_PLOTS][CRITTER_PLOTS];
    dio_rng chance;
} critters;

typedef struct soundscape {
    dio_data file;
    dio_voice wind, rain, birds, crickets, fountain;
    uint32_t thundered; /* the last strike's number */
    float since_stroke;
} soundscape;

typedef struct town {
    struct {
        const char *time, *weather, *clock, *at, *heading, *layout, *models, *edit;
    } given;
    dio_flag flags[9];

    dio_app *app;
    dio_scene *scene;
    dio_assets *assets;
    const char *settings; /* whose preferences keep them; NULL when headless */
    dio_quality preset;
    bool shadows;
    dio_outdoor_quality quality;
    dio_weather_clock clock;
    scenery scenery;
    hero hero;
    critters critters;
    soundscape sound;
    dio_editor *editor;
    dio_editor_desc editing;
    dio_item_kind *palette;
    bool menu_open;
    bool paced;    /* keep to the time budget even when headless, as the benchmark does */
    float seconds; /* since it began */
} town;

/* `t` outlives the app. */
dio_app_desc town_app(town *t);

/* ---- scenery.c ---- */

void scenery_request(town *t);

/* Once the files are there. It starts the models' loads. False, with the cause logged, on failure. */
bool scenery_build(town *t);
void scenery_update(town *t, dio_dvec3 focus, const dio_dvec3 *feet, uint32_t count, float seconds);
void scenery_destroy(town *t);
dio_model scenery_model(town *t, const char *key);

/* ---- fixtures.c: the water, lamplight and titles that props and areas bring with them ---- */

/* Each adds to its document's report what the plan's reader does not know about. */
void fixtures_check_kind(const dio_json *kind);
void fixtures_check_layout(const town *t, const dio_land_plan *plan, const dio_json *layout);
bool fixtures_build(town *t);
void fixtures_light(town *t, dio_dvec3 focus);
void fixtures_label(town *t);
void fixtures_capture(town *t);

/* The nearest prop whose kind has that member, or NULL. */
const dio_prop *fixtures_nearest(const town *t, const char *member, dio_dvec3 place);

/* ---- hero.c ---- */

void hero_request(town *t);
bool hero_begin(town *t, dio_dvec3 place, float heading);
void hero_place(town *t, dio_dvec3 place, float heading);
void hero_update(town *t, float seconds);

/* ---- critters.c ---- */

void critters_request(town *t);
void critters_update(town *t, float seconds);

/* ---- sound.c ---- */

void sound_begin(town *t);
void sound_update(town *t, float seconds);

/* What the hero stands on: the cue of a footstep is "step_" and this. */
const char *sound_underfoot(const town *t);

/* ---- edit.c ---- */

bool edit_begin(town *t);
void edit_update(town *t, float seconds);

/* ---- menu.c ---- */

void menu_begin(town *t);
void menu_update(town *t);
void menu_choose_preset(town *t, dio_quality preset);

#endif
