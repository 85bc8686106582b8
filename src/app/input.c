#include "app/input.h"

#include <string.h>

#define STICK_DEAD_ZONE 0.18f
#define CLICK_TRAVEL 0.015f       /* in heights of the view; any more is a drag */
#define NOTCHES_PER_DOUBLING 5.0f /* of the gap between two fingers */

void dio_input_begin(dio_input_state *state, uint32_t width, uint32_t height) {
    dio_input *input = &state->input;
    input->drag = input->secondary_drag = input->look = (dio_vec2){0};
    input->zoom = 0;
    input->clicked = false;
    state->size = (dio_vec2){(float)width, (float)height};
    for (int key = 0; key < DIO_KEY_LIMIT; key++) {
        state->keys[key] &= DIO_KEY_IS_DOWN;
    }
}

static void set_key(dio_input_state *state, int32_t key, bool down) {
    if (key <= DIO_KEY_NONE || key >= DIO_KEY_LIMIT || down == (state->keys[key] & DIO_KEY_IS_DOWN)) {
        return;
    }
    state->keys[key] ^= DIO_KEY_IS_DOWN;
    state->keys[key] |= down ? DIO_KEY_WAS_PRESSED : DIO_KEY_WAS_RELEASED;
    if (key == DIO_MOUSE_LEFT && down) {
        state->travel = 0;
        state->input.dragged = false;
    } else if (key == DIO_MOUSE_LEFT) {
        state->input.clicked |= !state->input.dragged;
    }
}

static dio_vec2 position_of(const dio_input_state *state, const dio_event *event) {
    return (dio_vec2){event->x / state->size.x, event->y / state->size.y};
}

/* From one position to another, in heights of the view. */
static dio_vec2 between(const dio_input_state *state, dio_vec2 from, dio_vec2 to) {
    return (dio_vec2){(to.x - from.x) * state->size.x / state->size.y, to.y - from.y};
}

static void add_scaled(dio_vec2 *sum, dio_vec2 step, float scale) {
    sum->x += step.x * scale;
    sum->y += step.y * scale;
}

static void drag(dio_input_state *state, dio_vec2 step) {
    add_scaled(&state->input.drag, step, 1);
    state->travel += sqrtf(step.x * step.x + step.y * step.y);
    state->input.dragged |= state->travel > CLICK_TRAVEL;
}

/* Drags are summed event by event, so one that starts and ends within a slow frame still counts. */
static void move_pointer(dio_input_state *state, dio_vec2 position) {
    dio_input *input = &state->input;
    dio_vec2 step = between(state, input->pointer, position);
    input->pointer = position;
    if (input->looking) {
        return;
    }
    if (state->keys[DIO_MOUSE_LEFT] & DIO_KEY_IS_DOWN) {
        drag(state, step);
    } else if ((state->keys[DIO_MOUSE_MIDDLE] | state->keys[DIO_MOUSE_RIGHT]) & DIO_KEY_IS_DOWN) {
        add_scaled(&input->secondary_drag, step, 1);
    }
}

static float finger_gap(const dio_input_state *state) {
    dio_vec2 gap = between(state, state->input.touches[0].position, state->input.touches[1].position);
    return dio_maxf(sqrtf(gap.x * gap.x + gap.y * gap.y), 1e-3f);
}

static void move_touch(dio_input_state *state, uint32_t index, dio_vec2 position) {
    dio_input *input = &state->input;
    dio_vec2 step = between(state, input->touches[index].position, position);
    float gap = finger_gap(state);
    input->touches[index].position = position;
    input->pointer = input->touches[0].position;
    if (input->touch_count == 1) {
        drag(state, step);
    } else if (index < 2) {
        add_scaled(&input->secondary_drag, step, 0.5f);
        input->zoom += log2f(finger_gap(state) / gap) * NOTCHES_PER_DOUBLING;
    }
}

static void apply_touch(dio_input_state *state, const dio_event *event) {
    dio_input *input = &state->input;
    uint32_t index = 0;
    while (index < input->touch_count && input->touches[index].id != event->code) {
        index++;
    }
    if (index == input->touch_count) {
        if (event->type == DIO_EVENT_TOUCH_DOWN && index < DIO_MAX_TOUCHES) {
            input->touches[input->touch_count++] = (dio_touch){event->code, position_of(state, event)};
            input->pointer = input->touches[0].position;
        }
    } else if (event->type == DIO_EVENT_TOUCH_UP) {
        input->touch_count--;
        memmove(&input->touches[index], &input->touches[index + 1],
                (input->touch_count - index) * sizeof(dio_touch));
    } else {
        move_touch(state, index, position_of(state, event));
    }
    set_key(state, DIO_MOUSE_LEFT, input->touch_count > 0);
    input->dragged |= input->touch_count > 1;
}

static dio_vec2 past_dead_zone(float x, float y) {
    float length = sqrtf(x * x + y * y);
    float scale = length > STICK_DEAD_ZONE
                      ? dio_minf((length - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE), 1) / length
                      : 0;
    return (dio_vec2){x * scale, y * scale};
}

static void release_everything(dio_input_state *state) {
    state->input.dragged = true; /* a press that loses the focus is no click */
    for (int32_t key = 0; key < DIO_KEY_LIMIT; key++) {
        set_key(state, key, false);
    }
    state->input.touch_count = 0;
    state->input.sticks[0] = state->input.sticks[1] = (dio_vec2){0};
}

void dio_input_apply(dio_input_state *state, const dio_event *event) {
    dio_input *input = &state->input;
    switch (event->type) {
    case DIO_EVENT_KEY_DOWN:
    case DIO_EVENT_KEY_UP:
        set_key(state, event->code, event->type == DIO_EVENT_KEY_DOWN);
        break;
    case DIO_EVENT_POINTER_AT:
        move_pointer(state, position_of(state, event));
        break;
    case DIO_EVENT_POINTER_BY:
        add_scaled(&input->look, (dio_vec2){event->x, event->y}, input->looking);
        break;
    case DIO_EVENT_WHEEL:
        input->zoom += event->y;
        break;
    case DIO_EVENT_TOUCH_DOWN:
    case DIO_EVENT_TOUCH_MOVE:
    case DIO_EVENT_TOUCH_UP:
        apply_touch(state, event);
        break;
    case DIO_EVENT_STICK:
        input->sticks[event->code != 0] = past_dead_zone(event->x, event->y);
        break;
    case DIO_EVENT_LOCK:
        input->looking = event->code != 0;
        break;
    case DIO_EVENT_FOCUS_LOST:
        release_everything(state);
        break;
    default:
        break;
    }
}
