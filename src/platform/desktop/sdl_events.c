#include "platform/desktop/sdl_events.h"

#include "base/memory.h"
#include "base/text.h"

#define AXIS_RANGE 32767.0f
#define MOST_PASTED_BYTES 2048u

static void emit(dio_sdl_events *events, dio_event_type type, int32_t code, float x, float y) {
    events->queue[events->queued++] = (dio_event){type, code, x, y};
}

static void emit_key(dio_sdl_events *events, int32_t key, bool down) {
    emit(events, down ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP, key, 0, 0);
}

static void set_lock(dio_sdl_events *events, bool locked) {
    if (locked != (bool)SDL_GetRelativeMouseMode() && SDL_SetRelativeMouseMode(locked) == 0) {
        emit(events, DIO_EVENT_LOCK, locked, 0, 0);
    }
}

float dio_sdl_pixel_ratio(SDL_Window *window) {
    int points;
    int pixels;
    SDL_GetWindowSize(window, &points, NULL);
    SDL_GL_GetDrawableSize(window, &pixels, NULL);
    return (float)DIO_MAX(pixels, 1) / (float)DIO_MAX(points, 1);
}

/* SDL gives mouse positions in points, which are larger than pixels on a dense screen. */
static void emit_pointer(dio_sdl_events *events, dio_event_type type, int x, int y) {
    float ratio = dio_sdl_pixel_ratio(events->window);
    emit(events, type, 0, (float)x * ratio, (float)y * ratio);
}

static void on_mouse_button(dio_sdl_events *events, const SDL_MouseButtonEvent *button) {
    bool down = button->state == SDL_PRESSED;
    if (down && events->lock_wanted && !SDL_GetRelativeMouseMode()) {
        set_lock(events, true); /* this click only starts mouse look */
    } else if (button->button <= SDL_BUTTON_RIGHT) {
        emit_pointer(events, DIO_EVENT_POINTER_AT, button->x, button->y);
        emit_key(events, DIO_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT, down);
    }
}

static void on_finger(dio_sdl_events *events, dio_event_type type, const SDL_TouchFingerEvent *finger) {
    int width;
    int height;
    SDL_GL_GetDrawableSize(events->window, &width, &height);
    emit(events, type, (int32_t)finger->fingerId, finger->x * (float)width, finger->y * (float)height);
}

