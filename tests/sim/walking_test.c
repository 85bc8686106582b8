#include "base/memory.h"
#include "base/noise.h"
#include "sim/yard.h"

static const dio_character_input IDLE = {0};

YARD_TEST(only_the_ramp_under_the_slope_limit_is_climbed) { /* pitfall 15 */
    static const dio_shape_kind KINDS[] = {DIO_SHAPE_BOX, DIO_SHAPE_MESH, DIO_SHAPE_HULL};
    for (int round = 0; round < 12; round++) {
        bool steep = round % 2;
        yard y = yard_open(with_bodies, 60);
        y.settings = round / 2 % 2 ? yard_tiny_settings() : y.settings;
        y.settings.max_slope = 45 * DIO_DEGREES;
        yard_ramp(&y, KINDS[round / 4], steep ? 46 : 44, 10);
        for (int degrees = -80; degrees <= 80; degrees += test_count(20, 1)) {
            yard_place(&y, (dio_dvec3){-y.settings.radius / 2, 0, 0});
            for (int tick = 0; tick < 60; tick++) {
                yard_tick(&y, yard_towards(degrees));
                assert_true(y.hero.grounded);
                assert_true(!steep || yard_feet(&y) < 1e-3);
            }
            dio_vec3 way = dio_vec3_scale(yard_towards(degrees).direction, y.settings.speed);
            assert_true(steep || yard_feet(&y) > 0.8 * way.x);
            assert_near(y.hero.position.z, way.z, 0.06 * y.settings.speed);
        }
        yard_close(&y);
    }
}

YARD_TEST(it_stands_still_on_a_walkable_slope_and_slides_off_a_steep_one_however_it_jumps) {
    for (int steep = 0; steep < 2; steep++) {
        yard y = yard_open(with_bodies, 60);
        y.settings.max_slope = 45 * DIO_DEGREES;
        yard_ramp(&y, DIO_SHAPE_MESH, steep ? 46 : 44, 10);
        yard_place(&y, (dio_dvec3){3, 3.5, 0.1});
        for (int tick = 0; tick < 240; tick++) {
            yard_tick(&y,
                      (dio_character_input){.direction.x = steep, .jump = steep && tick < 150 && tick % 2});
        }
        assert_true(y.hero.grounded);
        assert_near(steep ? yard_feet(&y) : y.hero.position.x - 3, 0, 1e-3);
        for (int tick = 0; tick < 60; tick++) {
            yard_tick(&y, (dio_character_input){.velocity.x = -9});
            assert_true(y.hero.grounded);
        }
        yard_close(&y);
    }
}

YARD_TEST(it_climbs_a_step_under_the_limit_and_slides_along_one_over_it) { /* pitfall 16 */
    static const float RADII[] = {0.16f, 0.3f, 0.35f, 0.5f};
    for (int round = 0; round < 16; round++) {
        float height = round % 2 ? 0.31f : 0.29f;
        yard y = yard_open(with_bodies, round / 2 % 2 ? 20 : 60);
        y.settings.radius = RADII[round / 4];
        y.settings.step_height = 0.3f;
        y.settings.max_slope = 45 * DIO_DEGREES;
        yard_box(&y, (dio_dvec3){22, height / 2, 0}, (dio_vec3){20, height / 2, 30});
        yard_box(&y, (dio_dvec3){0, 2, 1.5}, (dio_vec3){50, 2, 0.5f});

        yard_place(&y, (dio_dvec3){0, 0, 0});
        for (int tick = 0; tick * y.tick < 2; tick++) {
            yard_tick(&y, yard_towards(45));
            assert_true(y.hero.grounded);
        }
        assert_near(y.hero.position.z, 1 - y.settings.radius, 1e-3);
        assert_near(yard_feet(&y), height < 0.3f ? height : 0, 1e-3);
        assert_true(height < 0.3f ? y.hero.position.x > 5.5 : y.hero.position.x < 2);

        yard_place(&y, (dio_dvec3){0, 0, 0});
        yard_run(&y, yard_towards(-45), 2);
        assert_near(yard_feet(&y), height < 0.3f ? height : 0, 1e-3);
        assert_near(y.hero.position.z, -2 * 4.2 * sqrt(0.5), 0.15);
        yard_close(&y);
    }
}

