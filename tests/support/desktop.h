/* Real windows on an X server of the test's own, driven by xdotool. */
#ifndef DIO_TESTS_DESKTOP_H
#define DIO_TESTS_DESKTOP_H

#include "support/command.h"
#include "support/test.h"

#include <diorama/platform.h>

#include <X11/Xlib.h>

#define PATIENCE_SECONDS 120.0 /* only a failing test waits this long */

enum {
    ID_BYTES = 24
};

/* Repeats `step` until `condition` holds. */
#define WAIT_UNTIL(condition, step)                                                                          \
    for (double deadline = dio_clock() + PATIENCE_SECONDS; !(condition); step)                               \
    assert_true(dio_clock() < deadline)

#define xdotool(...) assert_int_equal(test_run("xdotool", __VA_ARGS__)->status, 0)

typedef struct desktop {
    Display *display;
    Window window;
    char id[ID_BYTES];
} desktop;

void pause_briefly(void);

/* Waits for a window, and gives it the keyboard and the pointer. Close its display afterwards. */
desktop focus_window(const char *title);

/* What a window manager sends for the close button. */
void press_close(const desktop *d);

#endif
