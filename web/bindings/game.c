/* The program behind `mountGame`: its frame, its scene, and that scene's entities. */
#include "bindings.h"

#define LEVEL(number) UNPACK(dio_level, number)

static bool paused;
static bool design;

static void tick(void *user, dio_game *game, float seconds) {
    (void)user;
    (void)game;
    js_tell(JS_TICK, seconds, NULL);
}

static double pack_living(dio_entity entity) {
    return dio_entity_alive(js.scene, entity) ? PACK(entity) : 0;
}

static void contact(void *user, dio_game *game, const dio_game_contact *event) {
    (void)user;
    (void)game;
    js.results[0] = pack_living(event->a);
    js.results[1] = pack_living(event->b);
    js.results[2] = event->impulse;
    js_put_place(3, event->point);
    js_tell(JS_CONTACT, event->kind, js_put_vector(6, event->normal));
}

static void update(dio_app *app, float seconds) {
    if (js.game && !paused) {
        dio_game_update(js.game, seconds);
    }
    if (js.game && design) {
        dio_orbit_update(&js.viewer.orbit, dio_scene_camera(js.scene), dio_app_input(app), seconds);
    }
    js_update(app, seconds);
    js_dialogue_update(seconds);
    js_tell(JS_FRAME, seconds, NULL);
}

static void start(dio_app *app) {
    js_start(app);
    if (!dio_app_host(app) || !dio_app_actions(app) || !dio_app_audio(app)) {
        dio_app_fail(app, 1, "out of memory");
    }
}

static void stop(dio_app *app) {
    js_dialogue_stop();
    dio_game_destroy(js.game);
    js_stop(app);
}

/* The first argument is the game's name. */
int main(int argc, char **argv) {
    return dio_run(
        &(dio_app_desc){argv[1], argc - 1, argv + 1, .start = start, .update = update, .stop = stop});
}

/* ---- Levels ---- */

EXPORT double js_level_open(const char *path, const char *scene, const char *asset_base) {
    dio_level level = dio_level_open(js.assets, &(dio_level_desc){path, scene, asset_base});
    return PACK(level);
}

EXPORT dio_load_state js_level_state(double level) {
    return dio_level_state(js.assets, LEVEL(level));
}

EXPORT const dio_report *js_level_report(double level) {
    return dio_level_report(js.assets, LEVEL(level));
}

EXPORT const char *js_level_scene_id(double level, uint32_t index) {
    return dio_level_scene_id(js.assets, LEVEL(level), index);
}

EXPORT void js_level_release(double level) {
    dio_release(js.assets, LEVEL(level));
}

/* ---- The game ---- */

/* Ends the one before. NULL on success. */
EXPORT const dio_error *js_game_start(double level, bool as_designed, bool silent) {
    static dio_error error;
    dio_game_destroy(js.game);
    design = as_designed;
    js.game = dio_game_create(js.app, &(dio_game_desc){LEVEL(level), design, silent, tick, contact}, &error);
    return js.game ? NULL : &error;
}

EXPORT void js_game_pause(bool pause) {
    paused = pause;
}

EXPORT void js_game_step(void) {
    float seconds = dio_physics_defaults().tick;
    dio_scene_update(js.scene, seconds);
    dio_game_update(js.game, seconds);
}

EXPORT double js_game_player(void) {
    const dio_actor *player = dio_game_player(js.game);
    return player ? PACK(player->entity) : 0;
}

EXPORT double js_game_next(const char *tag, double after) {
    dio_entity next = dio_game_next(js.game, tag, ENTITY(after));
    return PACK(next);
}

EXPORT double js_game_spawn(const char *id, double x, double y, double z, float qx, float qy, float qz,
                            float qw) {
    dio_entity entity = dio_game_spawn(js.game, id, (dio_pose){{x, y, z}, {qx, qy, qz, qw}});
    return PACK(entity);
}

/* Its yaw, pitch and length; or NULL. */
EXPORT double *js_get_boom(void) {
    const dio_boom *boom = dio_game_boom(js.game);
    return boom ? js_put_vector(0, (dio_vec3){boom->yaw, boom->pitch, boom->length}) : NULL;
}

EXPORT void js_set_boom(float yaw, float pitch, float length) {
    dio_boom *boom = dio_game_boom(js.game);
    boom->yaw = yaw;
    boom->pitch = dio_clamp(pitch, boom->min_pitch, boom->max_pitch);
    boom->length = length;
}

/* ---- Its entities. A view's own models may be asked about before there is a game ---- */

EXPORT double js_authored_of(double entity) {
    dio_entity owner = js.game ? dio_game_owner(js.game, ENTITY(entity)) : (dio_entity){0};
    return PACK(owner);
}

EXPORT const char *js_tag_of(double entity) {
    return js.game ? dio_game_tag(js.game, ENTITY(entity)) : "";
}

EXPORT const char *js_data_of(double entity) {
    if (!js.game) {
        return "null";
    }
    dio_json_writer json = {0};
    dio_json_write_value(&json, NULL, dio_game_data(js.game, ENTITY(entity)));
    return js_put_text(dio_json_finish(&json));
}

EXPORT bool js_teleport(double entity, double x, double y, double z, float qx, float qy, float qz, float qw) {
    return js.game && dio_game_teleport(js.game, ENTITY(entity), (dio_pose){{x, y, z}, {qx, qy, qz, qw}});
}

EXPORT bool js_attach(double entity, double holder, const char *socket) {
    return dio_game_attach(js.game, ENTITY(entity), ENTITY(holder), socket);
}
