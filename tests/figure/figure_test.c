#include "support/command.h"
#include "support/stage.h"

#include <diorama/figure.h>

#define ON_GROUND_METRES 0.002

static const char *const JOINTS[] = {"hips",   "head",   "scarf_tip", "grip_l",
                                     "grip_r", "shin_l", "toe_l",     "toe_r"};

enum {
    JOINT_COUNT = sizeof JOINTS / sizeof *JOINTS
};

typedef struct actor {
    test_stage stage;
    dio_model model;
    dio_entity entity;
} actor;

static actor cast(test_stage stage) {
    size_t size;
    void *glb = dio_figure_glb(NULL, &size, NULL);
    actor a = {stage};
    a.model = test_open(&a.stage, &(dio_model_desc){"figure", glb, size, .strict = true});
    a.entity = test_show(&a.stage, a.model);
    dio_free(glb);
    return a;
}

static float seconds_of(const actor *a, const char *clip) {
    uint32_t index;
    assert_true(dio_model_find(a->stage.assets, a->model, DIO_MODEL_CLIPS, clip, &index, NULL));
    return dio_model_clip_seconds(a->stage.assets, a->model, index);
}

/* A point that a bone carries, at one time of a clip. */
static dio_dvec3 place(actor *a, const char *clip, float time, const char *bone, dio_vec3 offset) {
    dio_scene *scene = a->stage.scene;
    assert_true(dio_entity_play(scene, a->entity,
                                &(dio_play_desc){clip, .time = time, .once = true, .paused = true}));
    dio_scene_update(scene, 0);
    dio_entity joint = dio_entity_find(scene, a->entity, bone);
    assert_false(dio_is_null(joint));
    return dio_dvec3_offset(dio_entity_world_position(scene, joint),
                            dio_quat_rotate(dio_entity_world_rotation(scene, joint), offset));
}

static dio_vec3 travel(actor *a, const char *clip, float from, float to, const char *bone) {
    const dio_vec3 off_axis = {0.1f, 0.1f, 0.1f}; /* so that a turn counts too */
    dio_dvec3 start = place(a, clip, from, bone, off_axis);
    return dio_dvec3_delta(place(a, clip, to, bone, off_axis), start);
}

TEST(every_style_passes_the_khronos_validator) {
    for (int hair = 0; hair < DIO_HAIR_COUNT; hair++) {
        const char *beard = hair % 2 ? "--beard" : NULL;
        assert_int_equal(
            test_run(TEST_DIO, "figure", "-o", "a.glb", "--hair", DIO_HAIR_NAMES[hair], beard)->status, 0);
        const test_result *result = test_run("node", TEST_SUPPORT "/validate-gltf.js", "a.glb");
        assert_string_equal(result->out, "");
        assert_int_equal(result->status, 0);
    }
}

TEST(a_desc_gives_equal_bytes_each_time_and_the_verb_gives_them_too) {
    const dio_figure_desc desc = {DIO_HAIR_BUN, true, dio_srgb(0x9A6240), dio_srgb(0x33221E), "plum"};
    size_t size;
    void *glb = dio_figure_glb(&desc, &size, NULL);
    test_write("api.glb", glb, size);
    dio_free(glb);
    test_run(TEST_DIO, "figure", "-o", "verb.glb", "--hair", "bun", "--beard", "--skin", "#9a6240",
             "--hair-color", "33221E", "--outfit", "plum");
    assert_int_equal(test_run("cmp", "api.glb", "verb.glb")->status, 0);
}

TEST(mistakes_name_the_choices) {
    size_t size;
    dio_error error;
    assert_null(dio_figure_glb(&(dio_figure_desc){.outfit = "tartan"}, &size, &error));
    assert_contains(error.message, "teal, crimson");
    assert_null(dio_figure_glb(&(dio_figure_desc){DIO_HAIR_COUNT}, &size, &error));
    assert_contains(test_run(TEST_DIO, "figure", "-o", "a.glb", "--hair", "long")->err, "ponytail");
    assert_int_equal(test_run(TEST_DIO, "figure", "-o", "a.glb", "--skin", "pink")->status, 2);

    bool failed = true;
    for (long count = 0; failed; count += test_count(17, 1)) {
        test_fail_allocation(count);
        void *glb = dio_figure_glb(NULL, &size, &error);
        failed = test_fail_allocation(-1);
        assert_true(failed ? !glb && error.status == DIO_ERROR_MEMORY : glb != NULL);
        dio_free(glb);
    }
}

TEST(it_stands_on_the_origin_and_an_outfit_changes_only_its_clothes) {
    actor a = cast(test_open_app());
    assert_true(test_is_solid_at(&a.stage, 0.1, 0.005) && !test_is_solid_at(&a.stage, 0.1, -0.005));
    assert_true(test_is_solid_at(&a.stage, 0, 1.65) && !test_is_solid_at(&a.stage, 0, 1.75));
    assert_in_range(dio_model_triangles(a.stage.assets, a.model), 3000, 6000);
    assert_true(place(&a, "idle", 0, "toe_l", (dio_vec3){0}).z > 0.1);

    test_color tunic = test_look(&a.stage, DIO_CHANNEL_BASE_COLOR, 0.12, 0.88, 0);
    assert_true(tunic.g > 2 * tunic.r);
    test_color cheek = test_look(&a.stage, DIO_CHANNEL_BASE_COLOR, 0.12, 1.22, 0);
    assert_true(dio_entity_set_variant(a.stage.scene, a.entity, "crimson"));
    tunic = test_look(&a.stage, DIO_CHANNEL_BASE_COLOR, 0.12, 0.88, 0);
    assert_true(tunic.r > 2 * tunic.g);
    test_color after = test_look(&a.stage, DIO_CHANNEL_BASE_COLOR, 0.12, 1.22, 0);
    assert_true(cheek.r > 200 && after.r == cheek.r && after.g == cheek.g);
    test_close(&a.stage);
}

