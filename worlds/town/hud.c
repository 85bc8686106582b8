/* What is always on screen, worded and laid out for whatever the player holds. Lengths are points. */
#include "town.h"

#include <stdio.h>

#define HINT_FROM_SECONDS 1.0f
#define HINT_UNTIL_SECONDS 9.0f

static void note_device(town *t) {
    const dio_input *input = dio_app_input(t->app);
    bool pad = input->sticks[0].x != 0 || input->sticks[0].y != 0 || input->sticks[1].x != 0 ||
               input->sticks[1].y != 0;
    bool keyboard = false;
    for (int key = 1; key < DIO_KEY_LIMIT; key++) {
        *(key >= DIO_PAD_SOUTH ? &pad : &keyboard) |= dio_key_pressed(t->app, key);
    }
    bool touch = dio_actions_by_touch(dio_app_actions(t->app));
    t->device = touch ? TOUCH : pad || (t->device == PAD && !keyboard) ? PAD : KEYBOARD;
}

static void show_hint(town *t, dio_ui *ui) {
    float played = t->seconds - t->entered_seconds;
    float opacity = dio_clamp(dio_minf(played - HINT_FROM_SECONDS, HINT_UNTIL_SECONDS - played), 0, 1);
    if (opacity > 0 && !t->tools.armed && t->device != TOUCH) {
        const char *text = t->device == PAD ? "South jump" DOT "East sprint" DOT "West dash" DOT
                                              "North tools" DOT "Select map"
                                            : "Click to look around" DOT "WASD move" DOT "Shift sprint" DOT
                                              "Q dash" DOT "Space jump" DOT "Enter chat" DOT "M map" DOT
                                              "Esc menu";
        dio_vec2 size = dio_ui_size(ui);
        dio_ui_set_opacity(ui, opacity);
        dio_ui_text(ui, (dio_vec2){size.x / 2, size.y - 5 * MARGIN}, text,
                    &(dio_text_style){15, CREAM, DIO_ANCHOR_BOTTOM, size.x - 2 * MARGIN, .wrap = true,
                                      .bold = true, .shadow = true});
        dio_ui_set_opacity(ui, 1);
    }
}

/* For those who have no keys. They count from the right. */
static bool touch_button(town *t, int place, const char *label, bool lit) {
    const float width = 1.45f * BUTTON;
    dio_ui *ui = dio_app_ui(t->app);
    dio_area area = {dio_ui_size(ui).x - MARGIN - width - (float)place * (width + 4), MARGIN, width, BUTTON};
    return t->device == TOUCH && hud_button(ui, area, label, "", lit);
}

bool hud_button(dio_ui *ui, dio_area area, const char *label, const char *key, bool lit) {
    char text[64];
    snprintf(text, sizeof text, "%s%s", key, label);
    dio_ui_fill(ui, area, &(dio_fill){lit ? CREAM : PLATE, .radius = 8});
    dio_ui_text(ui, (dio_vec2){area.x + area.width / 2, area.y + area.height / 2}, text,
                &(dio_text_style){13, lit ? INK : CREAM, DIO_ANCHOR_CENTER, area.width - 2, .bold = true});
    return dio_ui_sense(ui, label, area).clicked;
}

static void show_play(town *t, dio_ui *ui, float seconds) {
    nameplates_show(t);
    tools_update(t, seconds);
    bool playing = !t->menu_open;
    t->menu_open ^= (dio_key_pressed(t->app, DIO_KEY_ESCAPE) && !t->map_open) ||
                    dio_key_pressed(t->app, DIO_PAD_START) || (playing && touch_button(t, 0, "Menu", false));
    t->map_open ^= dio_key_pressed(t->app, DIO_KEY_M) || dio_key_pressed(t->app, DIO_PAD_SELECT) ||
                   (playing && touch_button(t, 1, "Map", t->map_open));
    t->map_open &= !t->menu_open && !dio_key_pressed(t->app, DIO_KEY_ESCAPE);
    chat_show(t, playing &&
                     (touch_button(t, 2, "Chat", t->chat.typing) || dio_key_pressed(t->app, DIO_KEY_ENTER)));
    map_show(t);
    if (t->menu_open) {
        menu_show(t, ui);
    } else if (!t->map_open) {
        show_hint(t, ui);
        bool narrow = dio_ui_size(ui).x < LEAST_WIDE_SCREEN;
        voice_show_state(t, (dio_vec2){narrow && t->device == TOUCH ? 0.5f * dio_ui_size(ui).x
                                                                    : dio_ui_size(ui).x - MARGIN,
                                       !narrow && t->device == TOUCH ? 1.5f * MARGIN + BUTTON : MARGIN + 4});
    }
}

void hud_update(town *t, float seconds) {
    note_device(t);
    if (t->welcoming) {
        welcome_show(t, dio_app_ui(t->app));
    } else {
        show_play(t, dio_app_ui(t->app), seconds);
    }
    bool playing = !t->menu_open && !t->welcoming;
    dio_actions_set_enabled(dio_app_actions(t->app), playing);
    dio_app_want_mouse_look(t->app, playing && !t->map_open && !dio_key_down(t->app, DIO_KEY_LEFT_ALT));
}
