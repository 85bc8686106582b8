/* A headless editor, and a small scene3d scene for it. JSON is written with ' for ". */
#ifndef DIO_TESTS_EDITOR_H
#define DIO_TESTS_EDITOR_H

#include "editor/view/view.h"
#include "support/hands.h"
#include "support/level.h"

#define TEST_SCENE_FILE "scenes3d/yard.json"

/* A ground, a crate at (-2, 0.5, 0) with a lid, a turned and doubled table at (3, 0.5, -2), a hero, a sun and
 * a lamp. */
extern const char TEST_YARD[];

typedef struct test_desk {
    dio_app *app;
    dio_scene *scene;
    dio_editor *editor;
    bool failed;
} test_desk;

/* Writes a scene and a manifest that has the model "rig". Returns the scene's path. */
const char *test_write_scene(const char *text);

/* An app of 1000 x 700 without an editor yet, and one that edits a scene3d file. */
test_desk *test_open_desk(void);
test_desk *test_edit(const char *path);
void test_close_desk(test_desk *desk);

const dio_item *test_item(const test_desk *desk, const char *id);
void test_select(test_desk *desk, const char *id);
void test_shortcut(test_desk *desk, dio_key modifier, dio_key key);
void test_press(test_desk *desk, const char *label);

/* Clicks a field, types into it and presses Enter. */
void test_enter(test_desk *desk, const char *label, const char *text);

/* Where a place is on screen; and where one is that lies so many arms along the gizmo's axes. */
dio_vec2 test_point(test_desk *desk, dio_dvec3 place);
dio_vec2 test_gizmo_point(test_desk *desk, dio_vec3 arms);

/* The edited text is `original` with its one `before` turned into `after`. */
#define assert_edited(desk, original, before, after)                                                         \
    test_is_edited(desk, original, before, after, __FILE__, __LINE__)
#define assert_untouched(desk, original) assert_edited(desk, original, "", "")
void test_is_edited(const test_desk *desk, const char *original, const char *before, const char *after,
                    const char *file, int line);

#endif
