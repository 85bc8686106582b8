#include "base/memory.h"
#include "base/noise.h"
#include "sim/yard.h"

static const dio_character_input IDLE = {0};

static dio_dvec3 where(const yard *y, dio_body body) {
    return dio_body_pose(y->physics, body).position;
}

static dio_body_desc ball_at(dio_dvec3 position, float radius) {
    dio_body_desc desc = yard_crate(position, radius);
    desc.shape = (dio_shape_desc){DIO_SHAPE_SPHERE, .radius = radius};
    return desc;
}

TEST(every_shape_dropped_from_six_metres_rests_on_the_ground_and_sleeps) {
    static const dio_vec3 POINTS[] = {
        {-1, -0.5f, -1}, {1, -0.5f, -1}, {1, -0.5f, 1}, {-1, -0.5f, 1}, {0, 0.5f, 0}};
    for (dio_shape_kind kind = DIO_SHAPE_BOX; kind <= DIO_SHAPE_HULL; kind++) {
        yard y = yard_open(true, 60);
        dio_body_desc desc = yard_crate((dio_dvec3){3, 6, -50}, 0.5f);
        float size = kind == DIO_SHAPE_CAPSULE ? 0.25f : 0.5f;
        desc.lock_rotation = kind == DIO_SHAPE_CAPSULE;
        desc.shape = (dio_shape_desc){kind, {0, 0.5f, 0}, {0.5f, 0.5f, 0.5f}, size, size, POINTS, 5};
        dio_body body = yard_body(&y, desc);
        for (int tick = 0; tick < 420; tick++) {
            yard_tick(&y, IDLE);
            assert_true(kind != DIO_SHAPE_BOX || where(&y, body).y > -0.025);
        }
        assert_near(where(&y, body).y, 0, 0.005);
        assert_true(dio_body_asleep(y.physics, body));
        yard_close(&y);
    }
}

TEST(round_bodies_on_their_sides_neither_drive_nor_brake_themselves) {
    for (int round = 0; round < 6; round++) {
        float speed = round < 3 ? 0 : 2;
        yard y = yard_open(true, 60);
        dio_body_desc desc = yard_crate((dio_dvec3){3, 0.6, 0}, 0.5f);
        desc.shape = (dio_shape_desc){DIO_SHAPE_SPHERE + round % 3, .radius = 0.5f, 0.5f};
        desc.rotation = dio_quat_axis_angle((dio_vec3){0, 0, 1}, DIO_PI / 2);
        desc.velocity.z = speed;
        desc.spin.x = speed / 0.5f;
        desc.angular_damping = 0;
        dio_body body = yard_body(&y, desc);
        yard_run(&y, IDLE, 5);
        assert_near(dio_vec3_length(dio_body_velocity(y.physics, body)), speed, 0.05);
        assert_near(where(&y, body).y, 0.5, 0.01);
        yard_close(&y);
    }
}

TEST(a_ball_rolls_down_two_triangles_as_it_does_down_a_box) { /* pitfall 20 */
    static const dio_vec3 QUAD[] = {{-10, 0, -3}, {-10, 0, 3}, {10, 0, 3},
                                    {-10, 0, -3}, {10, 0, 3},  {10, 0, -3}};
    const dio_shape_desc ramps[] = {{DIO_SHAPE_BOX, {0, -0.5f, 0}, {10, 0.5f, 3}},
                                    {DIO_SHAPE_MESH, .points = QUAD, 6}};
    dio_pose pose = {{0, 5, 0}, dio_quat_axis_angle((dio_vec3){0, 0, 1}, 20 * DIO_DEGREES)};
    yard yards[2];
    dio_body balls[2];
    for (int i = 0; i < 2; i++) {
        yards[i] = yard_open(true, 60);
        yard_add(&yards[i], ramps[i], pose);
        dio_dvec3 start =
            dio_dvec3_offset(pose.position, dio_quat_rotate(pose.rotation, (dio_vec3){8, 0.5f, 0.3f}));
        balls[i] = yard_body(&yards[i], ball_at(start, 0.5f));
    }
    for (int tick = 0; tick < 210; tick++) {
        yard_tick(&yards[0], IDLE);
        yard_tick(&yards[1], IDLE);
        assert_near(dio_vec3_length(dio_dvec3_delta(where(&yards[0], balls[0]), where(&yards[1], balls[1]))),
                    0, 0.01);
    }
    assert_true(where(&yards[1], balls[1]).x < -4);
    assert_near(dio_body_spin(yards[1].physics, balls[1]).z * 0.5,
                dio_vec3_length(dio_body_velocity(yards[1].physics, balls[1])), 0.1);
    yard_close(&yards[0]);
    yard_close(&yards[1]);
}

