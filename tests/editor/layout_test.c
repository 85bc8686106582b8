/* The editor on a game's own content: flat placements over terrain. */
#include "support/editor.h"

static const char LAYOUT[] = "{\n"
                             "  \"seed\": 7,\n"
                             "  \"pieces\": [\n"
                             "    {\"id\": \"well\", \"kind\": \"fence\", \"x\": 2, \"y\": -4, \"rot\": 90, "
                             "\"scale\": 1, \"owner\": \"town\"},\n"
                             "    {\"id\": \"oracle\", \"kind\": \"npc\", \"x\": -3, \"y\": 1}\n"
                             "  ]\n"
                             "}\n";

/* ---- All that the game supplies ---- */

static const dio_item_list PIECES = {"pieces",       .id = "id",
                                     .kind = "kind", .position = {"x", NULL, "y"},
                                     .yaw = "rot",   .yaw_unit = DIO_DEGREES,
                                     .size = "scale"};

static struct town {
    dio_item_kind kinds[1];
    int rebuilds;
} town;

static double hillside(void *user, double x, double z) {
    (void)user;
    return x / 4 + z * z / 16;
}

static bool rebuild(void *user, dio_bytes text, dio_error *error) {
    ((struct town *)user)->rebuilds++;
    return !strstr((const char *)text.data, "nobody") ||
           dio_fail(error, DIO_ERROR_INVALID, "it needs an owner");
}

static void inspect(void *user, dio_editor *editor, const dio_item *item) {
    (void)user;
    dio_inspect_text(editor, item, &(dio_item_row){"Owner", "owner"});
}

static dio_editor *edit_town(dio_app *app, const char *path) {
    dio_assets *assets = dio_app_assets(app);
    town = (struct town){{{"fence", .mesh = dio_mesh_torus(assets, 1, 0.05f, (dio_material){0})}}};
    return dio_editor_open(
        app,
        &(dio_editor_desc){path, &PIECES, 1, town.kinds, 1, &town, hillside, rebuild, .inspect = inspect},
        NULL);
}

/* ---- */

static test_desk *open_layout(const char *text) {
    test_desk *desk = test_open_desk();
    desk->editor = edit_town(desk->app, test_write_json("layout.json", text));
    test_steps(desk->app, 2);
    *dio_scene_camera(desk->scene) = (dio_camera){{0, 16, 14}};
    return desk;
}

TEST(pieces_stand_on_the_terrain_and_follow_it_when_dragged) {
    test_desk *desk = open_layout(LAYOUT);
    assert_place(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "well")), 2, 1.5, -4);
    test_click(desk->app, test_point(desk, (dio_dvec3){2, 1.5, -4}), false); /* through the ring's hole */
    assert_string_equal(dio_editor_primary(desk->editor)->id, "well");
    float arm = dio_gizmo_of(desk->editor).metres;
    int rebuilds = town.rebuilds;
    test_drag(desk->app, test_gizmo_point(desk, (dio_vec3){0, 0, 0.8f}),
              test_gizmo_point(desk, (dio_vec3){0, 0, 0.8f + 4 / arm}), false);
    assert_edited(desk, LAYOUT, "\"y\": -4", "\"y\": 0");
    assert_place(dio_entity_world_position(desk->scene, dio_scene_find(desk->scene, "well")), 2, 0.5, 0);
    assert_int_equal(town.rebuilds, rebuilds + 1);
    test_close_desk(desk);
}

TEST(only_what_the_file_stores_can_be_changed) {
    test_desk *desk = open_layout(LAYOUT);
    test_select(desk, "well");
    assert_int_equal(dio_gizmo_of(desk->editor).handles, 1 << 0 | 1 << 2 | 1 << (DIO_HANDLE_PLANE + 1));
    test_tap_key(desk->app, DIO_KEY_PAGE_UP);
    assert_int_equal(desk->editor->history.done, 0);
    test_tap_key(desk->app, DIO_KEY_LEFT_BRACKET);
    test_tap_key(desk->app, DIO_KEY_EQUAL);
    test_enter(desk, "Owner", "nobody");
    assert_contains(desk->editor->notice.message, "it needs an owner");
    test_enter(desk, "Owner", "Ada");
    assert_edited(desk, LAYOUT, "90, \"scale\": 1, \"owner\": \"town\"",
                  "105, \"scale\": 1.1, \"owner\": \"Ada\"");
    test_close_desk(desk);
}

TEST(a_placed_piece_is_saved_as_one_more_line) {
    test_desk *desk = open_layout(LAYOUT);
    test_press(desk, "Place fence");
    test_tap_key(desk->app, DIO_KEY_RIGHT_BRACKET);
    test_click(desk->app, test_point(desk, (dio_dvec3){4, hillside(NULL, 4, 2), 2}), false);
    test_press(desk, "Save");
    test_close_desk(desk);
    desk = test_open_desk();
    desk->editor = edit_town(desk->app, test_path("layout.json"));
    test_steps(desk->app, 1);
    assert_edited(desk, LAYOUT, "\"y\": 1}",
                  "\"y\": 1},\n    {\"id\": \"fence\", \"kind\": \"fence\", \"x\": 4, \"y\": 2, \"rot\": "
                  "-15, \"scale\": 1}");
    test_close_desk(desk);
}

TEST(a_piece_of_no_known_kind_has_a_marker_to_click) {
    test_desk *desk = open_layout(LAYOUT);
    test_click(desk->app, test_point(desk, (dio_dvec3){-3, hillside(NULL, -3, 1), 1}), false);
    test_tap_key(desk->app, DIO_KEY_DELETE);
    assert_edited(desk, LAYOUT, ",\n    {\"id\": \"oracle\", \"kind\": \"npc\", \"x\": -3, \"y\": 1}", "");
    test_close_desk(desk);
}

TEST(a_layout_that_is_wrong_is_refused_by_place) {
    static const char *const CASES[][2] = {
        {"{'things': []}", "/pieces: expected a list"},
        {"{'pieces': [{}, 3]}", "/pieces/1"},
        {"{'pieces': [{'x': 'far'}]}", "/pieces/0/x"},
        {"{'pieces': [{'x': 1e300}]}", "above the limit"},
    };
    for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
        test_desk *desk = open_layout(CASES[i][0]);
        assert_true(desk->failed);
        assert_contains(test_log(), CASES[i][1]);
        test_close_desk(desk);
    }
}

RUN_TESTS(CASE(pieces_stand_on_the_terrain_and_follow_it_when_dragged),
          CASE(only_what_the_file_stores_can_be_changed), CASE(a_placed_piece_is_saved_as_one_more_line),
          CASE(a_piece_of_no_known_kind_has_a_marker_to_click),
          CASE(a_layout_that_is_wrong_is_refused_by_place))
