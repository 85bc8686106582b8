#include "app/actions.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

#define DRAG_RADIANS_PER_HEIGHT 3.6f
#define LOOK_RADIANS_PER_PIXEL 0.0028f
#define STICK_RADIANS_PER_SECOND 2.8f

static void before_update(dio_app *app, void *user, float seconds) {
    dio_actions *actions = user;
    const dio_input *input = dio_app_input(app);
    if (actions->disabled) {
        return;
    }
    for (dio_action_state *action = actions->list; action < actions->list + actions->count; action++) {
        for (size_t i = 0; i < DIO_COUNT(action->keys); i++) {
            action->latched |= dio_key_pressed(app, action->keys[i]);
        }
    }
    float stick = STICK_RADIANS_PER_SECOND * seconds;
    actions->look.x += input->secondary_drag.x * DRAG_RADIANS_PER_HEIGHT +
                       input->look.x * LOOK_RADIANS_PER_PIXEL + input->sticks[1].x * stick;
    actions->look.y += input->secondary_drag.y * DRAG_RADIANS_PER_HEIGHT +
                       input->look.y * LOOK_RADIANS_PER_PIXEL + input->sticks[1].y * stick;
}

static void close_actions(dio_app *app, void *actions) {
    (void)app;
    dio_free(actions);
}

dio_actions *dio_app_actions(dio_app *app) {
    static const dio_app_part BUTTONS = {dio_touch_buttons_take};
    static const dio_app_part PART = {dio_touch_halves_take, before_update, dio_touch_controls_draw,
                                      .close = close_actions};
    dio_actions *actions = app->members[DIO_PART_ACTIONS].user;
    if (!actions && (actions = dio_new(dio_actions))) {
        actions->app = app;
        dio_app_join(app, DIO_PART_TOUCH_BUTTONS, &BUTTONS, actions);
        dio_app_join(app, DIO_PART_ACTIONS, &PART, actions);
        dio_action_define(actions, &(dio_action){"jump", "Jump", {DIO_KEY_SPACE, DIO_PAD_SOUTH}});
    }
    return actions;
}

static dio_action_state *find(dio_actions *actions, const char *id) {
    for (dio_action_state *action = actions->list; action < actions->list + actions->count; action++) {
        if (strcmp(action->id, id) == 0) {
            return action;
        }
    }
    return NULL;
}

static dio_action_state *expect(dio_actions *actions, const char *id) {
    dio_action_state *action = find(actions, id);
    if (!action && actions->unknown_id != dio_hash_string(id)) {
        actions->unknown_id = dio_hash_string(id);
        dio_log(DIO_ERROR, "no action \"%.60s\" has been defined", id);
    }
    return actions->disabled ? NULL : action;
}

bool dio_action_define(dio_actions *actions, const dio_action *action) {
    const char *id = action->id ? action->id : "";
    const char *label = action->label ? action->label : "";
    dio_action_state *state = find(actions, id);
    uint32_t buttons = *label != 0;
    for (const dio_action_state *other = actions->list; other < actions->list + actions->count; other++) {
        buttons += other != state && *other->label;
    }
    if (!*id || DIO_MAX(strlen(id), strlen(label)) >= DIO_ACTION_NAME_BYTES ||
        buttons > DIO_MAX_TOUCH_BUTTONS || (!state && actions->count == DIO_MAX_ACTIONS)) {
        dio_log(DIO_ERROR,
                "cannot define the action \"%.60s\": it needs an id, names take at most %d bytes, and there "
                "can be %d "
                "actions, %d of them with labels",
                id, DIO_ACTION_NAME_BYTES - 1, DIO_MAX_ACTIONS, DIO_MAX_TOUCH_BUTTONS);
        return false;
    }
    state = state ? state : &actions->list[actions->count++];
    *state = (dio_action_state){0};
    memcpy(state->id, id, strlen(id));
    memcpy(state->label, label, strlen(label));
    memcpy(state->keys, action->keys, sizeof state->keys);
    return true;
}

bool dio_action_defined(dio_actions *actions, const char *id) {
    return find(actions, id) != NULL;
}

bool dio_action_held(dio_actions *actions, const char *id) {
    const dio_action_state *action = expect(actions, id);
    bool held = action && (action->finger.down || action->scripted);
    for (size_t i = 0; action && i < DIO_COUNT(action->keys); i++) {
        held |= dio_key_down(actions->app, action->keys[i]);
    }
    return held;
}

bool dio_action_consume(dio_actions *actions, const char *id) {
    dio_action_state *action = expect(actions, id);
    if (!action || !action->latched) {
        return false;
    }
    action->latched = false;
    return true;
}

void dio_action_set_held(dio_actions *actions, const char *id, bool held) {
    dio_action_state *action = expect(actions, id);
    if (action) {
        action->latched |= held && !action->scripted;
        action->scripted = held;
    }
}

void dio_actions_steer(dio_actions *actions, dio_vec2 move) {
    actions->steering = isfinite(move.x + move.y) ? move : (dio_vec2){0};
}

static float any_down(const dio_app *app, dio_key letter, dio_key arrow, dio_key pad) {
    return dio_key_down(app, letter) || dio_key_down(app, arrow) || dio_key_down(app, pad);
}

dio_vec2 dio_actions_move(const dio_actions *actions) {
    const dio_app *app = actions->app;
    dio_vec2 stick = dio_app_input(app)->sticks[0];
    dio_vec2 touch = dio_touch_controls_stick(actions);
    float x = actions->steering.x + stick.x + touch.x +
              any_down(app, DIO_KEY_D, DIO_KEY_RIGHT, DIO_PAD_RIGHT) -
              any_down(app, DIO_KEY_A, DIO_KEY_LEFT, DIO_PAD_LEFT);
    float y = actions->steering.y - stick.y - touch.y + any_down(app, DIO_KEY_W, DIO_KEY_UP, DIO_PAD_UP) -
              any_down(app, DIO_KEY_S, DIO_KEY_DOWN, DIO_PAD_DOWN);
    float scale = actions->disabled ? 0 : 1 / dio_maxf(sqrtf(x * x + y * y), 1);
    return (dio_vec2){x * scale, y * scale};
}

dio_vec2 dio_actions_look(dio_actions *actions) {
    dio_vec2 look = actions->look;
    actions->look = (dio_vec2){0};
    return look;
}

void dio_actions_set_enabled(dio_actions *actions, bool enabled) {
    actions->disabled = !enabled;
    if (!enabled) {
        dio_touch_controls_release(actions);
        actions->look = actions->steering = (dio_vec2){0};
        for (dio_action_state *action = actions->list; action < actions->list + actions->count; action++) {
            action->latched = action->scripted = false;
        }
    }
}

void dio_actions_set_touch(dio_actions *actions, dio_touch_controls touch) {
    actions->touch = touch;
}

bool dio_actions_by_touch(const dio_actions *actions) {
    return actions->touch == DIO_TOUCH_ALWAYS ||
           (actions->touch == DIO_TOUCH_AUTOMATIC && actions->app->touched);
}
