/* dio view, for a scene3d scene: plays it. */
#include "verbs.h"

#include <diorama/game.h>
#include <diorama/host.h>

static struct player {
    const char *path, *scene, *design; /* as given */
    dio_level level;
    dio_game *game;
    dio_orbit orbit;
    bool attacks;
} player; /* in a browser, the app outlives verb_play */

static void start(dio_app *app) {
    const dio_host *host = dio_app_host(app); /* which also answers its requests for pictures */
    player.design = dio_host_design_mode(host) ? "" : player.design;
    player.scene = dio_host_scene(host) ? dio_host_scene(host) : player.scene;
    player.level = dio_level_open(dio_app_assets(app), &(dio_level_desc){player.path, player.scene});
}

static void loaded(dio_app *app) {
    dio_error error;
    if (dio_level_state(dio_app_assets(app), player.level) != DIO_LOAD_READY) {
        dio_app_quit(app, 1); /* its problems have been logged */
        return;
    }
    player.game = dio_game_create(app, &(dio_game_desc){player.level, player.design != NULL}, &error);
    if (!player.game) {
        dio_app_fail(app, 1, "%s", error.message);
        return;
    }
    const dio_actor *hero = dio_game_player(player.game);
    const dio_animator *animator = hero ? dio_game_animator(player.game, hero->entity) : NULL;
    player.attacks =
        animator && dio_animator_clip(animator, "attack") &&
        dio_action_define(dio_app_actions(app), &(dio_action){"attack", "Attack", {DIO_KEY_F, DIO_PAD_WEST}});
}

static void update(dio_app *app, float seconds) {
    if (player.attacks && dio_action_consume(dio_app_actions(app), "attack")) {
        dio_animator *animator = dio_game_animator(player.game, dio_game_player(player.game)->entity);
        (void)(dio_animator_busy(animator) || dio_animator_play(animator, "attack", NULL));
    }
    dio_game_update(player.game, seconds);
    if (player.design) {
        dio_orbit_update(&player.orbit, dio_scene_camera(dio_app_scene(app)), dio_app_input(app), seconds);
    }
    if (!CLI_IN_A_PAGE && dio_key_pressed(app, DIO_KEY_ESCAPE)) {
        dio_app_quit(app, 0);
    }
}

static void stop(dio_app *app) {
    (void)app;
    dio_game_destroy(player.game);
}

int verb_play(int argc, char **argv) {
    return dio_run(&(dio_app_desc){
        .title = cli_title(argc, argv),
        .argc = argc,
        .argv = argv,
        .start = start,
        .loaded = loaded,
        .update = update,
        .stop = stop,
        .usage = "dio view FILE [OPTIONS]",
        .about = "Plays a scene3d scene, with its follow camera's target as the player.\n"
                 "WASD or the arrows move, Shift sprints, Space jumps, F attacks, right-drag looks and "
                 "Escape quits.",
        .flags =
            (const dio_flag[]){
                {NULL, "FILE", "a manifest.json, or a scene beside one", &player.path, .required = true},
                {"--scene", "ID", "the manifest's scene (default: its initial one)", &player.scene},
                {"--design", NULL, "draw it as authored, with no bodies and no clips", &player.design},
                {0},
            },
    });
}