static void on_pad_button(dio_sdl_events *events, const SDL_ControllerButtonEvent *button) {
    static const dio_key KEYS[] = {
        [SDL_CONTROLLER_BUTTON_A] = DIO_PAD_SOUTH,
        [SDL_CONTROLLER_BUTTON_B] = DIO_PAD_EAST,
        [SDL_CONTROLLER_BUTTON_X] = DIO_PAD_WEST,
        [SDL_CONTROLLER_BUTTON_Y] = DIO_PAD_NORTH,
        [SDL_CONTROLLER_BUTTON_BACK] = DIO_PAD_SELECT,
        [SDL_CONTROLLER_BUTTON_START] = DIO_PAD_START,
        [SDL_CONTROLLER_BUTTON_LEFTSTICK] = DIO_PAD_LEFT_STICK,
        [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = DIO_PAD_RIGHT_STICK,
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = DIO_PAD_LEFT_BUMPER,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = DIO_PAD_RIGHT_BUMPER,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = DIO_PAD_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = DIO_PAD_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = DIO_PAD_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = DIO_PAD_RIGHT,
    };
    if (button->button < DIO_COUNT(KEYS) && KEYS[button->button]) {
        emit_key(events, KEYS[button->button], button->state == SDL_PRESSED);
    }
}

static void on_pad_axis(dio_sdl_events *events, const SDL_ControllerAxisEvent *axis) {
    if (axis->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        int32_t key = DIO_PAD_LEFT_TRIGGER + axis->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        emit_key(events, key, axis->value > AXIS_RANGE / 2);
        return;
    }
    int32_t stick = axis->axis / 2;
    emit(events, DIO_EVENT_STICK, stick, SDL_GameControllerGetAxis(events->pad, stick * 2) / AXIS_RANGE,
         SDL_GameControllerGetAxis(events->pad, stick * 2 + 1) / AXIS_RANGE);
}

/* Follows the first gamepad that is plugged in. */
static void on_pads_changed(dio_sdl_events *events) {
    if (events->pad && !SDL_GameControllerGetAttached(events->pad)) {
        SDL_GameControllerClose(events->pad);
        events->pad = NULL;
    }
    for (int i = 0; !events->pad && i < SDL_NumJoysticks(); i++) {
        events->pad = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
    }
}

static void on_key(dio_sdl_events *events, const SDL_KeyboardEvent *key) {
    if (key->keysym.scancode == SDL_SCANCODE_ESCAPE) {
        set_lock(events, false);
    }
    SDL_Keycode symbol = key->keysym.sym;
    float letter = symbol >= SDLK_a && symbol <= SDLK_z ? (float)(DIO_KEY_A + symbol - SDLK_a) : 0;
    if (!key->repeat && key->keysym.scancode <= SDL_SCANCODE_RGUI) {
        emit(events, key->state == SDL_PRESSED ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP, key->keysym.scancode,
             0, letter);
    }
    if (key->state != SDL_PRESSED) {
        return;
    }
    if (SDL_IsTextInputActive() && key->keysym.sym == SDLK_v && (key->keysym.mod & (KMOD_CTRL | KMOD_GUI))) {
        char *pasted = SDL_GetClipboardText();
        dio_buffer_append(&events->typed, pasted, DIO_MIN(strlen(pasted), MOST_PASTED_BYTES));
        SDL_free(pasted);
    } else if (key->repeat && key->keysym.scancode < SDL_SCANCODE_LCTRL) {
        emit(events, DIO_EVENT_KEY_REPEAT, key->keysym.scancode, 0, letter);
    }
}

static void translate(dio_sdl_events *events, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        on_key(events, &event->key);
        break;
    case SDL_TEXTINPUT:
        dio_buffer_append_text(&events->typed, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        emit_pointer(events, DIO_EVENT_POINTER_AT, event->motion.x, event->motion.y);
        emit_pointer(events, DIO_EVENT_POINTER_BY, event->motion.xrel, event->motion.yrel);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        on_mouse_button(events, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        emit(events, DIO_EVENT_WHEEL, 0, 0, event->wheel.preciseY);
        break;
    case SDL_FINGERDOWN:
        on_finger(events, DIO_EVENT_TOUCH_DOWN, &event->tfinger);
        break;
    case SDL_FINGERMOTION:
        on_finger(events, DIO_EVENT_TOUCH_MOVE, &event->tfinger);
        break;
    case SDL_FINGERUP:
        on_finger(events, DIO_EVENT_TOUCH_UP, &event->tfinger);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        on_pad_button(events, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        on_pad_axis(events, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        on_pads_changed(events);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            set_lock(events, false);
            emit(events, DIO_EVENT_FOCUS_LOST, 0, 0, 0);
        }
        break;
    case SDL_DROPFILE:
        SDL_free(events->dropped);
        events->dropped = event->drop.file;
        events->drop_taken = false;
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_QUIT:
        emit(events, DIO_EVENT_QUIT, 0, 0, 0);
        break;
    default:
        break;
    }
}

bool dio_sdl_events_poll(dio_sdl_events *events, dio_event *event) {
    while (events->taken == events->queued) {
        if (events->typed_taken < events->typed.size) {
            const char *letter = dio_buffer_text(&events->typed) + events->typed_taken;
            *event = (dio_event){DIO_EVENT_TEXT, (int32_t)dio_utf8_next(&letter)};
            events->typed_taken = (size_t)(letter - dio_buffer_text(&events->typed));
            return true;
        }
        events->typed_taken = events->typed.size = 0;
        events->taken = events->queued = 0;
        if (!events->lock_wanted) {
            set_lock(events, false);
        }
        SDL_Event next;
        if (SDL_PollEvent(&next)) {
            translate(events, &next);
        } else if (events->queued == 0) {
            return false;
        }
    }
    *event = events->queue[events->taken++];
    return true;
}
