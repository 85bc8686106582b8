/* dio view without a window, and the flags that dio_run gives to every program. */
#include "support/command.h"
#include "support/stage.h"

#include <stdlib.h>

#define view(...) test_run(TEST_DIO, "view", "--size", "96x64", "--quality", "low", __VA_ARGS__)

static void assert_succeeded(const test_result *result) {
    if (result->status != 0) {
        fail_msg("exit status %d: %s", result->status, result->err);
    }
    assert_string_equal(result->out, "");
}

static bool same_bytes(const char *first, const char *second) {
    return test_run("cmp", first, second)->status == 0;
}

static dio_pixels read_shot(const char *name) {
    dio_pixels picture = test_read_picture(test_path(name));
    assert_non_null(picture.rgba);
    assert_int_equal(picture.width, 96);
    assert_int_equal(picture.height, 64);
    return picture;
}

TEST(wrong_usage_exits_with_2_names_the_flag_and_writes_nothing) {
    static const char *const WRONG[][2] = {
        {"--size", "64"},    {"--size", "0x64"}, {"--size", "1.5x4"}, {"--quality", "best"},
        {"--channel", "uv"}, {"--eye", "1,2"},   {"--fov", "180"},    {"--frames", "0"},
        {"--time", "soon"},  {"--clip", "walk"}, {"--stats", NULL},   {"--colour", "red"},
    };
    for (size_t i = 0; i < DIO_COUNT(WRONG); i++) {
        const test_result *result = view("--shot", "a.png", WRONG[i][0], WRONG[i][1]);
        assert_int_equal(result->status, 2);
        assert_contains(result->err, WRONG[i][0]);
    }
    const test_result *help = view("--help");
    assert_int_equal(help->status, 0);
    assert_contains(help->out, "--clip NAME");
    assert_contains(help->out, "--shot F.png");
    assert_int_equal(test_count_files(), 0);
}

TEST(bad_input_exits_with_1_and_leaves_outputs_as_they_were) {
    static const char *const BAD[][4] = {
        {"cut.glb: byte 4: the file is truncated", "cut.glb"},
        {"gone.glb: file not found", "gone.glb"},
        {"no clip \"fly\"; it has 0 \"walk\", 1 \"stretch\"", "rig.glb", "--clip", "fly"},
        {"nowhere/state.json: cannot write", "rig.glb", "--state", "nowhere/state.json"},
    };
    test_save_rig("rig.glb");
    test_write_text("cut.glb", "glTF");
    test_write_text("old.png", "glTF");
    for (size_t i = 0; i < DIO_COUNT(BAD); i++) {
        const test_result *result =
            view("--shot", "old.png", "--stats", "new.json", BAD[i][1], BAD[i][2], BAD[i][3]);
        assert_int_equal(result->status, 1);
        assert_contains(result->err, BAD[i][0]);
    }
    assert_true(same_bytes("old.png", "cut.glb"));
    assert_int_equal(test_count_files(), 3);
}

TEST(an_output_never_replaces_the_model) {
    test_save_rig("rig.glb");
    test_save_rig("copy.glb");
    const test_result *result = view("rig.glb", "--shot", "./rig.glb");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "--shot");
    assert_int_equal(view("--stats", "rig.glb")->status, 2);
    assert_true(same_bytes("rig.glb", "copy.glb"));
}

TEST(without_a_display_it_writes_a_new_picture_and_says_so) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    const char *path = test_save_rig("models/My rig.glb");
    const test_result *result = view(path);
    assert_succeeded(result);
    assert_contains(result->err, "no display");
    assert_contains(result->err, "My-rig-view.png");
    assert_contains(view(path)->err, "My-rig-view-2.png");
    dio_free(read_shot("My-rig-view.png").rgba);
    assert_int_equal(view("gone.glb")->status, 1);
    assert_int_equal(test_count_files(), 3);
}

