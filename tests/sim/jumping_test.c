#include "sim/yard.h"

static const dio_character_input IDLE = {0};
static const dio_character_input JUMP = {.jump = true};

/* Holds the button for so many ticks, and returns how high the feet get before landing. */
static double jump_rise(yard *y, int held_ticks) {
    double highest = 0;
    int tick = 0;
    do {
        yard_tick(y, tick++ < held_ticks ? JUMP : IDLE);
        highest = fmax(highest, yard_feet(y));
        assert_true(tick < 1000);
    } while (!y->hero.grounded);
    yard_tick(y, IDLE);
    return highest;
}

YARD_TEST(a_held_jump_rises_as_far_at_any_tick_and_a_tap_a_fifth_as_far) {
    for (int rate = 20; rate <= 240; rate += 110) {
        yard y = yard_open(with_bodies, rate);
        y.settings = yard_tiny_settings();
        yard_place(&y, (dio_dvec3){0});
        assert_near(dio_character_max_jump_rise(&y.settings), 0.94, 1e-3);
        assert_near(dio_character_min_jump_rise(&y.settings), 0.19, 1e-3);
        assert_near(jump_rise(&y, 1000), 0.94, 2e-3);

        /* One tick at full speed, then the cut, once. */
        double speed = 2.8 - 4.1692 / rate;
        assert_near(jump_rise(&y, 1), (2.8 + speed) / 2 / rate + pow(0.45 * speed, 2) / (2 * 4.1692), 2e-3);
        yard_close(&y);
    }
}

TEST(its_state_follows_what_it_does) {
    yard y = yard_open(false, 60);
    yard_box(&y, (dio_dvec3){3, 2, 0}, (dio_vec3){1, 2, 5});
    yard_place(&y, (dio_dvec3){0});
    assert_string_equal(dio_character_state_name(y.hero.state), "idle");
    yard_run(&y, yard_towards(0), 0.2f);
    assert_string_equal(dio_character_state_name(y.hero.state), "walk");
    yard_run(&y, yard_towards(0), 1);
    assert_int_equal(y.hero.state, DIO_CHARACTER_IDLE);
    yard_run(&y, JUMP, 0.3f);
    assert_string_equal(dio_character_state_name(y.hero.state), "jump");
    yard_run(&y, JUMP, 0.2f);
    assert_string_equal(dio_character_state_name(y.hero.state), "fall");
    int landings = 0;
    for (int tick = 0; tick < 60; tick++) {
        yard_tick(&y, JUMP);
        landings += y.hero.landing_speed > 6;
        assert_false(y.hero.jumped);
    }
    assert_int_equal(landings, 1);
    yard_close(&y);
}

TEST(a_late_press_counts_within_the_coyote_time) {
    for (int late = 0; late < 10; late++) {
        yard y = yard_open(false, 60);
        y.settings.coyote_time = 0.11f;
        yard_box(&y, (dio_dvec3){0, 5, 0}, (dio_vec3){1, 5, 1});
        yard_place(&y, (dio_dvec3){0, 10, 0});
        while (y.hero.grounded) {
            yard_tick(&y, yard_towards(0));
        }
        yard_run(&y, yard_towards(0), late / 60.0f);
        yard_tick(&y, JUMP);
        assert_int_equal(y.hero.jumped, late < 6);
        yard_tick(&y, IDLE);
        yard_tick(&y, JUMP);
        assert_false(y.hero.jumped);
        yard_close(&y);
    }
}

TEST(an_early_press_counts_within_the_buffer_and_hops_if_it_was_let_go) {
    yard y = yard_open(false, 60);
    y.settings.jump_buffer = 0.11f;
    yard_place(&y, (dio_dvec3){0, 3, 0});
    dio_character falling = y.hero;
    int fall_ticks = 0;
    for (; !y.hero.grounded; fall_ticks++) {
        yard_tick(&y, IDLE);
    }
    for (int early = 1; early < 10; early++) {
        y.hero = falling;
        for (int tick = 0; tick <= fall_ticks; tick++) {
            yard_tick(&y, tick == fall_ticks - early ? JUMP : IDLE);
        }
        assert_int_equal(y.hero.jumped, early <= 6);
        assert_near(jump_rise(&y, 0), early <= 6 ? dio_character_min_jump_rise(&y.settings) : 0, 1e-3);
    }
    yard_close(&y);
}

