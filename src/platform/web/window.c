/* The canvas. Each instance of the wasm module has one, with one context, which is always current. */
#include "platform/web/host.h"

#include "base/memory.h"

enum {
    NAME_BYTES = 1024 /* a file's name is at most 255 letters */
};

struct dio_window {
    dio_window_desc desc;
    char dropped[NAME_BYTES];
};

bool dio_display_available(void) {
    return true;
}

dio_window *dio_window_open(const dio_window_desc *desc, dio_error *error) {
    if (!dio_host_open(desc->fixed_size ? desc->width : 0, desc->height)) {
        dio_fail(error, DIO_ERROR_GRAPHICS,
                 "this browser or device does not provide WebGL2, or the canvas has another kind of context");
        return NULL;
    }
    dio_window *window = dio_copy(&(dio_window){*desc}, sizeof *window);
    if (!window) {
        dio_fail_memory(error);
    }
    return window;
}

void dio_window_close(dio_window *window) {
    dio_free(window);
}

void dio_window_make_current(dio_window *window) {
    (void)window;
}

void dio_window_size(const dio_window *window, uint32_t *width, uint32_t *height) {
    (void)window;
    *width = dio_host_size(0);
    *height = dio_host_size(1);
}

bool dio_window_poll(dio_window *window, dio_event *event) {
    (void)window;
    bool any = dio_host_poll(event);
    /* If no frame ran meanwhile, as in a hidden tab, the context is back and would refuse the old objects. */
    if (any && event->type == DIO_EVENT_CONTEXT_LOST) {
        dio_host_forget_objects();
    }
    return any;
}

/* The browser shows the canvas when control returns to it. */
void dio_window_present(dio_window *window) {
    (void)window;
}

void dio_window_want_lock(dio_window *window, bool wanted) {
    (void)window;
    dio_host_want_lock(wanted);
}

void dio_window_set_fullscreen(dio_window *window, bool fullscreen) {
    if (!window->desc.headless && fullscreen != dio_host_fullscreen()) {
        dio_host_set_fullscreen(fullscreen);
    }
}

bool dio_window_fullscreen(const dio_window *window) {
    return !window->desc.headless && dio_host_fullscreen();
}

float dio_window_pixel_ratio(const dio_window *window) {
    (void)window;
    return dio_host_pixel_ratio();
}

void dio_window_want_text(dio_window *window, bool wanted) {
    (void)window;
    dio_host_want_text(wanted);
}

void dio_window_want_shortcuts(dio_window *window) {
    (void)window;
    dio_host_want_shortcuts();
}

void dio_window_hold_close(dio_window *window, bool held) {
    (void)window;
    dio_host_hold_close(held);
}

void dio_window_copy_text(dio_window *window, const char *text) {
    (void)window;
    dio_host_copy_text(text);
}

const char *dio_window_dropped_file(dio_window *window) {
    return dio_host_dropped_file(window->dropped, sizeof window->dropped) ? window->dropped : NULL;
}

bool dio_window_prefers_touch(const dio_window *window) {
    (void)window;
    return dio_host_prefers_touch();
}