TEST(the_built_in_scene_moves_and_repeats_byte_for_byte) {
    assert_succeeded(view("--frames", "90", "--shot", "a.png", "--state", "a.json"));
    assert_succeeded(view("--frames", "90", "--shot", "b.png", "--state", "b.json"));
    assert_succeeded(view("--frames", "1", "--shot", "c.png", "--state", "c.json"));
    assert_true(same_bytes("a.png", "b.png"));
    assert_true(same_bytes("a.json", "b.json"));
    assert_false(same_bytes("a.json", "c.json"));
    dio_pixels later = read_shot("a.png");
    dio_pixels earlier = read_shot("c.png");
    assert_in_range(test_differences(later, earlier, 20), 20, 2000);
    dio_free(later.rgba);
    dio_free(earlier.rgba);
}

TEST(each_channel_shows_the_pose_from_the_camera_given) {
    static const char *const CHANNELS[] = {"color", "basecolor", "normal", "depth", "id"};
    test_save_rig("rig.glb");
    dio_pixels pictures[DIO_COUNT(CHANNELS)];
    for (size_t i = 0; i < DIO_COUNT(CHANNELS); i++) {
        assert_succeeded(view("rig.glb", "--clip", "stretch", "--time", "0.5", "--eye", "0,0,4",
                              "--target=0,0,0", "--fov", "90", "--channel", CHANNELS[i], "--shot", "a.png"));
        pictures[i] = read_shot("a.png");
        assert_int_equal(test_coverage(pictures[i]), i == 0 ? 96 * 64 : 16 * 24); /* eight pixels a metre */
        for (size_t other = 0; other < i; other++) {
            assert_true(test_differences(pictures[i], pictures[other], 2) >= 16 * 12);
        }
    }
    assert_color(test_pixel(pictures[DIO_CHANNEL_BASE_COLOR], 42, 18), 0xFF0000);
    assert_color(test_pixel(pictures[DIO_CHANNEL_NORMAL], 42, 18), 0x8080FF);
    for (size_t i = 0; i < DIO_COUNT(CHANNELS); i++) {
        dio_free(pictures[i].rgba);
    }
}

TEST(the_whole_model_is_framed_throughout_its_clip) {
    test_save_rig("rig.glb");
    static const char *const FRAMES[] = {"1", "59"};
    for (size_t i = 0; i < DIO_COUNT(FRAMES); i++) {
        assert_succeeded(view("rig.glb", "--frames", FRAMES[i], "--channel", "id", "--shot", "a.png"));
        dio_pixels picture = read_shot("a.png");
        assert_true(test_coverage(picture) > 50);
        for (int y = 0; y < (int)picture.height; y++) {
            assert_int_equal(test_pixel(picture, 0, y).a + test_pixel(picture, 95, y).a, 0);
        }
        dio_free(picture.rgba);
    }
}

/* A square of the given size with a red variant, and a camera that it fills. */
static void save_showroom(double size) {
    test_gltf gltf = {0};
    test_add_square(&gltf);
    test_gltf_add(&gltf,
                  "'extensions':{'KHR_materials_variants':{'variants':[{'name':'red'}]}},"
                  "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}}],"
                  "'meshes':[{'primitives':[{" TEST_SQUARE ",'extensions':"
                  "{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[0]}]}}}]}],"
                  "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.1}}],"
                  "'nodes':[{'mesh':0,'scale':[%g,%g,%g]},{'name':'close','camera':0,'translation':[0,0,1]}]",
                  size, size, size);
    test_gltf_save(&gltf, "showroom.glb");
}

TEST(a_camera_and_a_variant_are_chosen_by_name) {
    save_showroom(1);
    assert_succeeded(view("showroom.glb", "--camera", "close", "--variant", "red", "--channel", "basecolor",
                          "--shot", "a.png"));
    dio_pixels picture = read_shot("a.png");
    assert_color(test_pixel(picture, 0, 0), 0xFF0000);
    dio_free(picture.rgba);
}

TEST(a_model_looks_the_same_in_any_unit) {
    static const double SIZES[] = {1, 0x1p-16, 0x1p24};
    dio_pixels pictures[DIO_COUNT(SIZES)];
    for (size_t i = 0; i < DIO_COUNT(SIZES); i++) {
        save_showroom(SIZES[i]);
        assert_succeeded(view("showroom.glb", "--shot", "a.png"));
        pictures[i] = read_shot("a.png");
        assert_in_range(test_differences(pictures[0], pictures[i], 8), 0, 64);
    }
    for (size_t i = 0; i < DIO_COUNT(SIZES); i++) {
        dio_free(pictures[i].rgba);
    }
}

