/* The Courtyard: win the crown back from the Jelly King. docs/courtyard.md is its manual. */
#ifndef COURTYARD_H
#define COURTYARD_H

#include <diorama/diorama.h>
#include <diorama/effects.h>
#include <diorama/game.h>
#include <diorama/host.h>

enum {
    FULL_HEARTS = 4,
    MOST_FOES = 32
};

#define FAINT_SECONDS 1.6f /* the screen is darkest, and the hero is carried back, halfway through */

typedef enum quest_stage {
    STAGE_SWORD,
    STAGE_GUARDS,
    STAGE_KING,
    STAGE_CROWN,
    STAGE_WON,
} quest_stage;

typedef enum foe_mood {
    FOE_ROAMING,
    FOE_CROUCHING,
    FOE_LEAPING,
    FOE_DAZED,
    FOE_BURSTING,
} foe_mood;

typedef struct foe {
    dio_entity entity;
    foe_mood mood;
    float seconds; /* in that mood */
    int health, full_health;
    float sight, reach, leap; /* metres, metres, and its speed upwards */
    dio_color color;
    bool guards; /* the gate stays shut until it is beaten */
    bool heavy;  /* a blow does not stop its attack */
} foe;

/* All that starting again forgets. */
typedef struct attempt {
    dio_game *game;
    dio_actor *hero;
    foe foes[MOST_FOES];
    int foe_count;
    int hearts, coins, all_coins;
    bool armed, won;
    quest_stage stage;
    float seconds;       /* played */
    float stage_seconds; /* since the stage changed */
    float swing_left, safe_left, faint_left;
    dio_dvec3 gate_open;
    float gate_share; /* from 0, shut, to 1 */
} attempt;

typedef struct progress {
    dio_call call;           /* for the save, until it has been read */
    dio_json_writer claimed; /* the ids of what this attempt has taken or beaten */
    bool writable, changed;
} progress;

typedef struct courtyard {
    dio_app *app;
    dio_scene *scene;
    dio_audio *audio;
    dio_actions *actions;
    dio_level level;
    dio_data sounds;
    dio_texture heart_icon, coin_icon;
    attempt now;
    progress progress;
    float best_seconds; /* zero before the first win */
    bool paused;
} courtyard;

/* `c` starts zeroed, and outlives the app. */
dio_app_desc courtyard_app(courtyard *c);

/* ---- quest.c ---- */

void quest_begin(courtyard *c);
void quest_tick(courtyard *c, float seconds);
void quest_touch(courtyard *c, dio_entity thing);

/* Takes a pickup or a beaten foe out of the level, and gives the hero what it is worth. */
void quest_claim(courtyard *c, dio_entity thing);
int quest_guards_left(const courtyard *c);

/* ---- progress.c ---- */

void progress_request(courtyard *c);
void progress_restore(courtyard *c);
void progress_note(courtyard *c, dio_entity thing);
void progress_forget(courtyard *c);
void progress_save(courtyard *c);

/* ---- fight.c ---- */

void fight_begin(courtyard *c);
void fight_tick(courtyard *c, float seconds);
void throw_sparks(courtyard *c, dio_dvec3 at, dio_color color, uint32_t count);

/* ---- hud.c ---- */

void hud_begin(courtyard *c);

/* Returns whether the player has asked to start again. */
bool hud_update(courtyard *c);

#endif
