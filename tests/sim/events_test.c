#include "sim/yard.h"

#include <stdio.h>

/* Events as text, such as "+7:0 ". A contact begins with + and ends with -; a sensor's are ( and ). */
typedef struct story {
    char text[256];
    dio_contact_event first;
} story;

static story watch(yard *y, dio_character_input input, float seconds) {
    story told = {0};
    for (long tick = lroundf(seconds / y->tick); tick > 0; tick--) {
        yard_tick(y, input);
        size_t count;
        const dio_contact_event *events = dio_physics_events(y->physics, &count);
        for (const dio_contact_event *event = events; count > 0; event++, count--) {
            size_t length = strlen(told.text);
            told.first = length == 0 ? *event : told.first;
            snprintf(told.text + length, sizeof told.text - length, "%c%d ", "+-()"[event->kind],
                     (int)(event->user_a + event->user_b));
        }
    }
    return told;
}

static dio_body add_named(yard *y, dio_body_desc desc, uint64_t user) {
    desc.user = user;
    return yard_body(y, desc);
}

static dio_body add_sensor(yard *y, dio_dvec3 position, uint64_t user, uint32_t mask) {
    dio_body_desc desc = yard_crate(position, 0.5f);
    desc.kind = DIO_BODY_FIXED;
    desc.sensor = true;
    desc.mask = mask;
    return add_named(y, desc, user);
}

static const dio_character_input IDLE = {0};

TEST(a_contact_begins_once_lasts_through_sleep_and_ends_once) {
    yard y = yard_open(true, 60);
    dio_body crate = add_named(&y, yard_crate((dio_dvec3){2, 2.5, 0}, 0.5f), 7);
    story told = watch(&y, IDLE, 5);
    assert_string_equal(told.text, "+7 ");
    assert_near(told.first.impulse, 10 * sqrt(2 * 9.81 * 2), 6);
    assert_near(told.first.normal.y, dio_same(told.first.a, crate) ? 1 : -1, 1e-4);
    assert_near(told.first.point.x, 2, 0.51);
    assert_near(told.first.point.y, 0, 0.03);
    assert_true(dio_body_asleep(y.physics, crate));

    dio_body_apply_impulse(y.physics, crate, (dio_vec3){0, 40, 0}, NULL);
    assert_string_equal(watch(&y, IDLE, 2).text, "-7 +7 ");

    /* The new crate takes the old one's slot. */
    dio_body_remove(y.physics, crate);
    add_named(&y, yard_crate((dio_dvec3){2, 0.5, 0}, 0.5f), 8);
    assert_string_equal(watch(&y, IDLE, 1).text, "+8 -7 ");
    yard_close(&y);
}

TEST(a_sensor_notices_bodies_on_its_layers_and_blocks_nothing) {
    yard y = yard_open(true, 60);
    dio_body sensor = add_sensor(&y, (dio_dvec3){0, 3, 0}, 10, 0);
    add_sensor(&y, (dio_dvec3){0, 3, 0}, 20, 2);
    dio_body crate = add_named(&y, yard_crate((dio_dvec3){0, 5, 0}, 0.25f), 1);
    story told = watch(&y, IDLE, 5);
    assert_string_equal(told.text, "(11 )11 +1 ");
    assert_true(dio_same(told.first.a, sensor) && dio_same(told.first.b, crate));

    assert_true(dio_body_asleep(y.physics, crate));
    dio_body_teleport(y.physics, sensor, (dio_pose){{0, 0.6, 0}});
    assert_string_equal(watch(&y, IDLE, 1).text, "(11 ");
    dio_body_remove(y.physics, sensor);
    assert_string_equal(watch(&y, IDLE, 1).text, ")11 ");
    yard_close(&y);
}

TEST(a_character_is_noticed_by_a_sensor_a_crate_and_the_floor) {
    yard y = yard_open(true, 60);
    add_sensor(&y, (dio_dvec3){2, 1, 0}, 10, 0);
    add_named(&y, yard_crate((dio_dvec3){5, 0.5, 0}, 0.5f), 3);
    yard_place(&y, (dio_dvec3){0});
    story told = watch(&y, yard_towards(0), 2);
    assert_string_equal(told.text, "(10 )10 +3 ");
    assert_true(dio_same(told.first.b, y.presence));
    assert_string_equal(watch(&y, yard_towards(180), 0.3f).text, "-3 ");
    told = watch(&y, (dio_character_input){.jump = true}, 1);
    assert_string_equal(told.text, "-0 +0 ");
    assert_true(dio_same(told.first.a, y.presence) && told.first.normal.y == 1);
    yard_close(&y);
}

TEST(any_allocation_may_fail_and_no_event_is_lost) {
    static const dio_vec3 TRIANGLE[] = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}};
    dio_physics_desc world = dio_physics_defaults();
    dio_body_desc descs[] = {dio_body_defaults(), yard_crate((dio_dvec3){0, 0.5, 0}, 0.5f)};
    descs[0].shape = (dio_shape_desc){DIO_SHAPE_MESH, .points = TRIANGLE, 3};
    long spared = 0;
    do {
        test_fail_allocation(spared++);
        dio_error error = {0};
        dio_physics *physics = dio_physics_create(&world, &error);
        bool built = physics && !dio_is_null(dio_body_add(physics, &descs[0], &error)) &&
                     !dio_is_null(dio_body_add(physics, &descs[1], &error));
        assert_int_equal(error.status, built ? DIO_OK : DIO_ERROR_MEMORY);
        size_t events = 0;
        for (int tick = 0; built && tick < 3; tick++) {
            size_t count;
            dio_physics_step(physics);
            dio_physics_events(physics, &count);
            events += count;
        }
        assert_int_equal(events, built);
        dio_physics_destroy(physics);
    } while (test_fail_allocation(-1));
    assert_true(spared > 20);
}

RUN_TESTS(CASE(any_allocation_may_fail_and_no_event_is_lost),
          CASE(a_contact_begins_once_lasts_through_sleep_and_ends_once),
          CASE(a_sensor_notices_bodies_on_its_layers_and_blocks_nothing),
          CASE(a_character_is_noticed_by_a_sensor_a_crate_and_the_floor))
