/* A GL ES 3.0 context and its input: a window, a canvas, or nothing visible at all. */
#ifndef DIO_PLATFORM_WINDOW_H
#define DIO_PLATFORM_WINDOW_H

#include <diorama/platform.h>

typedef enum dio_event_type {
    DIO_EVENT_KEY_DOWN, /* code: a dio_key; y: the dio_key of the letter that the layout has there, or 0 */
    DIO_EVENT_KEY_UP,
    DIO_EVENT_POINTER_AT, /* x, y: pixels from the top left */
    DIO_EVENT_POINTER_BY, /* x, y: raw motion */
    DIO_EVENT_WHEEL,      /* y: notches away from the user */
    DIO_EVENT_TOUCH_DOWN, /* code: the finger; x, y: pixels */
    DIO_EVENT_TOUCH_MOVE,
    DIO_EVENT_TOUCH_UP,
    DIO_EVENT_STICK, /* code: 0 left, 1 right; x, y: -1 to 1, right and down */
    DIO_EVENT_LOCK,  /* code: 1 when mouse look starts, 0 when it ends */
    DIO_EVENT_FOCUS_LOST,
    DIO_EVENT_CONTEXT_LOST,
    DIO_EVENT_CONTEXT_RESTORED,
    DIO_EVENT_QUIT,
    DIO_EVENT_KEY_REPEAT,
    DIO_EVENT_TEXT, /* code: a Unicode letter, typed or pasted */
} dio_event_type;

typedef struct dio_event {
    dio_event_type type;
    int32_t code;
    float x, y;
} dio_event;

typedef struct dio_window_desc {
    const char *title;
    uint32_t width;
    uint32_t height;
    bool headless;
    bool fixed_size; /* for a canvas, which otherwise follows the page */
} dio_window_desc;

typedef struct dio_window dio_window;

/* Whether a visible window could open. */
bool dio_display_available(void);

/* Opens a window and makes its context current. NULL on failure. */
dio_window *dio_window_open(const dio_window_desc *desc, dio_error *error);
void dio_window_close(dio_window *window);
void dio_window_make_current(dio_window *window);

/* The drawable size in pixels. */
void dio_window_size(const dio_window *window, uint32_t *width, uint32_t *height);

/* Pixels in a point. */
float dio_window_pixel_ratio(const dio_window *window);

/* Whether fingers are the main way to point, as on a phone. */
bool dio_window_prefers_touch(const dio_window *window);

/* Takes the next event. False when there are no more. */
bool dio_window_poll(dio_window *window, dio_event *event);
void dio_window_present(dio_window *window);

/* While `wanted`, a click starts mouse look. Escape ends it, and arrives as a press of DIO_KEY_ESCAPE. */
void dio_window_want_lock(dio_window *window, bool wanted);

/* As dio_app_set_fullscreen. */
void dio_window_set_fullscreen(dio_window *window, bool fullscreen);
bool dio_window_fullscreen(const dio_window *window);

/* While `wanted`, typing arrives as text, and a device without keys shows its own. */
void dio_window_want_text(dio_window *window, bool wanted);
void dio_window_copy_text(dio_window *window, const char *text);

/* As dio_app_dropped_file. */
const char *dio_window_dropped_file(dio_window *window);

/* Both matter only in a browser, which otherwise keeps keys such as Control-S for itself, and leaves a page
 * without asking. */
void dio_window_want_shortcuts(dio_window *window);
void dio_window_hold_close(dio_window *window, bool held);

#endif
