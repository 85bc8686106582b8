/* Find every gem. The level is scenes3d/main.json, and this file holds the rules. */
#include <diorama/diorama.h>
#include <diorama/game.h>

#include <string.h>

static struct {
    dio_app *app;
    dio_level level;
    dio_game *game;
    int found, total;
    const char *autoplay;
} state;

static void on_contact(void *user, dio_game *game, const dio_game_contact *contact) {
    (void)user;
    dio_entity hero = dio_game_player(game)->entity;
    if (contact->kind != DIO_SENSOR_BEGIN || !dio_same(contact->b, hero) ||
        strcmp(dio_game_tag(game, contact->a), "gem") != 0) {
        return;
    }
    dio_scene *scene = dio_app_scene(state.app);
    dio_scene_burst(
        scene, dio_entity_world_position(scene, contact->a), 40,
        &(dio_particles_desc){.lifetime = 0.6f, .scatter = 3, .drag = 3, .ink = {dio_srgb(0x7FE8FF)}});
    dio_despawn(scene, contact->a);
    dio_audio_play(dio_app_audio(state.app), ++state.found < state.total ? "pickup" : "win");
    if (state.found == state.total) {
        dio_animator_play(dio_game_animator(game, hero), "cheer", NULL);
        dio_log(DIO_INFO, "All %d gems found", state.total);
    }
}

/* For the test: walks to each gem in turn, and jumps when it is below one. */
static void autoplay(void *user, dio_game *game, float seconds) {
    (void)user;
    (void)seconds;
    dio_actor *hero = dio_game_player(game);
    dio_entity gem = dio_game_next(game, "gem", (dio_entity){0});
    if (state.autoplay && !dio_is_null(gem)) {
        dio_vec3 way = dio_dvec3_delta(dio_entity_world_position(dio_app_scene(state.app), gem),
                                       hero->character.position);
        bool below = way.y > 0.5f && dio_vec3_length(way) < 3;
        bool rising = hero->character.velocity.y > 0;
        hero->input = (dio_character_input){way, .jump = rising || (below && hero->character.grounded)};
    }
}

static void start(dio_app *app) {
    state.app = app;
    state.level =
        dio_level_open(dio_app_assets(app), &(dio_level_desc){dio_app_path(app, "scenes3d/manifest.json")});
    dio_app_ui(app);
}

static void loaded(dio_app *app) {
    dio_error error;
    state.game =
        dio_game_create(app, &(dio_game_desc){state.level, .tick = autoplay, .contact = on_contact}, &error);
    if (!state.game || !dio_game_player(state.game)) {
        dio_app_fail(app, 1, "%s",
                     state.game ? "the scene needs a follow camera, whose target is the player"
                                : error.message);
        return;
    }
    for (dio_entity gem = {0}; !dio_is_null(gem = dio_game_next(state.game, "gem", gem));) {
        state.total++;
    }
}

static void update(dio_app *app, float seconds) {
    dio_game_update(state.game, seconds);
    dio_ui *ui = dio_app_ui(app);
    if (dio_ui_begin(ui, &(dio_panel){"score", .width = 190, .passive = true})) {
        dio_ui_value(ui, state.found < state.total ? "Gems" : "You found them all!", "%d / %d", state.found,
                     state.total);
        dio_ui_meter(ui, "", (float)state.found / (float)state.total, 0x7FE8FFFF);
        dio_ui_end(ui);
    }
}

static void stop(dio_app *app) {
    (void)app;
    dio_game_destroy(state.game);
}

int main(int argc, char **argv) {
    static const dio_flag FLAGS[] = {{"--autoplay", NULL, "let it play itself", &state.autoplay}, {0}};
    return dio_run(&(dio_app_desc){
        "@TITLE@", argc, argv, .start = start, .loaded = loaded, .update = update, .stop = stop,
        .about = "WASD moves, Space jumps, Shift sprints, and a right-drag looks around.", .flags = FLAGS});
}
