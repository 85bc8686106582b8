#include "app/app.h"

#include <stdio.h>

void dio_statistics_show(dio_app *app, const char *lines, bool changed) {
    (void)changed;
    const dio_panel panel = {"##statistics", DIO_ANCHOR_TOP_RIGHT, .width = 220, .passive = true};
    if (!lines || !dio_ui_begin(dio_app_ui(app), &panel)) {
        return;
    }
    char name[32];
    char value[32];
    for (int length; sscanf(lines, " %31[^\t]\t%31[^\n]%n", name, value, &length) == 2; lines += length) {
        dio_ui_value(&app->ui, name, "%s", value);
    }
    dio_ui_end(&app->ui);
}
