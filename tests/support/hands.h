/* A player's hands, for a headless app: each call feeds events and steps the frames that they need. */
#ifndef DIO_TESTS_HANDS_H
#define DIO_TESTS_HANDS_H

#include "app/app.h"

void test_steps(dio_app *app, int frames);

/* Feeds one event, and steps one frame. */
void test_event(dio_app *app, dio_event_type type, int32_t code, dio_vec2 at);
void test_tap_key(dio_app *app, dio_key key);
void test_type(dio_app *app, const char *text);

/* A place within a widget that is on screen, as a share of its width. */
dio_vec2 test_widget(dio_app *app, const char *label, float across);

/* With the mouse, or a finger. A click's press and release arrive in one frame, as a quick one's do. */
void test_click(dio_app *app, dio_vec2 at, bool finger);
void test_drag(dio_app *app, dio_vec2 from, dio_vec2 to, bool finger);

#endif