TEST(loops_close_and_actions_end_where_idle_starts) {
    const char *const loops[] = {"idle", "jog", "sprint", "fall", "swim", "tread", "cheer"};
    actor a = cast(test_open_scene());
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        float seconds = seconds_of(&a, loops[i]);
        assert_true(dio_vec3_length(travel(&a, loops[i], 0, seconds / 4, "grip_r")) > 0.01f);
        for (int joint = 0; joint < JOINT_COUNT; joint++) {
            assert_near(dio_vec3_length(travel(&a, loops[i], 0, seconds, JOINTS[joint])), 0, 1e-4);
        }
    }
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        dio_dvec3 idle = place(&a, "idle", 0, JOINTS[joint], (dio_vec3){0});
        for (int i = 0; i < 2; i++) {
            dio_dvec3 end = place(&a, i ? "hit" : "attack", 10, JOINTS[joint], (dio_vec3){0});
            assert_near(dio_vec3_length(dio_dvec3_delta(end, idle)), 0, 0.005);
        }
    }
    test_close(&a.stage);
}

/* Follows one point of a sole while the ground passes at `speed`. It may not sink, nor slide while it is
 * down. Returns the share of the clip for which it is down. */
static float follow_sole(actor *a, const char *clip, float speed, const char *bone, dio_vec3 point) {
    const int steps = 240;
    int down = 0;
    dio_dvec3 planted = {0};
    bool was_down = false;
    for (int step = 0; step < steps; step++) {
        float time = seconds_of(a, clip) * (float)step / (float)steps;
        dio_dvec3 sole = place(a, clip, time, bone, point);
        sole.z += speed * time;
        bool is_down = sole.y < ON_GROUND_METRES;
        planted = was_down ? planted : sole;
        if (sole.y < -2 * ON_GROUND_METRES ||
            (is_down && hypot(sole.x - planted.x, sole.z - planted.z) > 0.01)) {
            fail_msg("%s: at %.3f s, %s is %.4f m up and has slid %.4f m", clip, time, bone, sole.y,
                     sole.z - planted.z);
        }
        was_down = is_down;
        down += is_down;
    }
    return (float)down / (float)steps;
}

TEST(planted_feet_stay_on_the_ground_and_do_not_slide) {
    const struct {
        const char *clip;
        float speed, least_down;
    } cases[] = {{"idle", 0, 1},
                 {"jog", DIO_FIGURE_JOG_SPEED, 0.24f},
                 {"sprint", DIO_FIGURE_SPRINT_SPEED, 0.18f},
                 {"attack", 0, 0.3f},
                 {"hit", 0, 1},
                 {"cheer", 0, 0.6f}};
    const dio_vec3 heel = {0, -0.11f, -0.06f};
    const dio_vec3 ball = {0, -0.11f, 0.1f};
    actor a = cast(test_open_scene());
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int side = 0; side < 2; side++) {
            const char *foot = side ? "foot_r" : "foot_l";
            float down = follow_sole(&a, cases[i].clip, cases[i].speed, foot, heel) +
                         follow_sole(&a, cases[i].clip, cases[i].speed, foot, ball);
            assert_true(down >= cases[i].least_down);
        }
    }
    for (int i = 0; i < 2; i++) { /* both gaits start on the left footfall */
        const char *gait = i ? "sprint" : "jog";
        assert_near(place(&a, gait, 0, "foot_l", heel).y, 0, ON_GROUND_METRES);
        assert_true(place(&a, gait, seconds_of(&a, gait) - 0.03f, "foot_l", heel).y > 0.01);
        assert_true(place(&a, gait, 0, "foot_r", ball).y > 0.1);
    }
    test_close(&a.stage);
}

TEST(a_swimmer_breathes_and_a_blade_points_ahead_as_the_blow_lands) {
    actor a = cast(test_open_scene());
    for (int step = 0; step < 32; step++) {
        const char *clip = step % 2 ? "swim" : "tread";
        float time = seconds_of(&a, clip) * (float)step / 32;
        assert_true(place(&a, clip, time, "mouth", (dio_vec3){0, 0, 0.22f}).y > DIO_FIGURE_WATERLINE);
        assert_true(place(&a, clip, time, "chest", (dio_vec3){0}).y < DIO_FIGURE_WATERLINE);
    }
    dio_dvec3 tip = place(&a, "attack", DIO_FIGURE_STRIKE_SECONDS, "grip_r", (dio_vec3){0, 0.7f, 0});
    assert_true(tip.z > 0.9);
    test_close(&a.stage);
}

RUN_TESTS(CASE(every_style_passes_the_khronos_validator),
          CASE(a_desc_gives_equal_bytes_each_time_and_the_verb_gives_them_too),
          CASE(mistakes_name_the_choices),
          CASE(it_stands_on_the_origin_and_an_outfit_changes_only_its_clothes),
          CASE(loops_close_and_actions_end_where_idle_starts),
          CASE(planted_feet_stay_on_the_ground_and_do_not_slide),
          CASE(a_swimmer_breathes_and_a_blade_points_ahead_as_the_blow_lands))
