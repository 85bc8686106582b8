/* The editor on a scene3d scene, worked by pointer and keys. */
#include "support/editor.h"

#define CRATE ((dio_dvec3){-2, 0.5, 0})
#define CRATE_FRONT ((dio_dvec3){-2.3, 0.2, 0.5})

static test_desk *open_yard(void) {
    return test_edit(test_write_scene(TEST_YARD));
}

static void undo(test_desk *desk) {
    test_shortcut(desk, DIO_KEY_LEFT_CONTROL, DIO_KEY_Z);
}

static double number_of(test_desk *desk, const char *id, const char *path) {
    dio_json at = dio_item_get(test_item(desk, id), path);
    return dio_json_number(&at, NULL, NAN);
}

static void hold(test_desk *desk, dio_vec2 from, dio_vec2 to) {
    test_event(desk->app, DIO_EVENT_POINTER_AT, 0, from);
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, from);
    test_event(desk->app, DIO_EVENT_POINTER_AT, 0, to);
}

TEST(clicks_and_boxes_select_and_change_nothing) {
    test_desk *desk = open_yard();
    test_click(desk->app, test_point(desk, CRATE_FRONT), false);
    assert_string_equal(dio_editor_primary(desk->editor)->id, "crate");
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_KEY_LEFT_SHIFT, (dio_vec2){0});
    test_click(desk->app, test_point(desk, (dio_dvec3){1, 2, -3}), false);
    test_event(desk->app, DIO_EVENT_KEY_UP, DIO_KEY_LEFT_SHIFT, (dio_vec2){0});
    assert_true(test_item(desk, "crate")->selected && test_item(desk, "lamp")->selected);
    test_drag(desk->app, test_point(desk, (dio_dvec3){-3.5, 2, 0}), test_point(desk, (dio_dvec3){-1, -1, 0}),
              false);
    assert_int_equal(desk->editor->selection.count, 2);
    assert_true(test_item(desk, "crate")->selected && test_item(desk, "lid")->selected);
    test_tap_key(desk->app, DIO_KEY_ESCAPE);
    assert_int_equal(desk->editor->selection.count, 0);
    test_click(desk->app, test_point(desk, CRATE_FRONT), true);
    assert_true(test_item(desk, "crate")->selected);
    assert_untouched(desk, TEST_YARD);
    test_close_desk(desk);
}

TEST(a_drag_on_an_arm_snaps_and_rewrites_one_number) {
    test_desk *desk = open_yard();
    test_select(desk, "crate");
    float arm = dio_gizmo_of(desk->editor).metres;
    test_drag(desk->app, test_gizmo_point(desk, (dio_vec3){0.8f}),
              test_gizmo_point(desk, (dio_vec3){0.8f + 1.3f / arm}), false);
    assert_edited(desk, TEST_YARD, "'x': -2.0", "'x': -0.75");
    assert_place(test_item(desk, "lid")->world.position, -0.75, 1.05, 0);
    undo(desk);
    assert_untouched(desk, TEST_YARD);
    assert_place(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "crate")), -2, 0.5, 0);
    test_press(desk, "Snap");
    test_drag(desk->app, test_point(desk, CRATE_FRONT), test_point(desk, (dio_dvec3){-1.2, 0.2, 1.7}), false);
    assert_edited(desk, TEST_YARD, "'z': 0.0, 'y': 0.50, 'x': -2.0", "'z': 1.2, 'y': 0.50, 'x': -0.9");
    test_close_desk(desk);
}

