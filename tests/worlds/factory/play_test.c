/* The whole game, played with a mouse and keys; and its command line. */
#include "worlds/factory/works.h"

#include "game.h"
#include "support/command.h"
#include "support/hands.h"

#include <stdlib.h>

#define run_factory(...) test_run(TEST_DIO, "run", "factory", "--size=64x36", "--quality=low", __VA_ARGS__)

enum {
    WIDTH = 800,
    HEIGHT = 600
};

static game g;
static dio_app *app;

static void open_game(const char *load) {
    memset(&g, 0, sizeof g);
    g.options = (game_options){FACTORY_SOURCE, load};
    dio_app_desc desc = game_app(&g);
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.quality = DIO_QUALITY_LOW;
    desc.headless = true;
    app = dio_app_create(&desc, NULL);
    assert_non_null(app);
    test_steps(app, 2);
    assert_non_null(g.state);
}

static dio_vec2 on_screen(dio_dvec3 place) {
    dio_vec2 at;
    assert_true(dio_camera_project(dio_scene_camera(dio_app_scene(app)), dio_app_aspect(app), place, &at));
    return (dio_vec2){at.x * WIDTH, at.y * HEIGHT};
}

static dio_vec2 tile(int x, int z) {
    return on_screen((dio_dvec3){x + 0.6, 0, z + 0.6});
}

static void press(const char *label) {
    test_click(app, test_widget(app, label, 0.5f), false);
    test_steps(app, 2); /* until the next snapshot */
}

static const char *built_at(int x, int z) {
    const site *at = simulation_site_at(g.sim, x, z);
    return at ? g.book.machines[at->def].is.id : "";
}

static void check_nine_frames(void) {
    uint32_t id = g.state->cargo[0].id;
    double places[9];
    for (int frame = -4; frame < 9; frame++) {
        dio_app_step(app, 1 / 120.0f);
        places[frame < 0 ? 0 : frame] =
            dio_entity_position(dio_app_scene(app), view_cargo_entity(g.shown, id)).x;
    }
    for (int frame = 1; frame < 9; frame++) {
        assert_near(places[frame] - places[frame - 1], 1.5 / 120, 1e-5);
    }
}

static void check_belt_icon_has_chevrons(dio_pixels picture) {
    dio_vec2 middle = test_widget(app, "belt", 0.5f);
    int lit = 0;
    for (int step = -6; step <= 6; step++) { /* along the deck */
        lit += test_pixel(picture, (int)middle.x + step, (int)middle.y - 2 + step / 2).g > 130;
    }
    assert_in_range(lit, 1, 8);
}

static void check_ghost_is_red_inside(int x, int z) {
    test_event(app, DIO_EVENT_POINTER_AT, 0, tile(x, z));
    test_steps(app, 1);
    dio_pixels picture;
    assert_true(dio_app_capture(app, DIO_CHANNEL_COLOR, &picture, NULL));
    dio_vec2 at = on_screen((dio_dvec3){x + 0.5, 0.4, z + 0.5});
    test_color seen = test_pixel(picture, (int)at.x, (int)at.y);
    assert_true(seen.r > 2 * seen.g && seen.r > 2 * seen.b && seen.r > 120);
    check_belt_icon_has_chevrons(picture);
    dio_free(picture.rgba);
}

