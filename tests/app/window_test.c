/* Real windows on an X server of the test's own, driven by xdotool. */
#include "app/app.h"
#include "support/desktop.h"
#include "support/stage.h"

#include <SDL.h>
#include <X11/Xutil.h>

enum {
    WIDTH = 200,
    HEIGHT = 150,
    MANY_PIXELS = WIDTH * HEIGHT / 100
};

static dio_app *open_window(desktop *d) {
    dio_app *app = dio_app_create(&(dio_app_desc){"Input", .width = WIDTH, .height = HEIGHT}, NULL);
    assert_non_null(app);
    *d = focus_window("Input");
    return app;
}

static void step(dio_app *app) {
    pause_briefly();
    assert_true(dio_app_step(app, TEST_FRAME_SECONDS));
}

/* xdotool cannot drag a file, so this starts from SDL's event. */
TEST(a_dropped_file_is_given_once) {
    desktop d;
    dio_app *app = open_window(&d);
    step(app);
    assert_null(dio_app_dropped_file(app));
    assert_int_equal(SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup("/a b.json")}}), 1);
    step(app);
    const char *path = dio_app_dropped_file(app);
    assert_non_null(path);
    assert_string_equal(path, "/a b.json");
    assert_null(dio_app_dropped_file(app));
    dio_app_destroy(app);
    XCloseDisplay(d.display);
}

TEST(a_key_held_while_focus_is_lost_is_released) {
    desktop d;
    dio_app *app = open_window(&d);
    xdotool("keydown", "w", "mousedown", "1");
    WAIT_UNTIL(dio_key_down(app, DIO_KEY_W) && dio_key_down(app, DIO_MOUSE_LEFT), step(app));
    XSetInputFocus(d.display, None, RevertToNone, CurrentTime);
    XFlush(d.display);
    WAIT_UNTIL(dio_key_released(app, DIO_KEY_W), step(app));
    assert_false(dio_key_down(app, DIO_KEY_W));
    assert_false(dio_key_down(app, DIO_MOUSE_LEFT));
    xdotool("keyup", "w", "mouseup", "1");
    dio_app_destroy(app);
    XCloseDisplay(d.display);
}

TEST(a_click_starts_mouse_look_and_escape_ends_it) {
    desktop d;
    dio_app *app = open_window(&d);
    const dio_input *input = dio_app_input(app);
    dio_app_want_mouse_look(app, true);
    for (int round = 0; round < 2; round++) {
        xdotool("click", "1");
        WAIT_UNTIL(input->looking, step(app));
        assert_false(dio_key_pressed(app, DIO_MOUSE_LEFT));
        xdotool("mousemove_relative", "30", "0");
        WAIT_UNTIL(input->look.x > 0, step(app));
        xdotool("key", "Escape");
        WAIT_UNTIL(dio_key_pressed(app, DIO_KEY_ESCAPE), step(app));
        assert_false(input->looking);
    }
    dio_app_destroy(app);
    XCloseDisplay(d.display);
}

/* There is no window manager here, so the test listens for what one would be asked. */
static long asked_of_the_window_manager(const desktop *d) {
    long action = -1;
    XSync(d->display, False);
    for (XEvent event; XCheckTypedEvent(d->display, ClientMessage, &event);) {
        if ((Atom)event.xclient.data.l[1] == XInternAtom(d->display, "_NET_WM_STATE_FULLSCREEN", False)) {
            action = event.xclient.data.l[0];
        }
    }
    return action;
}

TEST(a_window_enters_and_leaves_fullscreen) {
    desktop d;
    dio_app *app = open_window(&d);
    XSelectInput(d.display, DefaultRootWindow(d.display), SubstructureNotifyMask);
    XSync(d.display, False);
    for (int on = 1; on >= 0; on--) {
        assert_int_not_equal(dio_app_fullscreen(app), on);
        dio_app_set_fullscreen(app, on);
        WAIT_UNTIL(asked_of_the_window_manager(&d) == on, step(app));
        assert_int_equal(dio_app_fullscreen(app), on);
    }
    dio_app_destroy(app);
    XCloseDisplay(d.display);
}

static char typed[32];

static void show_field(dio_app *app, float seconds) {
    (void)seconds;
    dio_ui_text_field(dio_app_ui(app), "##field", typed, sizeof typed);
}

TEST(a_field_takes_real_typing_copying_and_pasting) {
    dio_app *app = dio_app_create(
        &(dio_app_desc){"Typing", .update = show_field, .width = WIDTH, .height = HEIGHT}, NULL);
    assert_non_null(app);
    desktop d = focus_window("Typing");
    step(app);
    xdotool("mousemove", "--window", d.id, "100", "10", "click", "1");
    WAIT_UNTIL(dio_ui_has_keyboard(dio_app_ui(app)), step(app));
    xdotool("type", "Hi 5%");
    xdotool("key", "BackSpace", "ctrl+a", "ctrl+c", "End");
    WAIT_UNTIL(strcmp(typed, "Hi 5") == 0 && app->ui.copied.size > 0, step(app));
    xdotool("key", "ctrl+v");
    WAIT_UNTIL(strcmp(typed, "Hi 5Hi 5") == 0, step(app));
    dio_app_destroy(app);
    XCloseDisplay(d.display);
}

