#ifndef DIO_APP_ACTIONS_H
#define DIO_APP_ACTIONS_H

#include "app/app.h"

#include <diorama/actions.h>

enum {
    DIO_ACTION_NAME_BYTES = 32
};

typedef struct dio_finger {
    bool down;
    int32_t id;
    dio_vec2 origin; /* in points */
    dio_vec2 at;
} dio_finger;

typedef struct dio_action_state {
    char id[DIO_ACTION_NAME_BYTES];
    char label[DIO_ACTION_NAME_BYTES];
    dio_key keys[4];
    dio_finger finger;
    bool scripted;
    bool latched;
} dio_action_state;

struct dio_actions {
    dio_app *app;
    dio_action_state list[DIO_MAX_ACTIONS];
    uint32_t count;
    bool disabled;
    uint64_t unknown_id; /* a hash of the last one that was logged */
    dio_vec2 steering;
    dio_vec2 look;
    dio_touch_controls touch;
    dio_finger stick;
    dio_finger looker;
};

/* ---- touch_controls.c ---- */

void dio_touch_controls_release(dio_actions *actions);
dio_vec2 dio_touch_controls_stick(const dio_actions *actions);

/* The buttons take their fingers before the interface can, and the stick and the look after it. */
bool dio_touch_buttons_take(dio_app *app, void *user, const dio_event *event);
bool dio_touch_halves_take(dio_app *app, void *user, const dio_event *event);
void dio_touch_controls_draw(dio_app *app, void *user, float seconds);

#endif
