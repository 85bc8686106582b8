#include "support/hands.h"

#include "base/text.h"
#include "support/stage.h"

enum {
    DRAG_FRAMES = 8
};

void test_steps(dio_app *app, int frames) {
    while (frames-- > 0) {
        dio_app_step(app, TEST_FRAME_SECONDS);
    }
}

void test_event(dio_app *app, dio_event_type type, int32_t code, dio_vec2 at) {
    assert_true(dio_app_feed(app, (dio_event){type, code, at.x, at.y}));
    test_steps(app, 1);
}

void test_tap_key(dio_app *app, dio_key key) {
    dio_app_feed(app, (dio_event){DIO_EVENT_KEY_DOWN, key});
    test_event(app, DIO_EVENT_KEY_UP, key, (dio_vec2){0});
}

void test_type(dio_app *app, const char *text) {
    while (*text) {
        dio_app_feed(app, (dio_event){DIO_EVENT_TEXT, (int32_t)dio_utf8_next(&text)});
    }
    test_steps(app, 1);
}

dio_vec2 test_widget(dio_app *app, const char *label, float across) {
    dio_area area;
    if (!dio_ui_find(dio_app_ui(app), label, &area)) {
        fail_msg("no widget \"%s\" is on screen", label);
    }
    return (dio_vec2){area.x + area.width * across, area.y + area.height / 2};
}

static void press(dio_app *app, dio_vec2 at, bool finger) {
    dio_app_feed(app, (dio_event){finger ? DIO_EVENT_TOUCH_DOWN : DIO_EVENT_POINTER_AT, 0, at.x, at.y});
    if (!finger) {
        dio_app_feed(app, (dio_event){DIO_EVENT_KEY_DOWN, DIO_MOUSE_LEFT});
    }
}

static void release(dio_app *app, dio_vec2 at, bool finger) {
    test_event(app, finger ? DIO_EVENT_TOUCH_UP : DIO_EVENT_KEY_UP, finger ? 0 : DIO_MOUSE_LEFT, at);
    test_steps(app, 2);
}

void test_click(dio_app *app, dio_vec2 at, bool finger) {
    press(app, at, finger);
    release(app, at, finger);
}

void test_drag(dio_app *app, dio_vec2 from, dio_vec2 to, bool finger) {
    press(app, from, finger);
    test_steps(app, 1);
    for (int frame = 1; frame <= DRAG_FRAMES; frame++) {
        float share = (float)frame / DRAG_FRAMES;
        test_event(app, finger ? DIO_EVENT_TOUCH_MOVE : DIO_EVENT_POINTER_AT, 0,
                   (dio_vec2){dio_lerp(from.x, to.x, share), dio_lerp(from.y, to.y, share)});
    }
    release(app, to, finger);
}
