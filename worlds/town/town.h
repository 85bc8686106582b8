/* The Town: a walled town in a wide land, to walk through. docs/town.md is its manual. */
#ifndef TOWN_H
#define TOWN_H

#include <diorama/actions.h>
#include <diorama/animator.h>
#include <diorama/boom.h>
#include <diorama/build_tool.h>
#include <diorama/client.h>
#include <diorama/contact_shadow.h>
#include <diorama/diorama.h>
#include <diorama/editor.h>
#include <diorama/outdoors.h>
#include <diorama/realm.h>
#include <diorama/talk.h>
#include <diorama/water.h>

#define PROGRAM "The Town"
#define LONE_PLAYER 0x10000 /* the id of whoever plays offline */
#define PICKER_PAD_HELP "Left and right: character. Up and down: outfit."
#define DOT "   ·   "

/* Points. */
#define MARGIN 12.0f
#define BUTTON 34.0f
#define MENU_WIDTH 310.0f
#define SPEAKING_MARK 12.0f
#define LEAST_WIDE_SCREEN 660.0f /* a narrower one has no room for the minimap */

#define PLATE 0x1E2233B0
#define CREAM 0xFFF3D9FF
#define INK 0x2D2433FF
#define ORACLE_BLUE 0x7FD0FFFF
#define REFUSAL_RED 0xFF9C8FFF
#define SPEAKING_GREEN 0x7DFF9BFF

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
    SPECIES = 3,
    CHART_CHUNKS = 8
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
    uint32_t *map_colors; /* for each kind; zero if it has none */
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
    dio_entity entity, shadow;
    dio_animator *animator;
    dio_dvec3 feet;
    const char *gait; /* NULL until it has been shown */
    bool dashing, swimming;
    float depth;      /* of the water above its feet */
    float fall_speed; /* the fastest since it left the ground */
    float since_stroke;
} person;

typedef struct chat {
    struct chat_line {
        uint64_t who;
        uint32_t color;
        float at;
        char name[4 * DIO_MAX_NAME_LETTERS + 1];
        char text[DIO_NEWS_BYTES];
    } lines[CHAT_LINES]; /* the newest first */
    bool typing;
    char typed[DIO_MAX_CHAT_LETTERS + 1];
} chat;

typedef struct toolbelt {
    bool armed;
    dio_build_tool hand;
    float wheel; /* notches not yet acted on */
} toolbelt;

typedef struct picker {
    dio_profile chosen;
    bool used, unsent;
    float wait_seconds;
} picker;

/* Which of a page's lines of settings a gamepad is on. The rest is gathered as the page is shown. */
typedef struct pad_focus {
    uint32_t line, lines;
    const char *label;
} pad_focus;

typedef struct preview {
    dio_scene *scene; /* NULL until it is first shown */
    dio_texture picture;
    dio_entity figure;
    float turn, pointer_x;
    float shown_at;
} preview;

/* What the map keeps between frames. */
typedef struct chart {
    dio_texture far, near;
    uint32_t stamps[CHART_CHUNKS][CHART_CHUNKS]; /* of the chunks that `near` holds, which wrap round it */
    uint32_t far_stamps[DIO_LAND_CHUNKS][DIO_LAND_CHUNKS];
    float tiles; /* across the full map */
} chart;

typedef struct voice {
    dio_talk *talk; /* NULL while it is off */
    dio_talk_stats status;
    bool open_microphone;
} voice;

typedef struct hero {
    person figure;
    dio_walker walker; /* as predicted */
    dio_boom boom;
    dio_dvec3 feet; /* as drawn */
    float side;     /* of the camera: 1 is the right shoulder, and 0 is behind */
    bool hidden;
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
        int32_t x, z;
        bool loaded;
        critter members[CRITTERS_IN_A_PLOT];
    } plots[CRITTER_PLOTS][CRITTER_PLOTS];
    dio_random chance;
} critters;