TEST(a_file_with_nothing_to_show_says_so) {
    test_gltf_save(&(test_gltf){0}, "empty.glb");
    const test_result *result = view("empty.glb", "--shot", "a.png");
    assert_succeeded(result);
    assert_contains(result->err, "no meshes");
}

static void assert_stats(void) {
    static const char *const POSITIVE[] = {"cpu_ms",    "frame_ms",  "load_ms",  "triangles",
                                           "instances", "cpu_bytes", "gpu_bytes"};
    test_document stats = test_read_json(test_path("stats.json"));
    for (size_t i = 0; i < DIO_COUNT(POSITIVE); i++) {
        assert_true(dio_json_number(&stats.root, POSITIVE[i], 0) > 0);
    }
    assert_near(dio_json_number(&stats.root, "shader_compiles_after_load", NAN), 0, 0);
    dio_json passes = dio_json_array(&stats.root, "passes");
    double draws = 0;
    dio_json_each (pass, &passes) {
        draws += dio_json_number(&pass, "draw_calls", NAN);
    }
    assert_true(draws >= 3);
    assert_near(dio_json_number(&stats.root, "draw_calls", NAN), draws, 0);
    test_close_json(&stats);
}

TEST(stats_and_state_describe_the_last_frame) {
    test_save_rig("rig.glb");
    assert_succeeded(view("rig.glb", "--frames", "15", "--stats", "stats.json", "--state", "state.json"));
    assert_stats();
    test_document world = test_read_json(test_path("state.json"));
    assert_int_equal(strlen(dio_json_string(&world.root, "hash", "")), 16);
    dio_json entities = dio_json_array(&world.root, "entities");
    float tip[3] = {0};
    const char *clip = "";
    dio_json_each (entity, &entities) {
        assert_true(dio_json_bool(&entity, "visible", false));
        const char *id = dio_json_string(&entity, "id", "");
        if (strcmp(id, "model/tip") == 0) {
            dio_json_floats(&entity, "position", tip, 3);
        } else if (strcmp(id, "model") == 0) {
            clip = dio_json_string(&entity, "clip", "");
        }
    }
    assert_place(((dio_dvec3){tip[0], tip[1], tip[2]}), 2.5, 1);
    assert_string_equal(clip, "walk");
    test_close_json(&world);
}

TEST(compare_picture_tells_another_pose_or_colour_from_the_same_one) {
    test_save_rig("rig.glb");
    assert_succeeded(view("rig.glb", "--channel", "basecolor", "--shot", "a.png"));
    assert_succeeded(view("rig.glb", "--channel", "basecolor", "--shot", "moved.png", "--frames", "5"));
    assert_succeeded(view("rig.glb", "--channel", "normal", "--shot", "recoloured.png"));
    assert_int_equal(test_run(TEST_COMPARE_PICTURE, "a.png", "a.png")->status, 0);
    assert_int_equal(test_run(TEST_COMPARE_PICTURE, "moved.png", "a.png")->status, 1);
    assert_int_equal(test_run(TEST_COMPARE_PICTURE, "recoloured.png", "a.png")->status, 1);
    assert_int_equal(test_run(TEST_COMPARE_PICTURE, "rig.glb", "a.png")->status, 1);
}

RUN_TESTS(CASE(wrong_usage_exits_with_2_names_the_flag_and_writes_nothing),
          CASE(bad_input_exits_with_1_and_leaves_outputs_as_they_were),
          CASE(an_output_never_replaces_the_model),
          CASE(without_a_display_it_writes_a_new_picture_and_says_so),
          CASE(the_built_in_scene_moves_and_repeats_byte_for_byte),
          CASE(each_channel_shows_the_pose_from_the_camera_given),
          CASE(the_whole_model_is_framed_throughout_its_clip),
          CASE(a_camera_and_a_variant_are_chosen_by_name), CASE(a_model_looks_the_same_in_any_unit),
          CASE(a_file_with_nothing_to_show_says_so), CASE(stats_and_state_describe_the_last_frame),
          CASE(compare_picture_tells_another_pose_or_colour_from_the_same_one))
