/* The floating stick, the look, and the buttons. Lengths are points. */
#include "app/actions.h"

#define FREE_TOP_POINTS 64.0f
#define FREE_TOP_SHARE 0.12f
#define STICK_REACH 48.0f
#define STICK_DEAD_ZONE 0.14f
#define KNOB_RADIUS 24.0f
#define LOOK_RADIANS_PER_POINT 0.008f
#define EDGE_MARGIN 22.0f
#define MAIN_RADIUS 38.0f
#define BUTTON_RADIUS 31.0f
#define BUTTON_SLOP 6.0f

/* From the first button, which is under the thumb at rest. */
static const dio_vec2 BUTTON_PLACES[DIO_MAX_TOUCH_BUTTONS] = {{0, 0},     {-86, 7},  {7, -86},
                                                              {-66, -66}, {-160, 7}, {7, -160}};

static dio_vec2 screen_size(const dio_app *app) {
    return (dio_vec2){(float)app->desc.width / dio_app_pixel_ratio(app),
                      (float)app->desc.height / dio_app_pixel_ratio(app)};
}

static dio_vec2 place_of(const dio_app *app, const dio_event *event) {
    return (dio_vec2){event->x / dio_app_pixel_ratio(app), event->y / dio_app_pixel_ratio(app)};
}