typedef struct soundscape {
    dio_data file;
    dio_voice wind, rain, birds, crickets, fountain;
    uint32_t thundered; /* the last strike's number */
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
    const char *save;     /* whose saved world a run that must repeat uses; NULL, except in tests */
    dio_quality preset;
    bool shadows;
    dio_outdoor_quality quality;
    dio_weather_clock clock;
    scenery scenery;
    session session;
    hero hero;
    dio_model characters[CHARACTERS];
    dio_mesh contact_shadow;
    person people[MOST_PEOPLE];
    chat chat;
    toolbelt tools;
    picker picker;
    preview preview;
    chart chart;
    voice voice;
    critters critters;
    soundscape sound;
    dio_editor *editor;
    dio_editor_desc editing;
    dio_item_kind *palette;
    enum {
        KEYBOARD,
        PAD,
        TOUCH
    } device; /* the last one used */
    enum {
        PAGE_YOU,
        PAGE_SOUND,
        PAGE_VIEW,
        PAGE_WORLD,
        PAGES
    } menu_page;
    pad_focus pad;
    bool menu_open, map_open, welcoming;
    float entered_seconds; /* when the welcome ended */
    bool paced;            /* keep to the time budget even when headless, as the benchmark does */
    float seconds;         /* since it began */
    double frame_began;    /* by dio_clock */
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

/* ---- fixtures.c: the water and lamplight that props and areas bring with them ---- */

/* Each adds to its document's report what the plan's reader does not know about. */
void fixtures_check_kind(const dio_json *kind);
void fixtures_check_layout(const town *t, const dio_land_plan *plan, const dio_json *layout);
bool fixtures_build(town *t);
void fixtures_light(town *t, dio_dvec3 focus);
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

/* Of their name and their plot. One who is away has a neutral one. */
uint32_t people_color(const town *t, uint64_t who);

/* The hero's first. Returns how many. */
uint32_t people_feet(const town *t, dio_dvec3 feet[MOST_PEOPLE + 1]);

/* Or spray, where that is on water. `lift` is metres a second. */
void people_raise_dust(town *t, dio_dvec3 place, uint32_t count, float width, float lift);

/* ---- hud.c, nameplates.c, tools.c, map.c and map_ground.c ---- */

void hud_update(town *t, float seconds);

/* `key` is shown before the label. Returns whether it was clicked. */
bool hud_button(dio_ui *ui, dio_area area, const char *label, const char *key, bool lit);
void nameplates_show(town *t);
void nameplates_draw_mark(town *t, dio_vec2 left, bool speaking);
void tools_begin(town *t);
void tools_update(town *t, float seconds);
void tools_show_plots(town *t);
void map_show(town *t);

/* The minimap's. Zero on a screen that has no room for it. */
float map_corner_side(const dio_ui *ui);

/* Paint for the square of the whole land, and for that of a chunk within three of the hero's. */
dio_fill map_far_ground(town *t);
dio_fill map_near_ground(town *t, const dio_land_chunk *chunk);

/* ---- chat.c ---- */

void chat_listen(town *t);
void chat_tell(town *t, uint32_t color, const char *text);
void chat_show(town *t, bool start_typing);

/* NULL if nothing of theirs is among the last lines. */
const struct chat_line *chat_latest(const town *t, uint64_t who);

/* ---- voice.c ---- */

void voice_begin(town *t);
void voice_switch(town *t, bool on);
void voice_hear(town *t, const dio_news *news);
void voice_update(town *t, float seconds);
bool voice_is_speaking(const town *t, uint64_t who);
void voice_show_settings(town *t, dio_ui *ui);
void voice_show_state(town *t, dio_vec2 top_right);

/* ---- critters.c ---- */

void critters_request(town *t);
void critters_update(town *t, float seconds);

/* ---- sound.c ---- */

void sound_begin(town *t);
void sound_update(town *t);
void sound_play(town *t, const char *cue, dio_dvec3 place);
void sound_step(town *t, const person *p);

/* What they stand on: the cue of a footstep is "step_" and this. */
const char *sound_underfoot(const town *t, const person *p);

/* ---- edit.c ---- */

bool edit_begin(town *t);
void edit_update(town *t, float seconds);

/* ---- menu.c, welcome.c, picker.c and preview.c ---- */

void menu_begin(town *t);
void menu_show(town *t, dio_ui *ui);
void menu_choose_preset(town *t, dio_quality preset);

/* One of `count` choices, moved round by two of a gamepad's buttons. */
uint32_t menu_step(const town *t, dio_key back, dio_key forth, uint32_t choice, uint32_t count);

/* Counts the next line of settings, and outlines the widget with that label while a gamepad is on it. Returns
 * what the gamepad then does: -1 for left, 1 for right or South, and otherwise 0. */
int menu_line(town *t, const char *label);
void welcome_begin(town *t);
void welcome_show(town *t, dio_ui *ui);
void picker_show(town *t, dio_ui *ui);
void picker_update(town *t, float seconds);

/* The hero's profile, with what has been chosen even if the realm has yet to hear of it. */
dio_profile picker_looks(const town *t);
void preview_show(town *t, dio_area area, uint32_t character, uint32_t outfit);
void preview_draw(town *t);

#endif