YARD_TEST(it_keeps_its_footing_and_its_pace_up_and_down_stairs) {
    static const struct {
        float rise, tread, step_height, pace;
        bool tiny;
    } FLIGHTS[] = {{0.17f, 0.28f, 0.35f, 1},
                   {0.3125f, 0.25f, 0.5f, 1},
                   {0.17f, 0.28f, 0.35f, 0.15f},
                   {0.165f, 0.2f, 0.17f, 1, true},
                   {0.165f, 0.2f, 0.17f, 0.3f, true}};
    for (size_t i = 0; i < DIO_COUNT(FLIGHTS); i++) {
        yard y = yard_open(with_bodies, 60);
        y.settings = FLIGHTS[i].tiny ? yard_tiny_settings() : y.settings;
        y.settings.step_height = FLIGHTS[i].step_height;
        float rise = FLIGHTS[i].rise;
        for (int n = 0; n < 8; n++) {
            yard_box(&y, (dio_dvec3){6 + n * FLIGHTS[i].tread, (n + 0.5) * rise, 0},
                     (dio_vec3){5, rise / 2, 2});
        }
        yard_place(&y, (dio_dvec3){0, 0, 0});
        float speed = FLIGHTS[i].pace * y.settings.speed;
        for (int way = 1; way >= -1; way -= 2) {
            for (int tick = 0; tick * y.tick * speed < 4; tick++) {
                yard_tick(&y, (dio_character_input){.velocity.x = way * speed});
                assert_true(y.hero.grounded);
                assert_true(tick < 12 || y.hero.state == DIO_CHARACTER_WALK);
            }
            yard_run(&y, IDLE, 0.2f);
            assert_near(y.hero.position.x, way > 0 ? 4 : 0, 0.1);
            assert_near(yard_feet(&y), way > 0 ? 8 * rise : 0, 1e-3);
        }
        yard_close(&y);
    }
}

YARD_TEST(a_fast_run_on_a_flat_floor_is_steady) { /* pitfall 17 */
    yard y = yard_open(with_bodies, 30);
    y.settings.radius = 0.35f;
    y.settings.speed = 9;
    y.settings.gravity = 30;
    yard_place(&y, (dio_dvec3){0, 0, 0});
    yard_run(&y, yard_towards(20), 1);
    for (int tick = 0; tick < 10000; tick++) {
        dio_dvec3 before = y.hero.position;
        yard_tick(&y, yard_towards(20));
        assert_true(y.hero.grounded && y.hero.state == DIO_CHARACTER_WALK);
        assert_near(yard_feet(&y), 0, 1e-5);
        assert_near(dio_vec3_length(dio_dvec3_delta(y.hero.position, before)) * 30, 9, 1e-4);
    }
    yard_close(&y);
}

YARD_TEST(the_joins_between_tiles_and_wall_blocks_cannot_be_felt) {
    yard y = yard_open(with_bodies, 60);
    for (int i = 0; i < 20; i++) {
        yard_box(&y, (dio_dvec3){i, 0.5, 0}, (dio_vec3){0.5f, 0.5f, 1});
        yard_box(&y, (dio_dvec3){i, 2, 0.8}, (dio_vec3){0.5f, 1, 0.5f});
    }
    yard_place(&y, (dio_dvec3){0, 1, 0});
    yard_run(&y, yard_towards(30), 0.5f);
    for (int tick = 0; tick < 240; tick++) {
        yard_tick(&y, yard_towards(30));
        assert_near(yard_feet(&y), 1, 1e-5);
        assert_near(y.hero.speed, 4.2 * sqrt(0.75), 1e-3);
    }
    yard_close(&y);
}

