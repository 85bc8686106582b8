#include "support/stage.h"

#include <diorama/boom.h>

enum {
    GROUND = 1,
    WALLS = 2
};

static dio_camera camera;

static dio_boom town_boom(void) {
    dio_boom boom = dio_boom_from((dio_vec3){0, 0.1f, 3.6f});
    boom.step_height = 0.5f;
    boom.ground_mask = GROUND;
    boom.hide_within = 1.2f;
    return boom;
}

static void follow(dio_boom *boom, double height, const dio_query *walls, int frames) {
    while (frames-- > 0) {
        dio_boom_update(boom, &camera, (dio_dvec3){0, height, 0}, walls, TEST_FRAME_SECONDS);
    }
}

TEST(a_step_is_smoothed_and_a_jump_is_followed_exactly) {
    dio_boom boom = town_boom();
    boom.grounded = true;
    follow(&boom, 0, NULL, 1);
    follow(&boom, 0.4, NULL, 1);
    assert_true(camera.target.y > 0 && camera.target.y < 0.1);
    follow(&boom, 0.4, NULL, 90);
    assert_near(camera.target.y, 0.4, 1e-4);
    boom.grounded = false;
    for (int frame = 1; frame < 9; frame++) {
        follow(&boom, 0.4 + 0.12 * frame, NULL, 1);
        assert_near(camera.target.y, 0.4 + 0.12 * frame, 1e-4);
    }
}

TEST(it_rises_over_ground_but_closes_in_for_a_wall_and_waits_before_leaving) {
    for (uint32_t layer = GROUND; layer <= WALLS; layer++) {
        dio_collision *world = dio_collision_create();
        dio_query walls = dio_collision_query(world);
        dio_collider bank = dio_collider_add(
            world,
            &(dio_collider_desc){{DIO_SHAPE_BOX, .half_extents = {9, 1, 2}}, {0, 0, 3}, .layers = layer},
            NULL);
        dio_boom boom = town_boom();
        follow(&boom, 0, &walls, 60);
        assert_int_equal(boom.too_close, layer == WALLS);
        assert_true(layer == GROUND ? camera.eye.y > 2.5 && boom.shown_length > 3.5f
                                    : camera.eye.z < 1 && camera.eye.y < 0.1);
        double near = camera.eye.z;
        dio_collider_remove(world, bank);
        follow(&boom, 0, &walls, 10);
        assert_int_equal(camera.eye.z == near, layer == WALLS);
        follow(&boom, 0, &walls, 240);
        assert_near(camera.eye.z, 3.6, 0.01);
        dio_collision_destroy(world);
    }
}

TEST(the_shoulder_moves_the_eye_and_its_target_alike_and_a_steep_view_is_shorter) {
    dio_boom boom = town_boom();
    follow(&boom, 0, NULL, 1);
    boom.shoulder = (dio_vec3){0.9f, 0.25f, 0.9f};
    follow(&boom, 0, NULL, 2);
    assert_true(camera.eye.x > 0 && camera.eye.x < 0.3);
    follow(&boom, 0, NULL, 240);
    assert_place(camera.target, 0.9, 0.25, 0);
    assert_true(fabs(camera.eye.x - 0.9) < 0.01 && fabs(camera.eye.z - 2.7) < 0.01);
    boom.steep_cut = 0.65f;
    boom.pitch = DIO_PI / 2;
    follow(&boom, 0, NULL, 1);
    assert_near(boom.shown_length, 2.7 * 0.35, 0.01);
}

RUN_TESTS(CASE(a_step_is_smoothed_and_a_jump_is_followed_exactly),
          CASE(it_rises_over_ground_but_closes_in_for_a_wall_and_waits_before_leaving),
          CASE(the_shoulder_moves_the_eye_and_its_target_alike_and_a_steep_view_is_shorter))