TEST(escape_cancels_a_drag_of_an_entity_or_a_light) {
    test_desk *desk = open_yard();
    for (int i = 0; i < 2; i++) {
        const char *id = i ? "lamp" : "crate";
        test_select(desk, id);
        dio_dvec3 start = test_item(desk, id)->world.position;
        hold(desk, test_gizmo_point(desk, (dio_vec3){0, 0.8f}), test_gizmo_point(desk, (dio_vec3){0, 1.6f}));
        assert_true(test_item(desk, id)->world.position.y > start.y + 1);
        test_tap_key(desk->app, DIO_KEY_ESCAPE);
        test_event(desk->app, DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, (dio_vec2){0});
        assert_place(test_item(desk, id)->world.position, start.x, start.y, start.z);
        assert_untouched(desk, TEST_YARD);
        assert_int_equal(desk->editor->history.edits.count, 0);
    }
    test_close_desk(desk);
}

TEST(rings_turn_and_knobs_scale_with_the_collider) {
    test_desk *desk = open_yard();
    test_select(desk, "crate");
    test_tap_key(desk->app, DIO_KEY_E);
    test_drag(desk->app, test_gizmo_point(desk, (dio_vec3){-0.71f, 0, 0.71f}),
              test_gizmo_point(desk, (dio_vec3){0.7f, 0, 0.75f}), false);
    assert_edited(desk, TEST_YARD, "-2.0 } }", "-2.0 }, 'rotation': [0, 0.707107, 0, 0.707107] }");
    undo(desk);
    test_tap_key(desk->app, DIO_KEY_R);
    test_drag(desk->app, test_gizmo_point(desk, (dio_vec3){1}), test_gizmo_point(desk, (dio_vec3){1.52f}),
              false);
    assert_near(number_of(desk, "crate", "transform.scale.x"), 1.5, 0);
    assert_near(number_of(desk, "crate", "transform.scale.y"), 1, 0);
    assert_near(number_of(desk, "crate", "collider.shape.halfExtents.x"), 0.75, 0);
    assert_near(number_of(desk, "crate", "collider.shape.halfExtents.z"), 0.5, 0);
    test_close_desk(desk);
}

TEST(keys_nudge_as_the_camera_sees_and_a_held_key_is_one_edit) {
    test_desk *desk = open_yard();
    test_select(desk, "table");
    *dio_scene_camera(desk->scene) = (dio_camera){{14, 9, 1}};
    for (int i = 0; i < 4; i++) {
        test_event(desk->app, i ? DIO_EVENT_KEY_REPEAT : DIO_EVENT_KEY_DOWN, DIO_KEY_UP, (dio_vec2){0});
    }
    test_event(desk->app, DIO_EVENT_KEY_UP, DIO_KEY_UP, (dio_vec2){0});
    test_shortcut(desk, DIO_KEY_LEFT_SHIFT, DIO_KEY_PAGE_UP);
    assert_edited(desk, TEST_YARD, "[3, 0.5, -2]", "[2, 0.525, -2]");
    test_tap_key(desk->app, DIO_KEY_END);
    assert_edited(desk, TEST_YARD, "[3, 0.5, -2]", "[2, 0.5, -2]");
    assert_int_equal(desk->editor->history.done, 3);
    test_close_desk(desk);
}

TEST(undo_is_on_the_key_that_the_layout_calls_z) {
    test_desk *desk = open_yard();
    test_select(desk, "table");
    test_tap_key(desk->app, DIO_KEY_RIGHT);
    assert_true(desk->editor->unsaved);
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_KEY_LEFT_CONTROL, (dio_vec2){0});
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_KEY_Y, (dio_vec2){0, DIO_KEY_Z});
    assert_false(desk->editor->unsaved);
    test_close_desk(desk);
}