YARD_TEST(it_rides_a_lift_at_a_constant_offset) { /* pitfall 18 */
    yard y = yard_open(with_bodies, 30);
    dio_collider lift = yard_box(&y, (dio_dvec3){0, 1, 0}, (dio_vec3){1, 0.1f, 1});
    yard_place(&y, (dio_dvec3){0.25, 1.1, 0});
    for (int tick = 1; tick <= 100 * 60; tick++) {
        double height = 1 + (30 - fabs(tick % 60 - 30.0)) * 2 / 30;
        yard_move(&y, lift, (dio_pose){{0, height, 0}});
        yard_tick(&y, IDLE);
        assert_true(y.hero.grounded && y.hero.state == DIO_CHARACTER_IDLE);
        assert_near(yard_feet(&y) - height, 0.1, 1e-5);
        assert_near(y.hero.position.x, 0.25, 1e-5);
    }
    yard_close(&y);
}

YARD_TEST(a_turning_platform_carries_and_turns_it_and_a_jump_keeps_a_platforms_speed) {
    yard y = yard_open(with_bodies, 60);
    dio_shape_desc disc = {DIO_SHAPE_CYLINDER, .radius = 3, .half_height = 0.25f};
    dio_collider platform = yard_add(&y, disc, (dio_pose){{0, 0.75, 0}});
    yard_place(&y, (dio_dvec3){0, 1, 2});
    dio_pose pose = {{0, 0.75, 0}};
    for (int degrees = 1; degrees <= 90; degrees++) {
        pose.rotation = dio_quat_axis_angle((dio_vec3){0, 1, 0}, degrees * DIO_DEGREES);
        yard_move(&y, platform, pose);
        yard_tick(&y, IDLE);
    }
    assert_near(y.hero.position.x, 2, 1e-4);
    assert_near(y.hero.position.z, 0, 1e-4);
    assert_near(y.hero.heading, DIO_PI / 2, 1e-4);

    int jumps = 0;
    for (int tick = 0; tick < 90; tick++) {
        pose.position.z += 5.0 / 60;
        yard_move(&y, platform, pose);
        yard_tick(&y, (dio_character_input){.jump = true});
        jumps += y.hero.jumped;
        assert_near(y.hero.position.z, pose.position.z, 1e-3);
    }
    assert_true(jumps == 1 && dio_same(y.hero.ground, platform));
    yard_close(&y);
}

YARD_TEST(it_slides_past_the_side_edge_of_a_wedge) { /* pitfall 19 */
    for (int round = 0; round < 2 * 9; round++) {
        yard y = yard_open(with_bodies, 60);
        yard_ramp(&y, round % 2 ? DIO_SHAPE_HULL : DIO_SHAPE_BOX, 20, 1);
        int line = round / 2;
        double beside = 0.05 * (line - 2);
        yard_place(&y, (dio_dvec3){-1, 0, 1 + beside});
        yard_run(&y, yard_towards(0), 0.1f);
        double highest = 0;
        for (int tick = 0; tick < 300; tick++) {
            yard_tick(&y, yard_towards(0));
            assert_true(y.hero.speed > 0.7f * y.settings.speed);
            highest = fmax(highest, yard_feet(&y));
        }
        assert_true(y.hero.position.x > 19.5);
        assert_true(beside > 0.16 || highest > 6.5);
        yard_close(&y);
    }
}

YARD_TEST(a_low_ceiling_stops_a_jump_a_step_and_a_climb) {
    yard y = yard_open(with_bodies, 60);
    yard_box(&y, (dio_dvec3){0, 2.4, 0}, (dio_vec3){20, 0.5f, 20});
    yard_box(&y, (dio_dvec3){-3, 0.125, 0}, (dio_vec3){1, 0.125f, 5});
    yard_ramp(&y, DIO_SHAPE_HULL, 10, 10);
    yard_place(&y, (dio_dvec3){-1, 0, 0});
    yard_run(&y, (dio_character_input){.jump = true}, 4.0f / 60);
    assert_int_equal(y.hero.state, DIO_CHARACTER_FALL);
    assert_near(yard_feet(&y), 0.19, 0.011);
    yard_run(&y, yard_towards(180), 1);
    assert_true(y.hero.position.x > -2 && yard_feet(&y) <= 0.2 && y.hero.state == DIO_CHARACTER_IDLE);
    yard_run(&y, yard_towards(30), 2);
    assert_near(yard_feet(&y), 0.2, 0.01);
    assert_near(y.hero.position.z, 4.2, 0.2);
    yard_close(&y);
}

