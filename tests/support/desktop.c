#include "support/desktop.h"

#include <stdio.h>
#include <time.h>

enum {
    POLL_NANOSECONDS = 20000000
};

void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
}

desktop focus_window(const char *title) {
    desktop d = {XOpenDisplay(NULL)};
    assert_non_null(d.display);
    const test_result *found = test_run("xdotool", "search", "--sync", "--onlyvisible", "--name", title);
    assert_int_equal(sscanf(found->out, "%lu", &d.window), 1);
    snprintf(d.id, sizeof d.id, "%lu", d.window);
    xdotool("windowfocus", "--sync", d.id, "mousemove", "--window", d.id, "100", "75");
    return d;
}

void press_close(const desktop *d) {
    XEvent event = {.xclient = {ClientMessage, .window = d->window,
                                .message_type = XInternAtom(d->display, "WM_PROTOCOLS", False),
                                .format = 32}};
    event.xclient.data.l[0] = (long)XInternAtom(d->display, "WM_DELETE_WINDOW", False);
    XSendEvent(d->display, d->window, False, NoEventMask, &event);
    XFlush(d->display);
}
