#include "support/editor.h"

const char TEST_YARD[] =
    "{\n"
    "  'schemaVersion': 1,\n"
    "  'note': 'k\\u00e9pt as \\'it\\' is: é 🙂 }]',\n"
    "  'camera': { 'kind': 'follow', 'target': 'hero', 'offset': { 'x': 0, 'y': 3, 'z': 6 } },\n"
    "  'entities': [\n"
    "    " TEST_GROUND ",\n"
    "    {\n"
    "      'transform': { 'position': { 'z': 0.0, 'y': 0.50, 'x': -2.0 } },\n"
    "      'id': 'crate',\n"
    "      'loot': [1e2, { 'x': 12345678901234567890 }],\n"
    "      'primitive': { 'kind': 'box', 'color': '#b07840' },\n"
    "      'collider': { 'body': 'dynamic', 'shape': { 'kind': 'box', 'halfExtents': [0.5, 0.5, 0.5] } }\n"
    "    },\n"
    "    { 'id': 'lid', 'parent': 'crate', 'transform': { 'position': [0, 0.55, 0] }, 'primitive': { 'kind': "
    "'box', 'size': [1, 0.1, 1] } },\n"
    "    { 'id': 'table', 'transform': { 'position': [3, 0.5, -2], 'rotation': [0, 0.7071, 0, 0.7071], "
    "'scale': [2, 2, 2] },"
    " 'primitive': { 'kind': 'box', 'size': [0.5, 0.5, 0.5] } },\n"
    "    { 'id': 'hero', 'transform': { 'position': [0, 0, 3] }, 'modelAssetId': 'rig' }\n"
    "  ],\n"
    "  'lights': [\n"
    "    { 'id': 'sun', 'kind': 'directional', 'intensity': 2, 'position': { 'x': 4, 'y': 9, 'z': 5 } },\n"
    "    { 'id': 'lamp', 'kind': 'point', 'intensity': 18, 'position': { 'x': 1, 'y': 2, 'z': -3 } }\n"
    "  ]\n"
    "}\n";

const char *test_write_scene(const char *text) {
    test_write_json("scenes3d/manifest.json",
                    "{'initialScene': 'yard', 'models': [{'id': 'rig', 'path': 'rig.glb'}]}");
    test_save_rig("rig.glb");
    return test_write_json(TEST_SCENE_FILE, text);
}

static void update(dio_app *app, float seconds) {
    test_desk *desk = dio_app_user(app);
    desk->failed = desk->editor && !dio_editor_update(desk->editor, seconds);
}

test_desk *test_open_desk(void) {
    test_desk *desk = dio_new(test_desk);
    assert_non_null(desk);
    desk->app = dio_app_create(&(dio_app_desc){.user = desk,
                                               .update = update,
                                               .width = 1000,
                                               .height = 700,
                                               .quality = DIO_QUALITY_LOW,
                                               .headless = true},
                               NULL);
    assert_non_null(desk->app);
    desk->scene = dio_app_scene(desk->app);
    return desk;
}

test_desk *test_edit(const char *path) {
    test_desk *desk = test_open_desk();
    dio_assets *assets = dio_app_assets(desk->app);
    dio_level level = test_open_level(assets, (dio_level_desc){path, .all_models = true});
    desk->editor = dio_editor_open_level(desk->app, level, NULL);
    assert_non_null(desk->editor);
    dio_release(assets, level);
    for (uint32_t i = 1; i < desk->editor->desc.kind_count; i++) {
        desk->editor->thumbnails[i].tried = true; /* software rendering is slow */
    }
    test_steps(desk->app, 2);
    *dio_scene_camera(desk->scene) = (dio_camera){{0, 9, 14}};
    return desk;
}

void test_close_desk(test_desk *desk) {
    dio_editor_close(desk->editor);
    assert_int_equal(dio_scene_count(desk->scene), 0);
    dio_app_destroy(desk->app);
    dio_free(desk);
}

const dio_item *test_item(const test_desk *desk, const char *id) {
    const dio_item *item = dio_sheet_find(&desk->editor->sheet, 0, id);
    item = item ? item : dio_sheet_find(&desk->editor->sheet, 1, id);
    if (!item) {
        fail_msg("there is no item \"%s\"", id);
    }
    assert_non_null(item);
    return item;
}

void test_select(test_desk *desk, const char *id) {
    dio_editor_choose(desk->editor, dio_sheet_place(&desk->editor->sheet, test_item(desk, id)), false);
    test_steps(desk->app, 2);
}

void test_shortcut(test_desk *desk, dio_key modifier, dio_key key) {
    dio_app_feed(desk->app, (dio_event){DIO_EVENT_KEY_DOWN, modifier});
    test_tap_key(desk->app, key);
    test_event(desk->app, DIO_EVENT_KEY_UP, modifier, (dio_vec2){0});
}

void test_press(test_desk *desk, const char *label) {
    test_click(desk->app, test_widget(desk->app, label, 0.5f), false);
}

void test_enter(test_desk *desk, const char *label, const char *text) {
    test_press(desk, label);
    test_shortcut(desk, DIO_KEY_LEFT_CONTROL, DIO_KEY_A);
    test_tap_key(desk->app, DIO_KEY_BACKSPACE);
    test_type(desk->app, text);
    test_tap_key(desk->app, DIO_KEY_ENTER);
    test_steps(desk->app, 1);
}

dio_vec2 test_point(test_desk *desk, dio_dvec3 place) {
    dio_vec2 point;
    assert_true(dio_view_project(desk->editor, place, &point));
    return point;
}

dio_vec2 test_gizmo_point(test_desk *desk, dio_vec3 arms) {
    dio_gizmo gizmo = dio_gizmo_of(desk->editor);
    return test_point(
        desk,
        dio_dvec3_offset(gizmo.pivot, dio_quat_rotate(gizmo.rotation, dio_vec3_scale(arms, gizmo.metres))));
}

void test_is_edited(const test_desk *desk, const char *original, const char *before, const char *after,
                    const char *file, int line) {
    const char *at = strstr(original, before);
    assert_non_null(at);
    dio_buffer joined = {0};
    dio_buffer_format(&joined, "%.*s%s%s", (int)(at - original), original, after, at + strlen(before));
    dio_buffer expected = test_quoted(dio_buffer_text(&joined));
    _assert_string_equal(dio_buffer_text(&desk->editor->sheet.text), dio_buffer_text(&expected), file, line);
    dio_buffer_free(&joined);
    dio_buffer_free(&expected);
}
