/* The Town: a walled town in a wide land, to walk through. docs/town.md is its manual. */
#ifndef TOWN_H
#define TOWN_H

#include <diorama/actions.h>
#include <diorama/animator.h>
#include <diorama/boom.h>
#include <diorama/client.h>
#include <diorama/diorama.h>
#include <diorama/editor.h>
#include <diorama/outdoors.h>
#include <diorama/realm.h>
#include <diorama/water.h>

#define PROGRAM "The Town"
#define LONE_PLAYER 0x10000 /* the id of whoever plays offline */
#define MARGIN 12.0f        /* points */
#define PLATE 0x1E2233B0
#define CREAM 0xFFF3D9FF

enum {
    FIRST_START_TILE = DIO_FIRST_TILE + 1,
    LAST_START_TILE = DIO_FIRST_TILE + DIO_LAND_CHUNKS * DIO_CHUNK_TILES - 1,
    CHARACTERS = 4,
    OUTFITS = 8,
    MOST_PEOPLE = 64,
    CHAT_LINES = 8,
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
    const dio_land *land;
    dio_land *own_land; /* the editor generates its own */
    dio_terrain *terrain;
    dio_grass *grass;
    dio_atmosphere *atmosphere;
    dio_water *pools[MOST_POOLS];
    uint32_t pool_count, next_capture;
    dio_entity lamps[LIT_LAMPS];
    dio_terrain_stats mounted;
} scenery;

/* The realm, here or far away. */
typedef struct session {
    dio_data script_file;
    dio_realm *realm; /* NULL when it is a server's */
    dio_client *client;
    dio_client_state state;
    double began, polled; /* by dio_clock, while it arrives */
} session;

/* A player, as drawn. */
typedef struct person {
    uint64_t id; /* zero if there is none */
    uint32_t character, outfit;
    dio_entity entity;
    dio_animator *animator;
} person;

typedef struct chat {
    struct chat_line {
        uint64_t who;
        uint32_t color;
        float at;
        char name[4 * DIO_NAME_LETTERS + 1];
        char text[DIO_NEWS_BYTES];
    } lines[CHAT_LINES]; /* the newest first */
    bool typing;
    char typed[DIO_CHAT_LETTERS + 1];
} chat;

typedef struct toolbelt {
    bool armed;
    dio_edit edit;
    dio_entity ghost;
    uint32_t ghost_kind;
    float wait_seconds;  /* before a held button repeats */
    dio_dvec3 last_used; /* the target of this press's latest edit */
    bool held;
} toolbelt;

typedef struct hero {
    person figure;
    dio_walker walker; /* as predicted */
    dio_boom boom;
    dio_dvec3 feet; /* as drawn */
    float side;     /* of the camera: 1 is the right shoulder, and 0 is behind */
    bool hidden;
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
        const char *time, *weather, *clock, *at, *heading, *layout, *models, *edit, *connect;
    } given;
    dio_flag flags[10];

    dio_app *app;
    dio_scene *scene;
    dio_assets *assets;
    const char *settings; /* whose preferences keep them; NULL when headless */
    dio_quality preset;
    bool shadows;
    dio_outdoor_quality quality;
    dio_weather_clock clock;
    scenery scenery;
    session session;
    hero hero;
    dio_model characters[CHARACTERS];
    person people[MOST_PEOPLE];
    chat chat;
    toolbelt tools;
    critters critters;
    soundscape sound;
    dio_editor *editor;
    dio_editor_desc editing;
    dio_item_kind *palette;
    bool menu_open, map_open;
    bool paced;    /* keep to the time budget even when headless, as the benchmark does */
    float seconds; /* since it began */
} town;

/* `t` outlives the app. */
dio_app_desc town_app(town *t);

/* ---- scenery.c ---- */

void scenery_request(town *t);

/* Once the files are there. It starts the models' loads. False, with the cause logged, on failure. */
bool scenery_read(town *t);

/* Once the land is there too. */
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

bool hero_begin(town *t);
void hero_update(town *t, float seconds);

/* Offline only. The land there has arrived when it returns. */
void hero_place(town *t, dio_dvec3 place, float heading);

/* ---- session.c ---- */

/* `start` is X, Z and a heading, or NULL for wherever the player last was. False, with the cause logged, on
 * failure. */
bool session_open(town *t, const double *start);

/* Moves the arrival along, until the state is no longer DIO_CLIENT_CONNECTING. */
dio_client_state session_arrive(town *t);
void session_close(town *t);

/* ---- people.c ---- */

void people_request(town *t);
void person_show(town *t, person *p, const dio_player *player, float seconds);
void people_update(town *t, float seconds);
void people_destroy(town *t);

/* ---- chat.c, tools.c and map.c ---- */

void chat_listen(town *t);
void chat_show(town *t);
void tools_update(town *t, float seconds);
void map_show(town *t);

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