TEST(the_palette_places_on_surfaces_by_click_and_by_drag) {
    test_desk *desk = open_yard();
    test_press(desk, "Place box");
    test_click(desk->app, test_point(desk, (dio_dvec3){3.05, 1, -2.05}), false);
    test_click(desk->app, test_point(desk, (dio_dvec3){1, 0, 1}), false);
    assert_place(test_item(desk, "box")->world.position, 3, 1.5, -2);
    assert_place(test_item(desk, "box_2")->world.position, 1, 0.5, 1);
    undo(desk);
    undo(desk);
    test_drag(desk->app, test_widget(desk->app, "Place rig", 0.5f), test_point(desk, (dio_dvec3){2, 0, 2}),
              false);
    assert_edited(desk, TEST_YARD, "'rig' }",
                  "'rig' },\n    { 'id': 'rig', 'transform': { 'position': { 'x': 2, 'y': 0, 'z': 2 } }, "
                  "'modelAssetId': 'rig' }");
    assert_int_equal(desk->editor->armed, DIO_NONE);
    assert_false(dio_is_null(desk->editor->thumbnails[0].texture));
    test_close_desk(desk);
}

TEST(a_light_goes_into_a_scene_that_has_no_list_of_them_and_carries_its_target) {
    test_desk *desk = test_edit(test_write_scene("{'entities': []}"));
    test_enter(desk, "##Search Assets", "SPOT");
    test_press(desk, "Place spotlight");
    test_click(desk->app, test_point(desk, (dio_dvec3){1, 0, 2}), false);
    assert_place(test_item(desk, "spotlight")->world.position, 1, 3, 2);
    dio_json target = dio_item_get(test_item(desk, "spotlight"), "target");
    assert_place(dio_json_dvec3(&target, NULL, (dio_dvec3){0}), 1, 0, 2);
    test_tap_key(desk->app, DIO_KEY_DELETE);
    assert_untouched(desk, "{'entities': [], 'lights': []}");
    test_close_desk(desk);
}

TEST(a_drag_in_the_tree_reparents_without_moving_anything) {
    test_desk *desk = open_yard();
    test_drag(desk->app, test_widget(desk->app, "crate", 0.5f), test_widget(desk->app, "table", 0.5f), false);
    assert_ptr_equal(test_item(desk, "crate")->parent, test_item(desk, "table"));
    dio_entity lid = dio_scene_find(desk->scene, "lid");
    assert_place(dio_entity_world_position(desk->scene, lid), -2, 1.05, 0);
    assert_near(dio_entity_world_scale(desk->scene, lid).x, 1, 1e-4);
    assert_near(fabsf(dio_entity_world_rotation(desk->scene, lid).w), 1, 1e-6);
    assert_near(number_of(desk, "crate", "collider.shape.halfExtents.x"), 0.5, 0);
    test_tap_key(desk->app, DIO_KEY_RIGHT);
    assert_place(test_item(desk, "crate")->world.position, -1.75, 0.5, 0);

    test_drag(desk->app, test_widget(desk->app, "table", 0.5f), test_widget(desk->app, "lid", 0.5f), false);
    assert_contains(desk->editor->notice.message, "inside itself");
    test_drag(desk->app, test_widget(desk->app, "lid", 0.5f), test_widget(desk->app, "Entities", 0.5f),
              false);
    assert_null(test_item(desk, "lid")->parent);
    assert_place(test_item(desk, "lid")->local.position, -1.75, 1.05, 0);
    test_close_desk(desk);
}

TEST(what_hangs_on_a_bone_moves_in_the_world_and_can_be_taken_off) {
    test_desk *desk = test_edit(test_write_level(
        "'entities': [{'id': 'hero', 'modelAssetId': 'figure', 'transform': {'rotation': [0, 0.6, 0, 0.8], "
        "'scale': [2, 2, 2]}},"
        " {'id': 'torch', 'parent': 'hero', 'socket': 'hand', 'primitive': {'kind': 'box'}}]",
        ""));
    test_select(desk, "torch");
    dio_dvec3 start = test_item(desk, "torch")->world.position;
    test_tap_key(desk->app, DIO_KEY_PAGE_UP);
    test_enter(desk, "Parent", "");
    assert_null(dio_item_get(test_item(desk, "torch"), "socket").value);
    assert_near(dio_vec3_length(dio_dvec3_delta(test_item(desk, "torch")->local.position,
                                                dio_dvec3_offset(start, (dio_vec3){0, 0.25f, 0}))),
                0, 1e-3);
    test_close_desk(desk);
}