static void build_a_mine(void) {
    press("seam-extractor");
    test_click(app, tile(8, 8), false);
    assert_string_equal(built_at(9, 9), "seam-extractor");
    test_event(app, DIO_EVENT_POINTER_AT, 0, tile(4, 12));
    for (dio_key other = DIO_MOUSE_MIDDLE; other <= DIO_MOUSE_RIGHT; other++) {
        test_tap_key(app, other);
    }
    assert_string_equal(built_at(4, 12), "");
    assert_false(dio_is_null(g.hand.ghosts[0].entity));
    press("splitter");
    check_ghost_is_red_inside(8, 8);
    press("bitrate-dynamo");
    test_click(app, tile(9, 9), false);
    assert_int_equal(g.state->machine_count, 1);
    test_click(app, tile(4, 12), false);

    test_tap_key(app, DIO_KEY_1);
    test_drag(app, tile(10, 9), tile(14, 11), false);
    assert_int_equal(g.state->belt_count, 7);
    assert_int_equal(simulation_site_at(g.sim, 13, 9)->facing, EAST);
    assert_int_equal(simulation_site_at(g.sim, 14, 9)->facing, SOUTH);
    test_drag(app, tile(17, 10), tile(14, 10), true);
    assert_int_equal(simulation_site_at(g.sim, 15, 10)->facing, WEST);
    assert_int_equal(simulation_site_at(g.sim, 14, 10)->facing, SOUTH);
    test_tap_key(app, DIO_KEY_R);
    test_click(app, tile(17, 10), false);
    assert_int_equal(simulation_site_at(g.sim, 17, 10)->facing, NORTH);
}

TEST(a_line_built_by_hand_runs_and_nine_frames_give_nine_evenly_spaced_places) {
    open_game(
        test_write_text("empty.json", "{\"version\": 1, \"width\": 20, \"depth\": 20, \"buildings\": []}"));
    build_a_mine();
    check_nine_frames();

    test_tap_key(app, DIO_KEY_X);
    test_click(app, tile(8, 8), false);
    assert_string_equal(built_at(9, 9), "");
    test_drag(app, tile(13, 8), tile(18, 10), false);
    assert_int_equal(g.state->belt_count, 4);
    test_event(app, DIO_EVENT_POINTER_AT, 0, tile(4, 12));
    test_tap_key(app, DIO_KEY_Q);
    assert_string_equal(g.book.machines[g.hand.def].is.id, "bitrate-dynamo");
    test_tap_key(app, DIO_KEY_ESCAPE);
    assert_true(dio_is_null(g.hand.ghosts[0].entity));
    dio_app_destroy(app);
}

static const char *recipe_at(int x, int z) {
    const machine_state *machine = g.state->machines;
    while (machine->at.x != x || machine->at.z != z) {
        machine++;
    }
    return g.book.recipes[machine->recipe].is.id;
}

TEST(the_inspector_changes_a_recipe_and_a_save_outlasts_failed_saves_and_loads) {
    setenv("XDG_CONFIG_HOME", test_path("settings"), 1);
    open_game(NULL);
    assert_true(g.state->earned > 0);
    g.save_name = "Factory save";
    press("Load");
    assert_contains(g.notice.message, "no saved factory");
    test_click(app, on_screen((dio_dvec3){43.5, 0.7, 20.5}), false); /* its top, before a taller machine */
    assert_string_equal(built_at(g.hand.selected_area.x, g.hand.selected_area.z), "heat-sink");
    test_click(app, tile(21, 12), false);
    press("split-chroma");
    assert_string_equal(recipe_at(21, 12), "split-chroma");
    press("Save");
    assert_string_equal(g.notice.message, "Saved");
    press("split-luma");

    press("Load");
    assert_string_equal(recipe_at(21, 12), "split-chroma");

    assert_true(dio_preference_set_text(g.save_name, "save", "{\"version\": 9}", NULL));
    press("Load");
    assert_contains(g.notice.message, "the saved factory: /version: ");
    test_write_text("settings/diorama/Factory save.json", "{\"version\": 1, \"values\": {");
    press("Load");
    assert_contains(g.notice.message, "Factory save.json: line 1, ");
    assert_string_equal(recipe_at(21, 12), "split-chroma");
    dio_app_destroy(app);
}

TEST(a_large_factory_is_saved) {
    open_game(NULL);
    g.save_name = "Factory save";
    simulation *played = g.sim;
    g.sim = simulation_stress(&g.book, 20, NULL); /* well over 1 MiB */
    game_save(&g);
    assert_string_equal(g.notice.message, "Saved");
    simulation_destroy(g.sim);
    g.sim = played;
    game_load(&g, app);
    assert_true(g.state->cargo_count >= 20 * 2000);
    dio_app_destroy(app);
}

