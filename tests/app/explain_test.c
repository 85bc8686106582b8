#include "support/command.h"
#include "support/level.h"

#include <diorama/explain.h>

static dio_entity add(test_stage *stage, dio_spawn_desc desc, dio_vec3 size) {
    dio_entity top = dio_spawn(stage->scene, &desc);
    dio_entity_set_parent(stage->scene,
                          test_box(stage, (dio_dvec3){0}, size, test_matte((dio_color){1, 1, 1})), top);
    return top;
}

static dio_entity add_cube(test_stage *stage, const char *name, dio_entity parent) {
    return add(stage, (dio_spawn_desc){name, parent}, (dio_vec3){1, 1, 1});
}

static dio_explanation expect(test_stage *stage, const char *id, dio_verdict verdict, const char *words) {
    dio_explanation answer;
    assert_true(dio_app_explain(stage->app, id, &answer, NULL));
    assert_contains(answer.message, words);
    assert_int_equal(answer.verdict, verdict);
    return answer;
}

TEST(a_visible_entity_has_its_pixels_counted_less_those_that_are_covered) {
    test_stage stage = test_open_app();
    add_cube(&stage, "hero", (dio_entity){0});
    assert_int_equal(expect(&stage, "hero", DIO_VERDICT_VISIBLE, "\"hero\" is visible: 256 pixels").pixels,
                     256);
    add(&stage, (dio_spawn_desc){"post", .position = {1, 0, 3}}, (dio_vec3){2, 4, 0.5f});
    assert_int_equal(expect(&stage, "hero", DIO_VERDICT_VISIBLE, "10.00 m from the camera").pixels, 128);
    test_close(&stage);
}

TEST(the_ancestor_that_hides_or_flattens_it_is_named) {
    test_stage stage = test_open_app();
    dio_entity house = dio_spawn(stage.scene, &(dio_spawn_desc){"house", .hidden = true});
    dio_entity room = dio_spawn(stage.scene, &(dio_spawn_desc){"room", house});
    dio_entity hero = add_cube(&stage, "hero", room);
    assert_true(dio_same(expect(&stage, "hero", DIO_VERDICT_HIDDEN, "its ancestor \"house\" is hidden").cause,
                         house));
    dio_entity_set_visible(stage.scene, house, true);
    dio_entity_set_scale(stage.scene, room, (dio_vec3){0, 0, 0});
    expect(&stage, "hero", DIO_VERDICT_ZERO_SCALE, "its ancestor \"room\" has a scale of zero");
    dio_entity_set_scale(stage.scene, room, (dio_vec3){1, 1, 1});
    dio_entity_set_opacity(stage.scene, hero, 0);
    expect(&stage, "hero", DIO_VERDICT_TRANSPARENT, "\"hero\" has an opacity of zero");
    dio_spawn(stage.scene, &(dio_spawn_desc){"marker"});
    expect(&stage, "marker", DIO_VERDICT_EMPTY, "has no mesh");
    test_close(&stage);
}

TEST(the_side_of_the_view_is_named) {
    static const struct {
        dio_dvec3 place;
        const char *side;
    } CASES[] = {{{-30, 0, 0}, "to the left"},
                 {{30, 0, 0}, "to the right"},
                 {{0, 30, 0}, "above"},
                 {{0, -30, 0}, "below"},
                 {{0, 0, 20}, "behind the camera"},
                 {{0, 0, -200}, "beyond the far plane"}};
    test_stage stage = test_open_app();
    dio_entity hero = add_cube(&stage, "hero", (dio_entity){0});
    for (int perspective = 0; perspective < 2; perspective++) {
        stage.camera->lens = perspective ? (dio_lens){.fov = 1} : stage.camera->lens;
        stage.camera->lens.far_plane = 100;
        for (size_t i = 0; i < DIO_COUNT(CASES); i++) {
            dio_entity_set_position(stage.scene, hero, CASES[i].place);
            expect(&stage, "hero", DIO_VERDICT_OUT_OF_VIEW, CASES[i].side);
        }
    }
    test_close(&stage);
}