TEST(a_spring_is_not_cut_and_a_teleport_clears_velocity) {
    yard y = yard_open(false, 60);
    yard_place(&y, (dio_dvec3){0});
    y.hero.velocity.y = 12;
    assert_near(jump_rise(&y, 0), 12.0 * 12 / (2 * 18), 1e-2);

    yard_place(&y, (dio_dvec3){0, 500, 0});
    yard_run(&y, yard_towards(0), 4);
    assert_near(y.hero.velocity.y, -y.settings.max_fall_speed, 0);
    yard_place(&y, (dio_dvec3){0, 2, 0});
    assert_near(yard_feet(&y), 2, 0.01);
    assert_near(y.hero.position.x, 0, 0);
    assert_near(dio_character_blended_pose(&y.hero, 0).position.y, 2.85, 1e-6);
    assert_near(y.hero.heading, DIO_PI / 2, 1e-6);
    yard_close(&y);
}

TEST(it_turns_the_short_way_towards_its_travel_or_where_it_is_told) {
    yard y = yard_open(false, 60);
    y.settings.turn_rate = 6;
    yard_place(&y, (dio_dvec3){0});
    y.hero.heading = 3;
    yard_tick(&y, (dio_character_input){.direction = {-1, 0, -1}});
    assert_near(y.hero.heading, 3.1, 1e-5);
    yard_run(&y, (dio_character_input){.direction = {-1, 0, -1}}, 1);
    assert_near(y.hero.heading, -0.75 * DIO_PI, 1e-5);
    assert_near(y.hero.speed, y.settings.speed, 1e-4);
    yard_run(&y, (dio_character_input){.direction = {0, 0, -0.5f}, .face = {-1, 0, 0}}, 1);
    assert_near(dio_quat_rotate(dio_character_blended_pose(&y.hero, 1).rotation, (dio_vec3){0, 0, 1}).x, -1,
                1e-5);
    assert_near(y.hero.speed, y.settings.speed / 2, 1e-4);
    yard_close(&y);
}

TEST(bad_numbers_move_nothing_and_a_step_allocates_nothing) {
    yard y = yard_open(false, 60);
    yard_place(&y, (dio_dvec3){0});
    yard_tick(&y, IDLE);
    uint64_t allocations = dio_memory_get_stats().allocations;
    uint64_t at_rest = dio_character_hash(&y.hero, 0);
    yard_tick(&y, (dio_character_input){{NAN, 0, 1}, {INFINITY, 0, 0}, {0, 0, NAN}});
    dio_character_step(&y.hero, &y.settings, &JUMP, &y.query, NAN);
    dio_character_teleport(&y.hero, (dio_dvec3){0, NAN, 0});
    y.settings.radius = -1;
    yard_tick(&y, JUMP);
    assert_true(dio_character_hash(&y.hero, 0) == at_rest &&
                dio_memory_get_stats().allocations == allocations);
    dio_error error;
    assert_false(dio_character_check(&y.settings, &error));
    assert_contains(error.message, "character: radius is -1, and must be from 0.01");
    yard_close(&y);
}

RUN_TESTS(CASE(a_held_jump_rises_as_far_at_any_tick_and_a_tap_a_fifth_as_far),
          CASE(its_state_follows_what_it_does), CASE(a_late_press_counts_within_the_coyote_time),
          CASE(an_early_press_counts_within_the_buffer_and_hops_if_it_was_let_go),
          CASE(a_spring_is_not_cut_and_a_teleport_clears_velocity),
          CASE(it_turns_the_short_way_towards_its_travel_or_where_it_is_told),
          CASE(bad_numbers_move_nothing_and_a_step_allocates_nothing))
