/* Folds platform events into the state that a frame reads. */
#ifndef DIO_APP_INPUT_H
#define DIO_APP_INPUT_H

#include "platform/window.h"

#include <diorama/app.h>

enum {
    DIO_KEY_IS_DOWN = 1,
    DIO_KEY_WAS_PRESSED = 2,
    DIO_KEY_WAS_RELEASED = 4
};

typedef struct dio_input_state {
    dio_input input;
    uint8_t keys[DIO_KEY_LIMIT];
    float travel;  /* since the left button went down, in heights of the view */
    dio_vec2 size; /* of the view, in pixels */
} dio_input_state;

/* Clears what changed in the last frame. */
void dio_input_begin(dio_input_state *state, uint32_t width, uint32_t height);
void dio_input_apply(dio_input_state *state, const dio_event *event);

#endif
