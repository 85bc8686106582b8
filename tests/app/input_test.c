#include "app/input.h"
#include "support/test.h"

#define EXACT 1e-6

static void begin_frame(dio_input_state *input) {
    dio_input_begin(input, 200, 100);
}

static void send(dio_input_state *input, dio_event_type type, int32_t code, float x, float y) {
    dio_input_apply(input, &(dio_event){type, code, x, y});
}

TEST(losing_focus_releases_every_key_finger_and_stick) {
    dio_input_state input = {0};
    begin_frame(&input);
    for (int key = DIO_KEY_A; key < DIO_KEY_LIMIT; key++) {
        send(&input, DIO_EVENT_KEY_DOWN, key, 0, 0);
    }
    send(&input, DIO_EVENT_TOUCH_DOWN, 1, 5, 5);
    send(&input, DIO_EVENT_STICK, 0, 1, 0);
    begin_frame(&input);
    assert_int_equal(input.keys[DIO_KEY_W], DIO_KEY_IS_DOWN);
    send(&input, DIO_EVENT_FOCUS_LOST, 0, 0, 0);
    for (int key = DIO_KEY_A; key < DIO_KEY_LIMIT; key++) {
        assert_int_equal(input.keys[key], DIO_KEY_WAS_RELEASED);
    }
    assert_int_equal(input.input.touch_count, 0);
    assert_near(input.input.sticks[0].x, 0, 0);
}

TEST(a_tap_and_a_drag_within_one_frame_still_count) {
    dio_input_state input = {0};
    begin_frame(&input);
    send(&input, DIO_EVENT_POINTER_AT, 0, 20, 20);
    send(&input, DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, 0, 0);
    send(&input, DIO_EVENT_POINTER_AT, 0, 70, 10);
    send(&input, DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, 0, 0);
    send(&input, DIO_EVENT_POINTER_AT, 0, 100, 25);
    assert_int_equal(input.keys[DIO_MOUSE_LEFT], DIO_KEY_WAS_PRESSED | DIO_KEY_WAS_RELEASED);
    assert_near(input.input.drag.x, 0.5, EXACT);
    assert_near(input.input.drag.y, -0.1, EXACT);
    assert_near(input.input.pointer.x, 0.5, EXACT);
    begin_frame(&input);
    assert_int_equal(input.keys[DIO_MOUSE_LEFT], 0);
    assert_near(input.input.drag.x, 0, 0);
}

TEST(one_finger_drags_and_two_pinch) {
    dio_input_state input = {0};
    begin_frame(&input);
    send(&input, DIO_EVENT_TOUCH_DOWN, 7, 50, 50);
    send(&input, DIO_EVENT_TOUCH_MOVE, 7, 60, 50);
    send(&input, DIO_EVENT_TOUCH_DOWN, 9, 80, 50);
    send(&input, DIO_EVENT_TOUCH_MOVE, 7, 50, 50);
    send(&input, DIO_EVENT_TOUCH_MOVE, 9, 90, 50);
    assert_near(input.input.drag.x, 0.1, EXACT);
    assert_near(input.input.secondary_drag.x, 0, EXACT);
    assert_true(input.input.zoom > 1);
    send(&input, DIO_EVENT_TOUCH_UP, 7, 50, 50);
    assert_int_equal(input.input.touch_count, 1);
    assert_int_equal(input.input.touches[0].id, 9);
}

static void settle_orbit(dio_orbit *orbit, dio_camera *camera, dio_input input, int frames_a_second) {
    for (int frame = 0; frame < 2 * frames_a_second; frame++) {
        dio_orbit_update(orbit, camera, frame == 0 ? &input : &(dio_input){0}, 1.0f / frames_a_second);
    }
}

TEST(an_orbit_ends_at_the_same_place_at_any_frame_rate_and_keeps_its_limits) {
    dio_camera slow = {.eye.z = 10};
    dio_camera fast = slow;
    dio_orbit orbit = {.min_distance = 2, .max_distance = 20};
    dio_input input = {.drag = {0.2f, 0.1f}, .zoom = 2};
    settle_orbit(&orbit, &slow, input, 10);
    settle_orbit(&orbit, &fast, input, 240);
    assert_true(slow.eye.x < -1 && slow.eye.y > 1);
    assert_near(dio_vec3_length(dio_dvec3_delta(slow.eye, fast.eye)), 0, 1e-3);

    settle_orbit(&orbit, &slow, (dio_input){.drag.y = 9, .zoom = 100}, 60);
    assert_near(slow.eye.y, 2, 1e-2);
    settle_orbit(&orbit, &slow, (dio_input){.zoom = -100}, 60);
    assert_near(slow.eye.y, 20, 1e-2);
}

TEST(a_click_is_a_press_that_does_not_travel_gain_a_finger_or_lose_the_focus) {
    dio_input_state input = {0};
    for (int pixels = 1; pixels <= 2; pixels++) { /* there and back, on a view 100 high */
        begin_frame(&input);
        send(&input, DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, 0, 0);
        send(&input, DIO_EVENT_POINTER_AT, 0, 0.5f * (float)pixels, 0);
        assert_false(input.input.clicked);
        begin_frame(&input);
        send(&input, DIO_EVENT_POINTER_AT, 0, 0, 0);
        send(&input, DIO_EVENT_KEY_UP, DIO_MOUSE_LEFT, 0, 0);
        assert_int_equal(input.input.clicked, pixels == 1);
        assert_int_equal(input.input.dragged, pixels == 2);
    }
    for (int fingers = 2; fingers >= 1; fingers--) {
        begin_frame(&input);
        for (int step = 0; step < 2 * fingers; step++) {
            send(&input, step < fingers ? DIO_EVENT_TOUCH_DOWN : DIO_EVENT_TOUCH_UP, step % fingers, 50, 50);
        }
        assert_int_equal(input.input.clicked, fingers == 1);
    }
    begin_frame(&input);
    send(&input, DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT, 0, 0);
    send(&input, DIO_EVENT_FOCUS_LOST, 0, 0, 0);
    assert_false(input.input.clicked);
}

RUN_TESTS(CASE(a_click_is_a_press_that_does_not_travel_gain_a_finger_or_lose_the_focus),
          CASE(losing_focus_releases_every_key_finger_and_stick),
          CASE(a_tap_and_a_drag_within_one_frame_still_count), CASE(one_finger_drags_and_two_pinch),
          CASE(an_orbit_ends_at_the_same_place_at_any_frame_rate_and_keeps_its_limits))
