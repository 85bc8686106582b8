/* Input by meaning: one way to move, one to look, and named actions, from keys, mouse, gamepad or touch.
 *
 * WASD, the arrows, the left stick and the pad move. A right-button drag, mouse look and the right stick
 * look. On a touch screen, the left half is a floating stick, the right half looks, and labelled actions are
 * buttons at the bottom right. The engine draws those over whatever the game does, and leaves the top of the
 * screen to it. */
#ifndef DIORAMA_ACTIONS_H
#define DIORAMA_ACTIONS_H

#include <diorama/app.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_ACTIONS 32
#define DIO_MAX_TOUCH_BUTTONS 6

typedef struct dio_actions dio_actions;

typedef struct dio_action {
    const char *id;    /* copied, as the label is; at most 31 bytes */
    const char *label; /* of its touch button; NULL for none */
    dio_key keys[4];
} dio_action;

/* The app's own, which starts with "jump" on Space and the pad's south button. NULL when memory is out. */
dio_actions *dio_app_actions(dio_app *app);

/* Adds an action, or replaces the one with that id. Fails, and logs why, past a limit. */
bool dio_action_define(dio_actions *actions, const dio_action *action);

bool dio_action_defined(dio_actions *actions, const char *id);

/* For an id that is not defined these return false, and log it once. */
bool dio_action_held(dio_actions *actions, const char *id);

/* Whether it was pressed since the last call, however briefly and however many frames ago. */
bool dio_action_consume(dio_actions *actions, const char *id);

/* X is to the right and Y is forward. At most 1 long. */
dio_vec2 dio_actions_move(const dio_actions *actions);

/* Radians to the right and down, since the last call. */
dio_vec2 dio_actions_look(dio_actions *actions);

/* Off, as under a menu, nothing is held or latched and the touch controls are hidden. */
void dio_actions_set_enabled(dio_actions *actions, bool enabled);

typedef enum dio_touch_controls {
    DIO_TOUCH_AUTOMATIC, /* on a phone or after a touch, until a key is pressed */
    DIO_TOUCH_ALWAYS,
    DIO_TOUCH_NEVER,
} dio_touch_controls;

void dio_actions_set_touch(dio_actions *actions, dio_touch_controls touch);

/* Whether the touch controls are showing, so that a game can word its hints. */
bool dio_actions_by_touch(const dio_actions *actions);

/* For scripts, and controls of your own. Each adds to the player's input until it is called again. */
void dio_action_set_held(dio_actions *actions, const char *id, bool held);
void dio_actions_steer(dio_actions *actions, dio_vec2 move);

#ifdef __cplusplus
}
#endif

#endif