/* Reads the top left of the window as the X server shows it. */
static void photograph(const desktop *d, dio_pixels *picture) {
    pause_briefly();
    XImage *image = XGetImage(d->display, d->window, 0, 0, WIDTH, HEIGHT, AllPlanes, ZPixmap);
    assert_non_null(image);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        unsigned long pixel = XGetPixel(image, i % WIDTH, i / WIDTH);
        memcpy(picture->rgba + i * 4, (uint8_t[]){pixel >> 16, pixel >> 8, pixel, UINT8_MAX}, 4);
    }
    XDestroyImage(image);
}

/* The pixels of the rig's red quarter. */
static int count_red(dio_pixels picture) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        test_color color = test_pixel(picture, i % WIDTH, i / WIDTH);
        count += color.r > 2 * (color.g + color.b);
    }
    return count;
}

#define VIEW_RIG                                                                                             \
    TEST_DIO, "view", "rig.glb", "--size", "200x150", "--quality", "low", "--clip", "stretch", "--time", "0"

/* Starts the viewer, and waits until its window shows just what a headless run draws. */
static pid_t start_viewer(desktop *d, dio_pixels *start, dio_pixels *now) {
    test_save_rig("rig.glb");
    assert_int_equal(test_run(VIEW_RIG, "--shot", "start.png")->status, 0);
    *start = test_read_picture(test_path("start.png"));
    *now = (dio_pixels){WIDTH, HEIGHT, dio_alloc(WIDTH * HEIGHT, 4)};
    assert_true(count_red(*start) > MANY_PIXELS);
    pid_t viewer = test_start(TEST_ARGUMENTS(VIEW_RIG));
    *d = focus_window("rig.glb");
    WAIT_UNTIL(test_differences(*start, *now, 2) == 0, photograph(d, now));
    return viewer;
}

TEST(the_viewer_orbits_zooms_pans_frames_and_quits_on_escape) {
    desktop d;
    dio_pixels start;
    dio_pixels now;
    pid_t viewer = start_viewer(&d, &start, &now);
    int red = count_red(start);

    xdotool("mousedown", "1", "mousemove_relative", "--", "-30", "0", "mouseup", "1");
    WAIT_UNTIL(count_red(now) < red * 3 / 4, photograph(&d, &now)); /* seen more from the side */
    xdotool("key", "f");
    WAIT_UNTIL(test_differences(start, now, 2) == 0, photograph(&d, &now));

    xdotool("click", "--repeat", "5", "--delay", "1", "5");
    WAIT_UNTIL(count_red(now) < red / 3, photograph(&d, &now));
    xdotool("key", "f");
    WAIT_UNTIL(test_differences(start, now, 2) == 0, photograph(&d, &now));

    xdotool("mousedown", "3", "mousemove_relative", "--", "0", "-70", "mouseup", "3");
    WAIT_UNTIL(count_red(now) < red / 3, photograph(&d, &now)); /* off the top */
    xdotool("key", "Escape");
    assert_int_equal(test_finish(viewer)->status, 0);
    dio_free(start.rgba);
    dio_free(now.rgba);
    XCloseDisplay(d.display);
}

TEST(the_viewer_follows_a_resize_plays_changes_clip_and_closes) {
    desktop d;
    dio_pixels start;
    dio_pixels now;
    pid_t viewer = start_viewer(&d, &start, &now);
    xdotool("windowsize", d.id, "600", "150");
    WAIT_UNTIL(count_red(now) == 0, photograph(&d, &now)); /* the middle is now out of the photograph */
    xdotool("windowsize", d.id, "200", "150");
    WAIT_UNTIL(test_differences(start, now, 2) == 0, photograph(&d, &now));

    xdotool("key", "space");
    WAIT_UNTIL(test_differences(start, now, 20) > MANY_PIXELS, photograph(&d, &now));
    xdotool("key", "n");
    WAIT_UNTIL(count_red(now) == 0, photograph(&d, &now)); /* it walks out of view */
    press_close(&d);
    const test_result *result = test_finish(viewer);
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "Clip: walk");
    dio_free(start.rgba);
    dio_free(now.rgba);
    XCloseDisplay(d.display);
}

TEST(a_bad_file_closes_the_window_with_an_error) {
    const test_result *result = test_run(TEST_DIO, "view", "gone.glb", "--size", "200x150");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "gone.glb: file not found");
}

RUN_TESTS(CASE(a_dropped_file_is_given_once), CASE(a_key_held_while_focus_is_lost_is_released),
          CASE(a_click_starts_mouse_look_and_escape_ends_it), CASE(a_window_enters_and_leaves_fullscreen),
          CASE(a_field_takes_real_typing_copying_and_pasting),
          CASE(the_viewer_orbits_zooms_pans_frames_and_quits_on_escape),
          CASE(the_viewer_follows_a_resize_plays_changes_clip_and_closes),
          CASE(a_bad_file_closes_the_window_with_an_error))