static void import(const char *path) {
    g.notice_seconds = 0;
    game_import(&g, app, path);
    test_steps(app, 2);
    assert_true(g.notice_seconds > 0);
}

TEST(a_dropped_file_is_read_as_it_is_now_and_a_wrong_one_changes_nothing) {
    const char *path =
        test_write_text("a.json", "{\"version\": 1, \"width\": 8, \"depth\": 8, \"buildings\": []}");
    open_game(path);
    import(test_write_text("a.json", "{\"version\": 1, \"width\": 9, \"depth\": 8, \"buildings\": []}"));
    assert_int_equal(g.state->width, 9);
    import(test_write_text("a.json", "{\"version\": 2}"));
    assert_contains(g.notice.message, "a.json: /version: ");
    import(test_write_text("a.png", "\x89PNG"));
    assert_contains(g.notice.message, "a.png: ");
    import(test_path("gone.json"));
    assert_contains(g.notice.message, "gone.json");
    assert_int_equal(g.state->width, 9);
    dio_app_destroy(app);
}

TEST(the_window_is_dark_until_the_factory_has_loaded) {
    g = (game){{FACTORY_SOURCE}};
    dio_app_desc desc = game_app(&g);
    desc.loaded = NULL;
    desc.update = NULL;
    desc.width = desc.height = 8;
    desc.headless = true;
    app = dio_app_create(&desc, NULL);
    assert_non_null(app);
    dio_pixels picture;
    assert_true(dio_app_capture(app, DIO_CHANNEL_COLOR, &picture, NULL));
    assert_in_range(test_pixel(picture, 4, 1).b, 1, 30);
    dio_free(picture.rgba);
    dio_app_destroy(app);
}

TEST(stress_stays_within_150_draw_calls) {
    assert_int_equal(
        run_factory(test_count(0, 1) ? "--stress=100" : "--stress=2", "--stats=stats.json")->status, 0);
    test_document stats = test_read_json(test_path("stats.json"));
    assert_in_range(dio_json_number(&stats.root, "draw_calls", 0), 40, 150);
    assert_true(dio_json_number(&stats.root, "instances", 0) > 2 * 2500 * test_count(2, 100) * 0.99);
    assert_int_equal(dio_json_number(&stats.root, "shader_compiles_after_load", 1), 0);
    test_close_json(&stats);
}

static void expect_refusal(const test_result *result, int status, const char *message) {
    assert_contains(result->err, message);
    assert_int_equal(result->status, status);
}

TEST(wrong_flags_and_files_are_named) {
    expect_refusal(run_factory("--stress=201", "--state=s.json"), 2, "--stress");
    expect_refusal(run_factory("--era=vinyl", "--state=s.json"), 2, "stream");
    expect_refusal(run_factory("--load=gone.json", "--state=s.json"), 1, "gone.json");
    const char *folder = works_copy("codex.json", "\"jaw\"", "\"maw\"");
    expect_refusal(run_factory("--data", folder, "--state=s.json"), 1,
                   "codex.json: /machines/8/shape: shapes.parts.json has no part \"maw\"");
    works_copy(SHAPES_FILE, "\"sphere\": 0.24", "\"sphere\": \"big\"");
    expect_refusal(run_factory("--data", folder, "--showroom", "--state=s.json"), 1,
                   "shapes.parts.json: /parts/dish/3/group/0/sphere: ");
}

RUN_TESTS(CASE(a_line_built_by_hand_runs_and_nine_frames_give_nine_evenly_spaced_places),
          CASE(the_inspector_changes_a_recipe_and_a_save_outlasts_failed_saves_and_loads),
          CASE(a_large_factory_is_saved),
          CASE(a_dropped_file_is_read_as_it_is_now_and_a_wrong_one_changes_nothing),
          CASE(the_window_is_dark_until_the_factory_has_loaded), CASE(stress_stays_within_150_draw_calls),
          CASE(wrong_flags_and_files_are_named))