TEST(what_covers_most_of_it_is_named_with_its_distance) {
    test_stage stage = test_open_app();
    add_cube(&stage, "hero", (dio_entity){0});
    dio_entity wall = add(&stage, (dio_spawn_desc){"wall", .position = {0, 0, 4}}, (dio_vec3){3, 3, 1});
    add(&stage, (dio_spawn_desc){"post", .position = {0, 0, 7}}, (dio_vec3){0.2f, 3, 0.2f});
    dio_explanation answer = expect(&stage, "hero", DIO_VERDICT_BEHIND, "is behind \"wall\"");
    assert_true(dio_same(answer.cause, wall));
    assert_near(answer.distance, 5.5, 0.11);
    test_close(&stage);
}

TEST(a_face_that_looks_away_and_a_speck_are_told_apart) {
    test_stage stage = test_open_app();
    dio_entity speck = add(&stage, (dio_spawn_desc){"speck"}, (dio_vec3){0.001f, 0.001f, 0.001f});
    expect(&stage, "speck", DIO_VERDICT_TOO_SMALL, "too small");
    dio_despawn(stage.scene, speck);
    add(&stage, (dio_spawn_desc){"room"}, (dio_vec3){50, 50, 50});
    expect(&stage, "room", DIO_VERDICT_FACING_AWAY, "only the backs");
    test_close(&stage);
}

TEST(a_load_under_way_a_failed_one_and_an_unknown_id_are_explained) {
    test_stage stage = test_open_app();
    dio_spawn(stage.scene,
              &(dio_spawn_desc){"hero", .model = dio_model_load(stage.app, test_path("gone.glb"))});
    expect(&stage, "hero", DIO_VERDICT_LOADING, "still loading");
    dio_app_step(stage.app, 0);
    assert_contains(expect(&stage, "hero", DIO_VERDICT_FAILED, "failed to load").message, "gone.glb");
    dio_error error;
    assert_false(dio_app_explain(stage.app, "Hero", &(dio_explanation){0}, &error));
    assert_contains(error.message, "there is no entity \"Hero\"; the scene has hero");
    test_close(&stage);
}

TEST(the_command_line_names_the_wall_that_the_hero_stands_behind) {
    const char *level =
        test_write_level("'camera': {'kind': 'fixed', 'position': {'x': 0, 'y': 2, 'z': 8}, 'fov': 50}, "
                         "'entities': [" TEST_GROUND ", " TEST_HERO
                         ", {'id': 'north-wall', 'transform': {'position': {'x': 0, 'y': 2, 'z': 3}},"
                         " 'primitive': {'kind': 'box', 'size': {'x': 6, 'y': 4, 'z': 0.4}}}]",
                         "");
    const test_result *result = test_run(TEST_DIO, "view", level, "--size", "96x64", "--explain", "hero");
    assert_contains(result->out, "\"hero\" is behind \"north-wall\", which is 4.8");
    assert_int_equal(result->status, 0);
    result = test_run(TEST_DIO, "view", level, "--size", "96x64", "--explain", "hero", "--eye", "0,2,-6",
                      "--target", "0,1,0");
    assert_contains(result->out, "\"hero\" is visible");
    result = test_run(TEST_DIO, "view", level, "--size", "96x64", "--explain", "villain");
    assert_contains(result->err, "ground, hero, north-wall");
    assert_int_equal(result->status, 1);
}

RUN_TESTS(CASE(a_visible_entity_has_its_pixels_counted_less_those_that_are_covered),
          CASE(the_ancestor_that_hides_or_flattens_it_is_named), CASE(the_side_of_the_view_is_named),
          CASE(what_covers_most_of_it_is_named_with_its_distance),
          CASE(a_face_that_looks_away_and_a_speck_are_told_apart),
          CASE(a_load_under_way_a_failed_one_and_an_unknown_id_are_explained),
          CASE(the_command_line_names_the_wall_that_the_hero_stands_behind))
