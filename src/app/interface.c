/* The interface as a part of an app. */
#include "app/app.h"

static bool take_event(dio_app *app, void *ui, const dio_event *event) {
    (void)app;
    return dio_ui_take_event(ui, event);
}

static void before_update(dio_app *app, void *ui, float seconds) {
    dio_ui_begin_frame(ui, app->desc.width, app->desc.height, dio_app_pixel_ratio(app), seconds);
}

static void after_update(dio_app *app, void *ui, float seconds) {
    (void)seconds;
    dio_ui_end_frame(ui);
    dio_window_want_text(app->window, dio_ui_has_keyboard(ui));
    if (app->ui.reads_keys) {
        dio_window_want_shortcuts(app->window);
    }
    if (app->ui.copied.size > 0) {
        dio_window_copy_text(app->window, dio_buffer_text(&app->ui.copied));
    }
}

static void write_state(dio_app *app, void *ui, dio_json_writer *json) {
    (void)app;
    dio_ui_write_state(ui, json);
}

static void close_interface(dio_app *app, void *ui) {
    dio_renderer_set_overlay(app->renderer, NULL);
    dio_ui_close(ui);
}

dio_ui *dio_app_ui(dio_app *app) {
    static const dio_app_part PART = {take_event, before_update, after_update, write_state, close_interface};
    if (!app->members[DIO_PART_INTERFACE].user) {
        dio_app_join(app, DIO_PART_INTERFACE, &PART, &app->ui);
        dio_ui_open(&app->ui, app->assets, app->scene);
        dio_renderer_set_overlay(app->renderer, &app->ui.layers[0]);
        before_update(app, &app->ui, 0);
    }
    return &app->ui;
}
