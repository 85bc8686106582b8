/* The screen on which a newcomer chooses a name and looks. It comes once, and never over a run that must
 * repeat or one that was sent to a place. */
#include "town.h"

#define WELCOMED_KEY "welcomed"
#define VEIL 0x1E223370
#define DEEP_VEIL 0x1E2233C0

void welcome_begin(town *t) {
    t->welcoming = !dio_app_must_repeat(t->app) && !t->given.at &&
                   dio_preference_number(t->settings, WELCOMED_KEY, 0) == 0;
}

static void enter(town *t) {
    dio_error error;
    t->welcoming = false;
    t->entered_seconds = t->seconds;
    if (!dio_preference_set_number(t->settings, WELCOMED_KEY, 1, &error)) {
        dio_log(DIO_WARNING, "the settings were not saved: %s", error.message);
    }
}

void welcome_show(town *t, dio_ui *ui) {
    dio_vec2 size = dio_ui_size(ui);
    bool done = dio_key_pressed(t->app, DIO_KEY_ENTER) || dio_key_pressed(t->app, DIO_KEY_ESCAPE) ||
                dio_key_pressed(t->app, DIO_PAD_SOUTH) || dio_key_pressed(t->app, DIO_PAD_START);
    dio_ui_fill(ui, (dio_area){0, 0, size.x, size.y}, &(dio_fill){VEIL, DEEP_VEIL});
    if (dio_ui_begin(ui, &(dio_panel){"Welcome", DIO_ANCHOR_CENTER, .width = MENU_WIDTH})) {
        dio_area title = dio_ui_space(ui, BUTTON);
        dio_ui_text(ui, (dio_vec2){title.x + title.width / 2, title.y + title.height / 2},
                    "Welcome to the Town", &(dio_text_style){24, CREAM, DIO_ANCHOR_CENTER, .bold = true});
        picker_show(t, ui);
        dio_ui_paragraph(ui, "%s",
                         t->device == PAD ? PICKER_PAD_HELP " South: enter."
                                          : "You can change these later, in the menu.");
        done |= dio_ui_option(ui, "Enter the town", true);
        dio_ui_end(ui);
    }
    if (done) {
        enter(t);
    }
}