TEST(duplicating_renaming_and_deleting_take_the_children_along) {
    test_desk *desk = open_yard();
    test_press(desk, "crate");
    test_shortcut(desk, DIO_KEY_LEFT_CONTROL, DIO_KEY_D);
    assert_ptr_equal(dio_editor_primary(desk->editor), test_item(desk, "crate_2"));
    assert_near(number_of(desk, "crate_2", "loot.x"), 100, 0);
    test_enter(desk, "Id", "table");
    assert_contains(desk->editor->notice.message, "is taken");
    test_enter(desk, "Id", "a \"b\" \\");
    assert_ptr_equal(test_item(desk, "lid_2")->parent, test_item(desk, "a \"b\" \\"));
    test_tap_key(desk->app, DIO_KEY_DELETE);
    assert_untouched(desk, TEST_YARD);
    undo(desk);
    assert_true(test_item(desk, "a \"b\" \\")->selected);
    test_close_desk(desk);
}

TEST(an_edit_that_would_break_the_scene_is_refused_with_its_cause) {
    test_desk *desk = open_yard();
    test_select(desk, "hero");
    test_tap_key(desk->app, DIO_KEY_DELETE);
    assert_contains(desk->editor->notice.message, "no entity \"hero\" to look at");
    test_enter(desk, "Clip", "dance");
    assert_contains(desk->editor->notice.message, "missing clip");
    assert_untouched(desk, TEST_YARD);
    assert_int_equal(desk->editor->history.edits.count, 0);
    assert_true(dio_entity_alive(desk->scene, dio_editor_primary(desk->editor)->entity));
    test_close_desk(desk);
}

TEST(the_inspector_edits_transforms_lights_and_colliders) {
    test_desk *desk = open_yard();
    test_select(desk, "lamp");
    test_enter(desk, "Intensity", "7,5");
    test_enter(desk, "Colour", "f80");
    assert_edited(desk, TEST_YARD, "18, 'position': { 'x': 1, 'y': 2, 'z': -3 }",
                  "7.5, 'position': { 'x': 1, 'y': 2, 'z': -3 }, 'color': '#ff8800'");
    undo(desk);
    undo(desk);
    dio_vec2 field = test_widget(desk->app, "Position.y", 0.5f);
    test_drag(desk->app, field, (dio_vec2){field.x + 50, field.y}, false);
    assert_edited(desk, TEST_YARD, "'y': 2, 'z': -3", "'y': 3, 'z': -3");
    undo(desk);
    assert_untouched(desk, TEST_YARD);

    test_select(desk, "table");
    test_enter(desk, "Rotation.y", "180");
    assert_near(fabs(number_of(desk, "table", "transform.rotation.y")), 1, 0);
    undo(desk);
    test_press(desk, "Collider");
    test_press(desk, "Shape");
    test_press(desk, "cylinder");
    assert_edited(
        desk, TEST_YARD, "[0.5, 0.5, 0.5] } },\n    { 'id': 'hero'",
        "[0.5, 0.5, 0.5] }, 'collider': { 'body': 'fixed', 'shape': { 'kind': 'cylinder', 'radius': 0.5, "
        "'halfHeight': 0.5 } } },\n    { 'id': 'hero'");
    test_close_desk(desk);
}

TEST(typing_goes_to_the_item_that_it_began_on) {
    test_desk *desk = open_yard();
    test_select(desk, "table");
    test_press(desk, "Position.x");
    test_type(desk->app, "5");
    test_press(desk, "crate");
    assert_edited(desk, TEST_YARD, "[3, 0.5", "[5, 0.5");
    assert_true(test_item(desk, "crate")->selected);
    test_close_desk(desk);
}