static float distance_between(dio_vec2 a, dio_vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static dio_area circle(dio_vec2 middle, float radius) {
    return (dio_area){middle.x - radius, middle.y - radius, 2 * radius, 2 * radius};
}

static dio_area button_area(const dio_app *app, uint32_t number) {
    dio_vec2 size = screen_size(app);
    float inset = EDGE_MARGIN + MAIN_RADIUS;
    return circle(
        (dio_vec2){size.x - inset + BUTTON_PLACES[number].x, size.y - inset + BUTTON_PLACES[number].y},
        number == 0 ? MAIN_RADIUS : BUTTON_RADIUS);
}

static bool showing(const dio_actions *actions) {
    return dio_actions_by_touch(actions) && !actions->disabled;
}

void dio_touch_controls_release(dio_actions *actions) {
    actions->stick.down = actions->looker.down = false;
    for (uint32_t i = 0; i < actions->count; i++) {
        actions->list[i].finger.down = false;
    }
}

/* Returns whether the event is a later one of that finger's. */
static bool follow(dio_finger *finger, const dio_event *event, dio_vec2 at) {
    if (!finger->down || finger->id != event->code ||
        (event->type != DIO_EVENT_TOUCH_MOVE && event->type != DIO_EVENT_TOUCH_UP)) {
        return false;
    }
    finger->at = at;
    finger->down = event->type == DIO_EVENT_TOUCH_MOVE;
    return true;
}

bool dio_touch_buttons_take(dio_app *app, void *user, const dio_event *event) {
    dio_actions *actions = user;
    bool was_showing = showing(actions);
    if (event->type == DIO_EVENT_FOCUS_LOST) {
        dio_touch_controls_release(actions);
    } else if (event->type == DIO_EVENT_TOUCH_DOWN || (event->type == DIO_EVENT_KEY_DOWN && !app->ui.focus)) {
        app->touched = event->type == DIO_EVENT_TOUCH_DOWN;
    }
    dio_vec2 at = place_of(app, event);
    uint32_t number = 0;
    for (dio_action_state *action = actions->list; action < actions->list + actions->count; action++) {
        if (follow(&action->finger, event, at)) {
            return true;
        }
        dio_area area = *action->label ? button_area(app, number++) : (dio_area){0};
        if (*action->label && was_showing && event->type == DIO_EVENT_TOUCH_DOWN &&
            distance_between(at, dio_area_point(area, DIO_ANCHOR_CENTER)) < area.width / 2 + BUTTON_SLOP) {
            action->finger = (dio_finger){true, event->code};
            action->latched = true;
            return true;
        }
    }
    return false;
}

/* The stick's base trails a finger that goes past its reach, so turning round never takes a long way back. */
static void drag_base(dio_finger *stick) {
    float excess = 1 - STICK_REACH / dio_maxf(distance_between(stick->at, stick->origin), STICK_REACH);
    stick->origin = (dio_vec2){dio_lerp(stick->origin.x, stick->at.x, excess),
                               dio_lerp(stick->origin.y, stick->at.y, excess)};
}

bool dio_touch_halves_take(dio_app *app, void *user, const dio_event *event) {
    dio_actions *actions = user;
    dio_vec2 at = place_of(app, event);
    dio_vec2 before = actions->looker.at;
    if (follow(&actions->stick, event, at)) {
        drag_base(&actions->stick);
        return true;
    }
    if (follow(&actions->looker, event, at)) {
        actions->look.x += actions->looker.down ? (at.x - before.x) * LOOK_RADIANS_PER_POINT : 0;
        actions->look.y += actions->looker.down ? (at.y - before.y) * LOOK_RADIANS_PER_POINT : 0;
        return true;
    }
    dio_vec2 size = screen_size(app);
    if (event->type != DIO_EVENT_TOUCH_DOWN || !showing(actions) ||
        at.y < dio_maxf(FREE_TOP_POINTS, size.y * FREE_TOP_SHARE)) {
        return false;
    }
    dio_finger *finger = at.x < size.x / 2 ? &actions->stick : &actions->looker;
    *finger = finger->down ? *finger : (dio_finger){true, event->code, at, at};
    return true;
}

dio_vec2 dio_touch_controls_stick(const dio_actions *actions) {
    const dio_finger *stick = &actions->stick;
    float distance = distance_between(stick->at, stick->origin);
    float strength = (dio_minf(distance / STICK_REACH, 1) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
    if (!stick->down || strength <= 0) {
        return (dio_vec2){0};
    }
    return (dio_vec2){(stick->at.x - stick->origin.x) / distance * strength,
                      (stick->at.y - stick->origin.y) / distance * strength};
}

static void draw_disc(dio_ui *ui, dio_area area, uint32_t color) {
    dio_ui_fill(ui, area,
                &(dio_fill){color, .radius = area.width, .border = 1.5f, .border_color = 0xFFFFFF70});
}

void dio_touch_controls_draw(dio_app *app, void *user, float seconds) {
    (void)seconds;
    const dio_actions *actions = user;
    if (!showing(actions)) {
        return;
    }
    dio_ui *ui = dio_app_ui(app);
    dio_ui_end(ui);
    dio_vec2 rest = {EDGE_MARGIN + STICK_REACH * 1.3f, ui->size.y - EDGE_MARGIN - STICK_REACH * 1.1f};
    dio_ui_set_opacity(ui, actions->stick.down ? 1 : 0.55f);
    draw_disc(ui, circle(actions->stick.down ? actions->stick.origin : rest, STICK_REACH), 0x14161C50);
    draw_disc(ui, circle(actions->stick.down ? actions->stick.at : rest, KNOB_RADIUS), 0xFFFFFFA0);
    dio_ui_set_opacity(ui, 1);
    uint32_t number = 0;
    for (const dio_action_state *action = actions->list; action < actions->list + actions->count; action++) {
        if (*action->label) {
            dio_area area = button_area(app, number++);
            dio_ui_sense(ui, action->label, area); /* so that it is listed with the widgets */
            draw_disc(ui, area, action->finger.down ? 0xFFFFFFC0 : 0x14161C78);
            dio_ui_text(ui, dio_area_point(area, DIO_ANCHOR_CENTER), action->label,
                        &(dio_text_style){14, action->finger.down ? 0x14161CFF : 0xFFFFFFFF,
                                          DIO_ANCHOR_CENTER, area.width - 6, .bold = true});
        }
    }
}