static void add_hills(yard *y) {
    enum {
        SIDE = 25
    };
    dio_vec3 points[SIDE * SIDE];
    uint32_t indices[SIDE * SIDE * 6];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t row = i / SIDE;
        float x = i % SIDE - 12.0f;
        float z = row - 12.0f;
        points[i] = (dio_vec3){x, 3 + 0.6f * dio_sin(x) * dio_cos(z), z};
        const uint32_t quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        if (x < 12 && z < 12) {
            memcpy(indices + count, quad, sizeof quad);
            count += 6;
        }
    }
    yard_add(y, (dio_shape_desc){DIO_SHAPE_MESH, .points = points, SIDE * SIDE, indices, count},
             (dio_pose){0});
}

TEST(boxes_dropped_on_mesh_hills_stay_above_them) { /* pitfall 21 */
    yard y = yard_open(true, 60);
    add_hills(&y);
    dio_body boxes[16];
    for (int i = 0; i < 16; i++) {
        int row = i / 4;
        dio_body_desc desc = yard_crate((dio_dvec3){i % 4 * 3.3 - 5, 9.6, row * 3.1 - 5}, 0.05f + 0.03f * i);
        desc.rotation = dio_quat_axis_angle((dio_vec3){1, i, 2}, i);
        boxes[i] = yard_body(&y, desc);
    }
    yard_run(&y, IDLE, 5);
    for (int i = 0; i < 16; i++) {
        dio_contact below;
        dio_cast_desc ray = {where(&y, boxes[i]), {0, -1, 0}, .ignore = dio_body_collider(boxes[i])};
        assert_true(ray.origin.y > 2.4 && dio_cast(&y.query, &ray, &below));
        ray.shape =
            yard_crate(ray.origin, 0.04f + 0.03f * i).shape; /* so it has sunk by under a centimetre */
        ray.rotation = dio_body_pose(y.physics, boxes[i]).rotation;
        assert_int_equal(dio_overlap(&y.query, &ray, &below, 1), 0);
        assert_near(dio_vec3_length(dio_body_velocity(y.physics, boxes[i])), 0, 0.1);
    }
    yard_close(&y);
}