static bool shows_a_moving_collider(test_desk *desk) {
    test_steps(desk->app, 1);
    dio_pixels picture;
    assert_true(dio_app_capture(desk->app, DIO_CHANNEL_COLOR, &picture, NULL));
    dio_vec2 edge = test_point(desk, (dio_dvec3){-2, 0, 0.5});
    bool blue = false;
    for (int y = -1; y <= 1; y++) {
        test_color color = test_pixel(picture, (int)edge.x, (int)edge.y + y);
        blue |= color.b > color.r + 40;
    }
    dio_free(picture.rgba);
    return blue;
}

TEST(collider_outlines_are_drawn_when_they_are_on) {
    test_desk *desk = open_yard();
    assert_false(shows_a_moving_collider(desk));
    test_tap_key(desk->app, DIO_KEY_C);
    assert_true(shows_a_moving_collider(desk));
    test_close_desk(desk);
}

TEST(play_runs_the_unsaved_scene_and_returns_to_it) {
    test_desk *desk = open_yard();
    test_select(desk, "crate");
    test_enter(desk, "Position.y", "4");
    test_press(desk, "Play");
    assert_near(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "crate")).y, 4, 0.1);
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_KEY_UP, (dio_vec2){0});
    test_tap_key(desk->app, DIO_KEY_DELETE);
    test_steps(desk->app, 90);
    test_event(desk->app, DIO_EVENT_KEY_UP, DIO_KEY_UP, (dio_vec2){0});
    assert_near(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "crate")).y, 0.5, 0.1);
    assert_true(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "hero")).z < 2);
    test_tap_key(desk->app, DIO_KEY_ESCAPE);
    assert_place(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "crate")), -2, 4, 0);
    assert_place(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "hero")), 0, 0, 3);
    assert_place(dio_scene_camera(desk->scene)->eye, 0, 9, 14);
    assert_edited(desk, TEST_YARD, "0.50", "4");
    assert_true(test_item(desk, "crate")->selected);
    test_close_desk(desk);
}

TEST(the_right_button_flies_and_its_keys_choose_no_tool) {
    test_desk *desk = open_yard();
    test_event(desk->app, DIO_EVENT_POINTER_AT, 0, (dio_vec2){500, 350});
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_MOUSE_RIGHT, (dio_vec2){0});
    test_event(desk->app, DIO_EVENT_KEY_DOWN, DIO_KEY_E, (dio_vec2){0});
    test_steps(desk->app, 60);
    assert_near(dio_scene_camera(desk->scene)->eye.y, 9 + 5.6, 0.3);
    assert_int_equal(desk->editor->tool, DIO_TOOL_MOVE);
    test_close_desk(desk);
}

RUN_TESTS(CASE(clicks_and_boxes_select_and_change_nothing),
          CASE(a_drag_on_an_arm_snaps_and_rewrites_one_number),
          CASE(escape_cancels_a_drag_of_an_entity_or_a_light),
          CASE(rings_turn_and_knobs_scale_with_the_collider),
          CASE(keys_nudge_as_the_camera_sees_and_a_held_key_is_one_edit),
          CASE(undo_is_on_the_key_that_the_layout_calls_z),
          CASE(the_palette_places_on_surfaces_by_click_and_by_drag),
          CASE(a_light_goes_into_a_scene_that_has_no_list_of_them_and_carries_its_target),
          CASE(a_drag_in_the_tree_reparents_without_moving_anything),
          CASE(what_hangs_on_a_bone_moves_in_the_world_and_can_be_taken_off),
          CASE(duplicating_renaming_and_deleting_take_the_children_along),
          CASE(an_edit_that_would_break_the_scene_is_refused_with_its_cause),
          CASE(the_inspector_edits_transforms_lights_and_colliders),
          CASE(typing_goes_to_the_item_that_it_began_on), CASE(collider_outlines_are_drawn_when_they_are_on),
          CASE(play_runs_the_unsaved_scene_and_returns_to_it),
          CASE(the_right_button_flies_and_its_keys_choose_no_tool))
