#include "support/stage.h"

#include <diorama/animator.h>
#include <diorama/figure.h>

#define JOG_SECONDS 0.6f
#define SPRINT_SECONDS 0.5f
#define ATTACK_FRAMES 42

static test_stage stage;
static dio_entity figure;

static dio_animator *open_figure(float run_footfall) {
    static dio_clip_alias aliases[3];
    aliases[0] = (dio_clip_alias){"walk", "jog", DIO_FIGURE_JOG_SPEED};
    aliases[1] = (dio_clip_alias){"run", "sprint", DIO_FIGURE_SPRINT_SPEED, run_footfall};
    aliases[2] = (dio_clip_alias){"hit", "attack"};
    stage = test_open_scene();
    size_t size;
    void *glb = dio_figure_glb(NULL, &size, NULL);
    dio_model model = test_open(&stage, &(dio_model_desc){"figure", glb, size});
    dio_free(glb);
    figure = test_show(&stage, model);
    return dio_animator_create(stage.scene, &(dio_animator_desc){figure, model, aliases, DIO_COUNT(aliases)});
}

/* Returns how many feet landed. */
static int run(dio_animator *animator, const char *gait, float speed, int frames) {
    int steps = 0;
    while (frames-- > 0) {
        dio_scene_update(stage.scene, TEST_FRAME_SECONDS);
        dio_animator_update(animator, gait, speed, TEST_FRAME_SECONDS);
        steps += dio_animator_stepped(animator);
    }
    return steps;
}

static void finish(dio_animator *animator) {
    dio_animator_destroy(animator);
    test_close(&stage);
}

TEST(an_action_is_busy_to_its_last_frame_and_a_gait_waits_under_it) {
    dio_animator *animator = open_figure(0);
    run(animator, "idle", 0, 5);
    assert_true(dio_animator_play(animator, "hit", NULL)); /* the alias, and not the clip of that name */
    run(animator, "walk", 3, ATTACK_FRAMES - 1);
    assert_true(dio_animator_busy(animator));
    assert_string_equal(dio_entity_clip(stage.scene, figure, NULL), "attack");
    assert_string_equal(dio_animator_action(animator, NULL), "hit");
    run(animator, "walk", 3, 2);
    assert_false(dio_animator_busy(animator));
    assert_string_equal(dio_entity_clip(stage.scene, figure, NULL), "jog");

    assert_true(dio_animator_play(animator, "Cheer", &(dio_act_desc){.hold = true}));
    run(animator, "walk", 3, 300);
    float time;
    assert_string_equal(dio_entity_clip(stage.scene, figure, &time), "cheer");
    assert_near(time, 1.3, 1e-4);
    dio_animator_resume(animator);
    assert_false(dio_animator_play(animator, "waltz", NULL));
    assert_contains(test_log(), "no clip \"waltz\"; it has 0 \"idle\"");
    run(animator, "glide", 0, 1);
    assert_string_equal(dio_entity_clip(stage.scene, figure, NULL), "idle");
    finish(animator);
}

TEST(gaits_share_their_footfall) {
    for (int quarters = 0; quarters < 2; quarters++) {
        dio_animator *animator = open_figure((float)quarters / 4);
        float before;
        float after;
        run(animator, "walk", DIO_FIGURE_JOG_SPEED, 20);
        dio_entity_clip(stage.scene, figure, &before);
        dio_animator_update(animator, "run", DIO_FIGURE_SPRINT_SPEED, 0);
        assert_string_equal(dio_entity_clip(stage.scene, figure, &after), "sprint");
        assert_near(after / SPRINT_SECONDS, before / JOG_SECONDS + quarters / 4.0, 1e-4);
        assert_false(dio_animator_stepped(animator));
        finish(animator);
    }
}

TEST(the_stride_keeps_pace_with_the_ground) {
    dio_animator *animator = open_figure(0);
    assert_int_equal(run(animator, "walk", DIO_FIGURE_JOG_SPEED, 365), 20);
    assert_int_equal(run(animator, "walk", DIO_FIGURE_JOG_SPEED / 2, 360), 10);
    finish(animator);
}

TEST(a_flash_fades_and_leaves_other_instances_and_the_glow_alone) {
    stage = test_open_app();
    dio_entity hit = test_box(&stage, (dio_dvec3){-1}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){0}));
    test_box(&stage, (dio_dvec3){1}, (dio_vec3){1, 1, 1}, test_unlit((dio_color){0}));
    dio_entity_set_emissive(stage.scene, hit, (dio_color){0, 0, 1});
    dio_entity_flash(stage.scene, hit, (dio_color){1, 0, 0}, 0.2f);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 0, 0), 0xFF00FF);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, 1, 0, 0), 0x000000);
    dio_scene_update(stage.scene, 0.1f);
    assert_in_range(test_look(&stage, DIO_CHANNEL_COLOR, -1, 0, 0).r, 186, 189);
    dio_scene_update(stage.scene, 0.11f);
    assert_color(test_look(&stage, DIO_CHANNEL_COLOR, -1, 0, 0), 0x0000FF);
    test_close(&stage);
}

RUN_TESTS(CASE(an_action_is_busy_to_its_last_frame_and_a_gait_waits_under_it),
          CASE(gaits_share_their_footfall), CASE(the_stride_keeps_pace_with_the_ground),
          CASE(a_flash_fades_and_leaves_other_instances_and_the_glow_alone))
