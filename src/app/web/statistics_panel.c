#include "app/app.h"
#include "platform/web/host.h"

void dio_statistics_show(dio_app *app, const char *lines, bool changed) {
    (void)app;
    if (changed) {
        dio_host_show_statistics(lines);
    }
}
