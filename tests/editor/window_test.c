/* `dio edit` in a real window, with a real pointer and keys. All that it is judged by is the file. */
#include "support/desktop.h"
#include "support/editor.h"

#include <stdio.h>

#define EDIT_YARD                                                                                            \
    TEST_DIO, "edit", TEST_SCENE_FILE, "--size", "720x480", "--quality", "low", "--eye", "0,9,14",           \
        "--target", "0,0,0"

static const dio_vec2 SIZE = {720, 480};

static dio_vec2 point_of(dio_dvec3 place) {
    dio_vec2 share;
    assert_true(dio_camera_project(&(dio_camera){{0, 9, 14}, .lens.fov = 50 * DIO_DEGREES}, SIZE.x / SIZE.y,
                                   place, &share));
    return (dio_vec2){share.x * SIZE.x, share.y * SIZE.y};
}

/* From a headless run at the same size. */
static dio_vec2 widget_point(const char *label) {
    assert_int_equal(test_run(EDIT_YARD, "--frames", "2", "--state", "state.json")->status, 0);
    test_document state = test_read_json(test_path("state.json"));
    dio_json widgets = dio_json_array(&state.root, "widgets");
    float area[4] = {0};
    dio_json_each (widget, &widgets) {
        if (strcmp(dio_json_string(&widget, "label", ""), label) == 0) {
            dio_json_floats(&widget, "area", area, 4);
        }
    }
    test_close_json(&state);
    assert_true(area[2] > 0);
    return (dio_vec2){area[0] + area[2] / 2, area[1] + area[3] / 2};
}

static void mouse(const desktop *d, dio_vec2 at, const char *action) {
    char x[16];
    char y[16];
    snprintf(x, sizeof x, "%.0f", at.x);
    snprintf(y, sizeof y, "%.0f", at.y);
    xdotool("mousemove", "--window", d->id, x, y, action, "1");
}

static bool file_has(const char *part) {
    dio_buffer text = test_read_file(test_path(TEST_SCENE_FILE));
    dio_buffer quoted = test_quoted(part);
    bool found = strstr(dio_buffer_text(&text), dio_buffer_text(&quoted)) != NULL;
    dio_buffer_free(&text);
    dio_buffer_free(&quoted);
    return found;
}

static void assert_saves(const char *part, bool present) {
    assert_true(file_has(part) != present);
    xdotool("key", "ctrl+s");
    WAIT_UNTIL(file_has(part) == present, pause_briefly());
}

/* It takes no keys while it loads, so it is up once a save has replaced the file. */
static pid_t start_editor(desktop *d) {
    const char *path = test_path(TEST_SCENE_FILE);
    uint64_t stamp = dio_file_stamp(path);
    pid_t editor = test_start(TEST_ARGUMENTS(EDIT_YARD, "--fov", "50"));
    *d = focus_window("yard.json");
    WAIT_UNTIL(dio_file_stamp(path) != stamp, xdotool("key", "ctrl+s", "sleep", "0.2"));
    return editor;
}

TEST(place_drag_undo_redo_save_and_reopen) {
    static const char PLACED[] = "'id': 'box', 'transform': { 'position': { 'x': 1, 'y': 0.5, 'z': 1 } }";
    static const char DRAGGED[] = "'id': 'box', 'transform': { 'position': { 'x': 3, 'y': 0.5, 'z': 2 } }";
    test_write_scene(TEST_YARD);
    dio_vec2 tile = widget_point("Place box");
    desktop d;
    pid_t editor = start_editor(&d);
    mouse(&d, tile, "click");
    mouse(&d, point_of((dio_dvec3){1, 0, 1}), "click");
    xdotool("key", "Escape");
    assert_saves(PLACED, true);

    mouse(&d, point_of((dio_dvec3){0.55, 0.6, 1.5}), "mousedown");
    mouse(&d, point_of((dio_dvec3){2.55, 0.6, 2.5}), "mouseup");
    assert_saves(DRAGGED, true);
    xdotool("key", "ctrl+z");
    assert_saves(PLACED, true);
    xdotool("key", "ctrl+z");
    assert_saves("'id': 'box'", false);
    xdotool("key", "ctrl+shift+z", "ctrl+y");
    assert_saves(DRAGGED, true);
    press_close(&d);
    assert_int_equal(test_finish(editor)->status, 0);
    XCloseDisplay(d.display);

    editor = start_editor(&d);
    mouse(&d, point_of((dio_dvec3){3, 0.5, 2.5}), "click");
    xdotool("key", "Left", "ctrl+q"); /* the question takes no answer before it is on screen */
    WAIT_UNTIL(file_has("{ 'x': 2.75, 'y': 0.5, 'z': 2 }"), xdotool("key", "Return", "sleep", "0.2"));
    assert_int_equal(test_finish(editor)->status, 0);
    XCloseDisplay(d.display);
}

RUN_TESTS(CASE(place_drag_undo_redo_save_and_reopen))
