/* For web/src/game/actions.js. */
#include "bindings.h"

#define ACTIONS dio_app_actions(js.app)

EXPORT bool js_action_define(const char *id, const char *label, dio_key a, dio_key b, dio_key c, dio_key d) {
    return dio_action_define(ACTIONS, &(dio_action){id, label, {a, b, c, d}});
}

EXPORT bool js_action_defined(const char *id) {
    return dio_action_defined(ACTIONS, id);
}

EXPORT bool js_action_held(const char *id) {
    return dio_action_held(ACTIONS, id);
}

EXPORT bool js_action_consume(const char *id) {
    return dio_action_consume(ACTIONS, id);
}

EXPORT void js_action_set(const char *id, bool held) {
    dio_action_set_held(ACTIONS, id, held);
}

EXPORT double *js_actions_move(void) {
    dio_vec2 move = dio_actions_move(ACTIONS);
    return js_put_vector(0, (dio_vec3){move.x, move.y});
}

EXPORT double *js_actions_look(void) {
    dio_vec2 look = dio_actions_look(ACTIONS);
    return js_put_vector(0, (dio_vec3){look.x, look.y});
}

/* The move as a level direction, seen from wherever the camera is. */
EXPORT double *js_actions_direction(void) {
    const dio_camera *camera = dio_scene_camera(js.scene);
    const dio_boom *boom = js.game ? dio_game_boom(js.game) : NULL;
    dio_boom view = boom ? *boom : dio_boom_from(dio_dvec3_delta(camera->eye, camera->target));
    return js_put_vector(0, dio_boom_direction(&view, dio_actions_move(ACTIONS)));
}

EXPORT void js_actions_steer(float x, float y) {
    dio_actions_steer(ACTIONS, (dio_vec2){x, y});
}

EXPORT void js_actions_set_enabled(bool enabled) {
    dio_actions_set_enabled(ACTIONS, enabled);
}

EXPORT void js_actions_set_touch(dio_touch_controls touch) {
    dio_actions_set_touch(ACTIONS, touch);
}

EXPORT bool js_actions_by_touch(void) {
    return dio_actions_by_touch(ACTIONS);
}

EXPORT void js_want_mouse_look(bool wanted) {
    dio_app_want_mouse_look(js.app, wanted);
}