TEST(a_heap_of_every_shape_thrown_into_a_mesh_funnel_stays_in_it_and_settles) {
    static const dio_vec3 FUNNEL[] = {{0, 1, 0}, {-9, 9, -9}, {9, 9, -9}, {9, 9, 9}, {-9, 9, 9}};
    static const uint32_t SIDES[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    static const dio_vec3 GEM[] = {
        {-0.4f, 0, -0.2f}, {0.4f, 0, -0.2f}, {0, 0, 0.4f}, {0, 0.4f, 0}, {0, -0.2f, 0}};
    for (int seed = 0; seed < test_count(1, 20); seed++) {
        dio_splitmix random = {seed};
        yard y = yard_open(true, 60);
        yard_add(&y, (dio_shape_desc){DIO_SHAPE_MESH, .points = FUNNEL, 5, SIDES, 12}, (dio_pose){0});
        dio_body heap[25];
        for (int i = 0; i < 25; i++) {
            int row = i / 5;
            float size = dio_splitmix_range(&random, 0.1f, 0.3f);
            dio_body_desc desc = yard_crate((dio_dvec3){i % 5 - 2, 7, row - 2}, size);
            desc.shape =
                (dio_shape_desc){DIO_SHAPE_BOX + (i + row) % 5, {0}, {size, 0.2f, 0.3f}, size, 0.15f, GEM, 5};
            desc.rotation = dio_quat_axis_angle((dio_vec3){1, i, seed}, i);
            desc.velocity.y = dio_splitmix_range(&random, -8, 0);
            heap[i] = yard_body(&y, desc);
        }
        yard_run(&y, IDLE, 10);
        for (int i = 0; i < 25; i++) {
            dio_dvec3 at = where(&y, heap[i]);
            assert_true(at.y > 1.1 + fmax(fabs(at.x), fabs(at.z)) * 8 / 9);
            assert_near(dio_vec3_length(dio_body_velocity(y.physics, heap[i])), 0, 0.3);
        }
        yard_close(&y);
    }
}

TEST(a_box_fired_at_a_thin_wall_passes_through_only_if_it_is_not_continuous) { /* pitfall 21 */
    static const dio_vec3 SHEET[] = {{0, -99, -99}, {0, -99, 99}, {0, 99, 0}};
    const dio_shape_desc walls[] = {{DIO_SHAPE_BOX, .half_extents = {0.025f, 99, 99}},
                                    {DIO_SHAPE_MESH, .points = SHEET, 3}};
    for (int round = 0; round <= test_count(24, 500); round++) {
        yard y = yard_open(true, 60);
        yard_add(&y, walls[round % 2], (dio_pose){{5, 0, 0}});
        dio_body_desc desc = yard_crate((dio_dvec3){-0.013 * round, 2, 0}, round % 3 ? 0.1f : 0.5f);
        desc.velocity = (dio_vec3){200, 0, round % 4 * 20};
        desc.rotation = dio_quat_axis_angle((dio_vec3){1, 2, round}, 0.4f * round);
        desc.continuous = round > 0;
        dio_body box = yard_body(&y, desc);
        yard_run(&y, IDLE, 0.5f);
        assert_int_equal(where(&y, box).x < 5, desc.continuous);
        yard_close(&y);
    }
}

TEST(friction_restitution_damping_and_locked_rotation_follow_their_formulas) {
    yard y = yard_open(true, 60);
    dio_body_desc desc = yard_crate((dio_dvec3){0, 0.5, 0}, 0.5f);
    desc.friction = 0.08f;
    desc.velocity = (dio_vec3){3, 0, 4};
    dio_body slider = yard_body(&y, desc);
    desc = ball_at((dio_dvec3){0, 5.25, -5}, 0.25f);
    desc.restitution = 0.8f;
    dio_body bouncer = yard_body(&y, desc);
    desc = yard_crate((dio_dvec3){0, 900, 0}, 0.5f);
    desc.linear_damping = 0.5f;
    desc.lock_rotation = true;
    dio_body drifter = yard_body(&y, desc);
    assert_true(dio_body_apply_impulse(y.physics, drifter, (dio_vec3){80, 0, 0}, &(dio_dvec3){0, 900.5, 0}));

    double rebound = 0;
    for (int tick = 0; tick < 180; tick++) {
        yard_tick(&y, IDLE);
        rebound = tick > 65 ? fmax(rebound, where(&y, bouncer).y - 0.25) : 0;
    }
    assert_near(hypot(where(&y, slider).x, where(&y, slider).z), 25 / (2 * 0.2 * 9.81), 0.1);
    assert_near(where(&y, slider).x / where(&y, slider).z, 0.75, 0.01);
    assert_near(rebound, 5 * 0.8 * 0.8, 0.2);
    assert_near(dio_body_velocity(y.physics, drifter).x, 1, 1e-3);
    assert_near(dio_body_pose(y.physics, drifter).rotation.w, 1, 1e-6);
    yard_close(&y);
}

TEST(forces_act_for_one_step_and_poses_blend_between_ticks) {
    dio_physics_desc world = {.tick = 0.1f, .origin = {2.4e6, 0, 0}};
    yard y = {.physics = dio_physics_create(&world, NULL), .tick = 0.1f};
    dio_body_desc desc = ball_at(world.origin, 1);
    desc.angular_damping = 0;
    dio_body ball = yard_body(&y, desc);
    assert_true(dio_body_apply_force(y.physics, ball, (dio_vec3){1, 0, 0}, NULL));
    assert_true(dio_body_apply_torque(y.physics, ball, (dio_vec3){0, 40, 0}));
    yard_run(&y, IDLE, 3);
    assert_near(dio_body_velocity(y.physics, ball).x, 0.01, 1e-7);
    assert_near(dio_body_spin(y.physics, ball).y, 1, 1e-4);
    dio_pose blended = dio_body_blended_pose(y.physics, ball, 0.25f);
    assert_near(blended.position.x, 2.4e6 + 0.02925, 5e-4);
    assert_near(fabsf(blended.rotation.w), cos(2.925 / 2), 0.03);
    assert_false(dio_body_asleep(y.physics, ball));

    assert_true(dio_body_teleport(y.physics, ball, (dio_pose){{2.4e6, 7, 0}}));
    assert_near(dio_body_blended_pose(y.physics, ball, 0).position.y, 7, 0);
    yard_tick(&y, IDLE);
    assert_near(where(&y, ball).x, 2.4e6, 0);
    assert_true(dio_physics_set_gravity(y.physics, (dio_vec3){0, 0, 10}));
    yard_tick(&y, IDLE);
    assert_near(dio_body_velocity(y.physics, ball).z, 1, 1e-6);
    yard_close(&y);
}

TEST(a_platform_wakes_and_carries_a_crate_which_falls_when_it_is_removed) {
    yard y = yard_open(true, 60);
    dio_body platform = dio_collider_body(yard_box(&y, (dio_dvec3){0, 1, 0}, (dio_vec3){2, 0.1f, 2}));
    dio_body crate = yard_body(&y, yard_crate((dio_dvec3){0, 1.6, 0}, 0.5f));
    yard_run(&y, IDLE, 3);
    assert_true(dio_body_asleep(y.physics, crate));
    assert_true(dio_body_set_velocity(y.physics, platform, (dio_vec3){1, 0, 0}));
    yard_run(&y, IDLE, 2);
    assert_near(where(&y, platform).x, 2, 1e-5);
    assert_near(where(&y, crate).x, 1.9, 0.02);
    yard_move(&y, dio_body_collider(platform), dio_body_pose(y.physics, platform));
    yard_run(&y, IDLE, 1);
    for (int tick = 1; tick <= 60; tick++) {
        yard_move(&y, dio_body_collider(platform), (dio_pose){{2, 1 + tick / 30.0, 0}});
        yard_tick(&y, IDLE);
        assert_near(where(&y, crate).y - where(&y, platform).y, 0.6, 0.005);
    }
    yard_run(&y, IDLE, 4);
    assert_true(dio_body_asleep(y.physics, crate) && dio_body_remove(y.physics, platform));
    yard_run(&y, IDLE, 2);
    assert_near(where(&y, crate).y, 0.5, 0.005);
    yard_close(&y);
}

TEST(bodies_meet_only_if_each_is_in_the_others_mask) {
    for (uint32_t mask = 1; mask <= 3; mask += 2) {
        yard y = yard_open(true, 60);
        dio_body_desc shelf = yard_crate((dio_dvec3){0, 1, 0}, 1);
        shelf.kind = DIO_BODY_FIXED;
        shelf.layers = 2;
        yard_body(&y, shelf);
        dio_body_desc desc = yard_crate((dio_dvec3){0, 4, 0}, 0.5f);
        desc.mask = mask;
        dio_body crate = yard_body(&y, desc);
        yard_run(&y, IDLE, 2);
        assert_near(where(&y, crate).y, mask == 3 ? 2.5 : 0.5, 0.005);
        yard_close(&y);
    }
}

TEST(a_tower_and_a_heavy_crate_on_a_light_one_stand_and_a_steady_step_allocates_nothing) {
    yard y = yard_open(true, 60);
    dio_body top = {0};
    for (int i = 0; i < 10; i++) {
        top = yard_body(&y, yard_crate((dio_dvec3){0.03 * (i % 3), 0.5 + i, 0}, 0.5f));
    }
    yard_body(&y, yard_crate((dio_dvec3){5, 0.5, 0}, 0.5f));
    dio_body_desc desc = yard_crate((dio_dvec3){5.1, 1.5, 0}, 0.5f);
    desc.mass = 200;
    dio_body heavy = yard_body(&y, desc);
    yard_run(&y, IDLE, 1);
    uint64_t allocations = dio_memory_get_stats().allocations;
    yard_run(&y, IDLE, 0.9f);
    assert_true(dio_memory_get_stats().allocations == allocations && !dio_body_asleep(y.physics, top));
    yard_run(&y, IDLE, 8);
    assert_near(dio_vec3_length(dio_dvec3_delta(where(&y, top), (dio_dvec3){0, 9.5, 0})), 0, 0.05);
    assert_near(dio_vec3_length(dio_dvec3_delta(where(&y, heavy), desc.position)), 0, 0.02);
    assert_true(dio_body_asleep(y.physics, top));
    yard_close(&y);
}

TEST(a_character_pushes_a_light_crate_steadily_and_cannot_shift_a_heavy_one) {
    for (int round = 0; round < 4; round++) {
        bool heavy = round % 2;
        yard y = yard_open(true, 60);
        y.settings = round < 2 ? y.settings : yard_tiny_settings();
        float half = round < 2 ? 0.5f : 0.2f;
        dio_body_desc desc = yard_crate((dio_dvec3){1, half, 0}, half);
        desc.mass = heavy ? 500 : 10;
        dio_body crate = yard_body(&y, desc);
        yard_place(&y, (dio_dvec3){0});
        yard_run(&y, IDLE, 3);
        for (int tick = 0; tick < 90; tick++) {
            yard_tick(&y, yard_towards(0));
            assert_true(y.hero.state == DIO_CHARACTER_WALK && yard_feet(&y) < 1e-3);
        }
        assert_near(where(&y, crate).x, heavy ? 1 : 1.35 * y.settings.speed + half,
                    heavy ? 0.02 : 0.2 * y.settings.speed);
        assert_near(where(&y, crate).x - y.hero.position.x, half + y.settings.radius, 0.05);
        assert_near(where(&y, crate).y, half, 0.005);
        yard_close(&y);
    }
}

TEST(a_character_stands_still_on_a_crate_and_stops_a_ball) {
    yard y = yard_open(true, 60);
    dio_body crate = yard_body(&y, yard_crate((dio_dvec3){0, 0.5, 0}, 0.5f));
    yard_place(&y, (dio_dvec3){0.3, 1.5, 0});
    yard_run(&y, IDLE, 4);
    assert_true(dio_same(y.hero.ground, crate) && dio_body_asleep(y.physics, crate));
    assert_near(y.hero.position.x, 0.3, 0.01);
    dio_body_desc desc = ball_at((dio_dvec3){-3, 2, 0}, 0.2f);
    desc.velocity.x = 30;
    dio_body ball = yard_body(&y, desc);
    yard_run(&y, IDLE, 0.3f);
    assert_true(where(&y, ball).x < 0);
    assert_near(y.hero.position.x, 0.3, 0.05);
    yard_close(&y);
}

static void assert_refused(yard *y, dio_body_desc desc, const char *cause) {
    dio_error error;
    assert_true(dio_is_null(dio_body_add(y->physics, &desc, &error)));
    assert_contains(error.message, cause);
}

TEST(bad_bodies_and_numbers_are_refused_and_change_nothing) {
    static const dio_vec3 TRIANGLE[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    yard y = yard_open(true, 60);
    const dio_body_desc good = yard_crate((dio_dvec3){0, 0.5, 0}, 0.5f);
    dio_body_desc bad[] = {good, good, good, good, good, good};
    bad[0].shape = (dio_shape_desc){DIO_SHAPE_MESH, .points = TRIANGLE, 3};
    assert_refused(&y, bad[0], "a triangle mesh cannot be dynamic");
    bad[1].sensor = true;
    assert_refused(&y, bad[1], "a sensor must be fixed or kinematic");
    bad[2].mass = 0;
    assert_refused(&y, bad[2], "mass is 0");
    bad[3].velocity.y = NAN;
    assert_refused(&y, bad[3], "velocity is not a finite number");
    bad[4].position.x = INFINITY;
    assert_refused(&y, bad[4], "position is not finite");
    bad[5].position.x = 2e6;
    assert_refused(&y, bad[5], "from the physics world's origin");
    assert_null(dio_physics_create(&(dio_physics_desc){0}, NULL));

    dio_body crate = yard_body(&y, good);
    dio_vec3 nan = {NAN, 0, 0};
    assert_false(dio_body_set_velocity(y.physics, crate, nan) || dio_body_set_spin(y.physics, crate, nan) ||
                 dio_body_apply_impulse(y.physics, crate, nan, NULL) ||
                 dio_body_apply_torque(y.physics, crate, nan) ||
                 dio_body_apply_force(y.physics, crate, (dio_vec3){1, 0, 0}, &(dio_dvec3){NAN}) ||
                 dio_body_teleport(y.physics, crate, (dio_pose){{NAN}}) ||
                 dio_physics_set_gravity(y.physics, nan) || dio_body_move(y.physics, crate, (dio_pose){0}));
    yard_run(&y, IDLE, 1);
    assert_near(where(&y, crate).y, 0.5, 0.005);
    assert_true(dio_physics_body_count(y.physics) == 2 && dio_body_remove(y.physics, crate));
    yard_body(&y, good);
    assert_false(dio_body_alive(y.physics, crate) || dio_body_set_velocity(y.physics, crate, (dio_vec3){0}));
    yard_close(&y);
}

RUN_TESTS(CASE(a_heap_of_every_shape_thrown_into_a_mesh_funnel_stays_in_it_and_settles),
          CASE(round_bodies_on_their_sides_neither_drive_nor_brake_themselves),
          CASE(every_shape_dropped_from_six_metres_rests_on_the_ground_and_sleeps),
          CASE(a_ball_rolls_down_two_triangles_as_it_does_down_a_box),
          CASE(boxes_dropped_on_mesh_hills_stay_above_them),
          CASE(a_box_fired_at_a_thin_wall_passes_through_only_if_it_is_not_continuous),
          CASE(friction_restitution_damping_and_locked_rotation_follow_their_formulas),
          CASE(forces_act_for_one_step_and_poses_blend_between_ticks),
          CASE(a_platform_wakes_and_carries_a_crate_which_falls_when_it_is_removed),
          CASE(bodies_meet_only_if_each_is_in_the_others_mask),
          CASE(a_tower_and_a_heavy_crate_on_a_light_one_stand_and_a_steady_step_allocates_nothing),
          CASE(a_character_pushes_a_light_crate_steadily_and_cannot_shift_a_heavy_one),
          CASE(a_character_stands_still_on_a_crate_and_stops_a_ball),
          CASE(bad_bodies_and_numbers_are_refused_and_change_nothing))
