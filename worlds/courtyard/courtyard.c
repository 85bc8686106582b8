/* The program's life: loading, starting an attempt, and the order of a frame. */
#include "courtyard.h"

#define LOOK_ABOVE_METRES 1.25 /* the hero stands low in the picture, and the castle shows */
#define VICTORY_TURN_RATE 0.25f
#define AMBIENCE_VOLUME 0.35f

enum {
    ICON_PIXELS = 96
};

static dio_texture open_icon(dio_app *app, const char *path) {
    return dio_texture_compose(dio_app_assets(app),
                               &(dio_compose_desc){ICON_PIXELS, ICON_PIXELS, {dio_app_path(app, path)}});
}

static void start(dio_app *app) {
    courtyard *c = dio_app_user(app);
    dio_assets *assets = dio_app_assets(app);
    *c = (courtyard){app, dio_app_scene(app), dio_app_audio(app), dio_app_actions(app)};
    if (!c->audio || !c->actions) {
        dio_app_quit(app, 1);
        return;
    }
    c->level = dio_level_open(assets, &(dio_level_desc){dio_app_path(app, "scenes3d/manifest.json")});
    c->sounds = dio_data_open(assets, dio_app_path(app, "sounds.json"));
    c->heart_icon = open_icon(app, "icons/heart.svg");
    c->coin_icon = open_icon(app, "icons/coin.svg");
    dio_action_define(c->actions,
                      &(dio_action){"attack", "Attack", {DIO_KEY_J, DIO_MOUSE_LEFT, DIO_PAD_WEST}});
    hud_begin(c);
    progress_request(c);
}

static void tick(void *user, dio_game *game, float seconds) {
    (void)game;
    fight_tick(user, seconds);
    quest_tick(user, seconds);
}

static void contact(void *user, dio_game *game, const dio_game_contact *contact) {
    if (contact->kind == DIO_SENSOR_BEGIN && dio_same(contact->b, dio_game_player(game)->entity)) {
        quest_touch(user, contact->a);
    }
}

static void begin_attempt(courtyard *c) {
    dio_error error;
    dio_game_destroy(c->now.game);
    dio_game *game = dio_game_create(
        c->app, &(dio_game_desc){c->level, .tick = tick, .contact = contact, .user = c}, &error);
    c->now = (attempt){game, game ? dio_game_player(game) : NULL, .hearts = FULL_HEARTS};
    c->paused = false;
    progress_forget(c);
    if (!c->now.hero) {
        dio_app_fail(c->app, 1, "%s",
                     game ? "the scene needs a camera that follows the hero" : error.message);
        return;
    }
    fight_begin(c);
    quest_begin(c);
}

static void loaded(dio_app *app) {
    courtyard *c = dio_app_user(app);
    if (dio_host_design_mode(dio_app_host(app))) {
        c->now.game = dio_game_create(app, &(dio_game_desc){c->level, .design = true}, NULL);
        return;
    }
    dio_audio_define_json(c->audio, dio_data_json(dio_app_assets(app), c->sounds));
    dio_audio_play_music(c->audio, "music", 2);
    dio_voice_set_volume(c->audio, dio_audio_play(c->audio, "birds"), AMBIENCE_VOLUME, 0);
    begin_attempt(c);
    if (c->now.hero) {
        progress_restore(c);
        c->progress.changed = false;
    }
}

static void update(dio_app *app, float seconds) {
    courtyard *c = dio_app_user(app);
    if (!c->now.hero) {
        return; /* in design mode */
    }
    dio_boom *boom = dio_game_boom(c->now.game);
    dio_actions_set_enabled(c->actions, !c->paused && !c->now.won && c->now.faint_left <= 0);
    boom->yaw += c->now.won ? VICTORY_TURN_RATE * seconds : 0;
    if (!c->paused) {
        dio_game_update(c->now.game, seconds);
        dio_scene_camera(c->scene)->target.y += LOOK_ABOVE_METRES * boom->shown_length / boom->length;
    }
    progress_save(c);
    if (hud_update(c)) {
        begin_attempt(c);
    }
}

static void stop(dio_app *app) {
    courtyard *c = dio_app_user(app);
    progress_forget(c);
    dio_game_destroy(c->now.game);
}

dio_app_desc courtyard_app(courtyard *c) {
    return (dio_app_desc){
        .title = "The Courtyard",
        .user = c,
        .start = start,
        .loaded = loaded,
        .update = update,
        .stop = stop,
        .usage = "dio run courtyard [OPTIONS]",
        .about = "Win the crown back from the Jelly King. WASD moves, Space jumps, J or a click attacks, a\n"
                 "right-button drag looks, and Escape pauses.",
    };
}