YARD_TEST(it_can_stand_in_and_jump_out_of_a_crevice_between_steep_faces) {
    yard y = yard_open(with_bodies, 60);
    const dio_vec3 funnel[] = {{0, 1, 0},   {2, 5, 0}, {-1, 5, 2},  {0, 1, 0}, {-1, 5, 2},
                               {-1, 5, -2}, {0, 1, 0}, {-1, 5, -2}, {2, 5, 0}};
    yard_add(&y, (dio_shape_desc){DIO_SHAPE_MESH, .points = funnel, 9}, (dio_pose){0});
    yard_place(&y, (dio_dvec3){0.3, 4, 0.1});
    yard_run(&y, IDLE, 2);
    for (int tick = 0; tick < 30; tick++) {
        yard_tick(&y, IDLE);
        assert_true(y.hero.state == DIO_CHARACTER_IDLE && yard_feet(&y) > 1);
    }
    yard_tick(&y, (dio_character_input){.jump = true});
    assert_true(y.hero.jumped);
    yard_close(&y);
}

YARD_TEST(a_moving_wall_pushes_it_but_never_through_another) {
    yard y = yard_open(with_bodies, 60);
    dio_collider ram = yard_box(&y, (dio_dvec3){-3, 3, 0}, (dio_vec3){2, 3, 5});
    yard_box(&y, (dio_dvec3){2.01, 3, 0}, (dio_vec3){0.01f, 3, 9});
    yard_place(&y, (dio_dvec3){0, 0, 0});
    for (int tick = 1; tick <= 90; tick++) {
        double face = -1 + tick * 0.05;
        yard_move(&y, ram, (dio_pose){{face - 2, 3, 0}});
        yard_tick(&y, IDLE);
        assert_near(y.hero.position.x, fmin(fmax(face + 0.3, 0), 1.7), 0.003);
    }
    yard_close(&y);
}

YARD_TEST(placed_inside_something_it_steps_out) {
    yard y = yard_open(with_bodies, 60);
    yard_box(&y, (dio_dvec3){5, 3, 0}, (dio_vec3){1, 3, 5});
    yard_place(&y, (dio_dvec3){0, -0.85, 0});
    assert_near(yard_feet(&y), 0, 1e-4);
    yard_place(&y, (dio_dvec3){4.5, 0, 0});
    assert_near(y.hero.position.x, 3.7, 1e-4);
    assert_true(y.hero.grounded && y.hero.landing_speed == 0);
    yard_close(&y);
}

static dio_vec3 random_vector(dio_splitmix *random, float low, float high) {
    dio_vec3 v;
    v.x = dio_splitmix_range(random, low, high);
    v.y = dio_splitmix_range(random, low, high);
    v.z = dio_splitmix_range(random, low, high);
    return v;
}

/* A closed room 8 m square with walls of no thickness, and clutter of every shape. */
static void build_room(yard *y, dio_splitmix *random) {
    static const dio_vec3 CORNERS[] = {{-4, -1, -4}, {4, -1, -4}, {4, -1, 4}, {-4, -1, 4},
                                       {-4, 7, -4},  {4, 7, -4},  {4, 7, 4},  {-4, 7, 4}};
    static const uint32_t FACES[] = {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7,
                                     2, 7, 6, 3, 0, 4, 3, 4, 7, 4, 5, 6, 4, 6, 7};
    yard_add(y, (dio_shape_desc){DIO_SHAPE_MESH, .points = CORNERS, 8, FACES, DIO_COUNT(FACES)},
             (dio_pose){0});
    for (int i = 0; i < 24; i++) {
        dio_vec3 points[6];
        for (size_t p = 0; p < DIO_COUNT(points); p++) {
            points[p] = random_vector(random, -1, 1);
        }
        dio_vec3 size = random_vector(random, 0.02f, 0.9f);
        dio_vec3 at = random_vector(random, -4, 4);
        dio_vec3 axis = i % 5 ? random_vector(random, -1, 1) : (dio_vec3){0, 1, 0};
        dio_shape_desc shape = {DIO_SHAPE_BOX + i % 6, {0}, size, size.x, size.y, points, DIO_COUNT(points)};
        yard_add(y, shape, (dio_pose){{at.x, 1 + at.y / 3, at.z}, dio_quat_axis_angle(axis, at.y)});
    }
}

YARD_TEST(however_it_is_driven_it_never_ends_inside_or_beyond_a_wall) {
    for (int seed = 0; seed < test_count(12, 400); seed++) {
        dio_splitmix random = {seed + 1000 * with_bodies};
        yard y = yard_open(with_bodies, seed % 3 ? 60 : 20);
        y.settings = seed % 2 ? yard_tiny_settings() : y.settings;
        build_room(&y, &random);
        yard_place(&y, (dio_dvec3){0, 4.5, 0});
        dio_cast_desc body = {
            .shape = {DIO_SHAPE_CAPSULE, .radius = 0.99f * y.settings.radius, y.settings.half_height},
            .ignore = y.settings.self};
        dio_character_input input = {0};
        double travelled = 0;
        for (int tick = 0; tick < 600; tick++) {
            if (dio_splitmix_below(&random, 12) == 0) {
                input.direction = random_vector(&random, -1, 1);
                input.velocity = dio_vec3_scale(input.direction, dio_splitmix_below(&random, 6) ? 0 : 80);
                input.jump = dio_splitmix_below(&random, 3) == 0;
            }
            yard_tick(&y, input);
            travelled += y.hero.speed * y.tick;
            body.origin = y.hero.position;
            dio_contact overlap;
            if (dio_overlap(&y.query, &body, &overlap, 1) || fabs(body.origin.x) > 4 ||
                fabs(body.origin.z) > 4 || !(body.origin.y > 0 && body.origin.y < 7)) {
                fail_msg("seed %d, tick %d: at %g, %g, %g", seed, tick, body.origin.x, body.origin.y,
                         body.origin.z);
            }
        }
        assert_true(travelled > 3);

        /* Nor does it hang anywhere, falling for ever. */
        yard_run(&y, IDLE, 4);
        for (int tick = 0; tick < 10; tick++) {
            yard_tick(&y, IDLE);
            if (y.hero.state != DIO_CHARACTER_IDLE) {
                fail_msg("seed %d: it will not stand still, and is in state %s", seed,
                         dio_character_state_name(y.hero.state));
            }
        }
        yard_close(&y);
    }
}

RUN_TESTS(CASE(only_the_ramp_under_the_slope_limit_is_climbed),
          CASE(it_stands_still_on_a_walkable_slope_and_slides_off_a_steep_one_however_it_jumps),
          CASE(it_climbs_a_step_under_the_limit_and_slides_along_one_over_it),
          CASE(it_keeps_its_footing_and_its_pace_up_and_down_stairs),
          CASE(a_fast_run_on_a_flat_floor_is_steady),
          CASE(the_joins_between_tiles_and_wall_blocks_cannot_be_felt),
          CASE(it_rides_a_lift_at_a_constant_offset),
          CASE(a_turning_platform_carries_and_turns_it_and_a_jump_keeps_a_platforms_speed),
          CASE(it_slides_past_the_side_edge_of_a_wedge), CASE(a_low_ceiling_stops_a_jump_a_step_and_a_climb),
          CASE(it_can_stand_in_and_jump_out_of_a_crevice_between_steep_faces),
          CASE(a_moving_wall_pushes_it_but_never_through_another), CASE(placed_inside_something_it_steps_out),
          CASE(however_it_is_driven_it_never_ends_inside_or_beyond_a_wall))
